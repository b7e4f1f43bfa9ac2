#include "outputs.hpp"

#include <algorithm>
#include <cmath>

#include "kernels.hpp"

namespace rulegen::training {
namespace {

/// Without branches, unlike std::max_element, whose guesses on these fail several times a row.
float largest(std::span<const float> sums) {
  float top = sums[0];
#pragma omp simd reduction(max : top)
  for (std::size_t unit = 1; unit < sums.size(); ++unit) top = top > sums[unit] ? top : sums[unit];
  return top;
}

Score score_softmax(std::span<const Target> targets, std::span<const float> sums, std::span<float> errors) {
  const std::size_t units = sums.size() / targets.size();
  Score score;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    const float* own = &sums[row * units];
    const float top = largest({own, units});
#pragma omp simd
    for (std::size_t unit = 0; unit < units; ++unit) errors[row * units + unit] = own[unit] - top;
    score.loss += targets[row].weight * (top - own[targets[row].label]);
    score.right += own[targets[row].label] == top ? 1 : 0;
  }
  exponentiate(errors);
  for (std::size_t row = 0; row < targets.size(); ++row) {
    float* own = &errors[row * units];
    float total = 0;
    for (std::size_t unit = 0; unit < units; ++unit) total += own[unit];
    const float weight = targets[row].weight;
    const float share = weight / total;
#pragma omp simd
    for (std::size_t unit = 0; unit < units; ++unit) own[unit] *= share;
    own[targets[row].label] -= weight;
    score.loss += weight * std::log(total);
  }
  return score;
}

/// Each unit answers "is it my class?" by itself. A lone unit stands for class 1.
Score score_units(Output output, std::span<const Target> targets, std::span<const float> sums,
                  std::span<float> errors) {
  const std::size_t units = sums.size() / targets.size();
  const bool step = output == Output::step;
  std::ranges::copy(sums, errors.begin());
  if (!step) activate(Activation::logistic, errors);
  Score score;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      float& cell = errors[row * units + unit];
      const float given = step ? static_cast<float>(cell > 0) : cell;
      const float miss = given - static_cast<float>(targets[row].label == static_cast<ClassId>(units == 1 ? 1 : unit));
      score.loss += targets[row].weight * (step ? std::abs(miss) : miss * miss / 2);
      cell = targets[row].weight * (step ? miss : miss * given * (1 - given));
    }
    score.right += class_of(sums.subspan(row * units, units)) == targets[row].label ? 1 : 0;
  }
  return score;
}

}  // namespace

ClassId class_of(std::span<const float> sums) {
  if (sums.size() == 1) return sums[0] > 0 ? 1 : 0;
  return static_cast<ClassId>(std::ranges::max_element(sums) - sums.begin());
}

Score score_outputs(Output output, std::span<const Target> targets, std::span<const float> sums,
                    std::span<float> errors) {
  return output == Output::softmax ? score_softmax(targets, sums, errors) : score_units(output, targets, sums, errors);
}

}  // namespace rulegen::training
