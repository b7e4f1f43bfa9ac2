#include "scores/sums.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace rulegen {
namespace {

/// Every shape of feature as one formula on a cell of the sample: the larger of `floor` and `slope * cell + shift`.
struct Ramp {
  Ramp(const Problem& problem, const Feature& feature) {
    if (!feature.has_column()) return;
    cells = problem.rows().values(feature.column);
    const double typical = problem.attributes().columns()[feature.column].typical;
    slope = feature.shape == Feature::Shape::below ? -1 : 1;
    shift = static_cast<float>(slope * (typical - feature.knot) - feature_offset(problem, feature));
    if (feature.shape == Feature::Shape::value) floor = -std::numeric_limits<float>::infinity();
  }

  float operator()(float cell) const { return std::max(floor, slope * cell + shift); }

  const float* cells = nullptr;
  float slope = 0;
  float shift = 0;
  float floor = 0;
};

Word rows_of_condition(const BitRows& rows, const Feature& feature, std::size_t word) {
  Word holding = ~Word{0};
  for (const Literal literal : feature.condition.literals) {
    const Operand operand = rows.operand(literal);
    holding &= operand.words[word] ^ operand.flip;
  }
  return holding;
}

/// Adds `term(row)` to the 64 sums whose bit is set. It has no branch, so that the compiler makes vectors of it.
template <class Term>
void add_where(Word bits, float* __restrict sums, Term term) {
  for (std::uint32_t half = 0; half < 64; half += 32) {
    const auto part = static_cast<std::uint32_t>(bits >> half);
#pragma omp simd
    for (std::uint32_t i = 0; i < 32; ++i) {
      const std::uint32_t mask = 0U - ((part >> i) & 1U);
      sums[half + i] += std::bit_cast<float>(std::bit_cast<std::uint32_t>(term(half + i)) & mask);
    }
  }
}

void add_feature(const BitRows& rows, const Feature& feature, Ramp ramp, float weight, WordRange range,
                 float* __restrict sums) {
  const float* __restrict cells = ramp.cells;
  if (feature.condition.literals.empty()) {
#pragma omp simd
    for (std::size_t row = range.begin * 64; row < range.end * 64; ++row) sums[row] += weight * ramp(cells[row]);
    return;
  }
  for (std::size_t word = range.begin; word < range.end; ++word) {
    const Word holding = rows_of_condition(rows, feature, word);
    if (cells == nullptr) {
      add_where(holding, sums + word * 64, [&](std::uint32_t) { return weight; });
    } else {
      add_where(holding, sums + word * 64,
                [&, own = cells + word * 64](std::uint32_t i) { return weight * ramp(own[i]); });
    }
  }
}

}  // namespace

void feature_values(const Problem& problem, const Feature& feature, std::span<const std::uint32_t> rows, float* out) {
  const Ramp ramp(problem, feature);
  if (ramp.cells == nullptr) {
    std::fill_n(out, rows.size(), 1.0F);
  } else {
    for (std::size_t i = 0; i < rows.size(); ++i) out[i] = ramp.cells[rows[i]];
    std::transform(out, out + rows.size(), out, ramp);
  }
  for (const Literal literal : feature.condition.literals) {
    const Operand operand = problem.rows().operand(literal);
    for (std::size_t i = 0; i < rows.size(); ++i)
      out[i] *= static_cast<float>(static_cast<int>(holds(operand, rows[i])));
  }
}

double feature_offset(const Problem& problem, const Feature& feature) {
  const bool plain = feature.shape == Feature::Shape::value && feature.condition.literals.empty();
  return plain ? problem.attributes().columns()[feature.column].typical : 0;
}

double sum_offset(const Problem& problem, const WeightedSum& sum) {
  double offset = sum.constant;
  for (std::size_t i = 0; i < sum.features.size(); ++i)
    offset += sum.weights[i] * feature_offset(problem, sum.features[i]);
  return offset;
}

Sums::Sums(const Problem& problem, const WeightedSum& sum, const float* known)
    : words_(problem.rows().words()), offset_(sum_offset(problem, sum)), values_(known) {
  if (known != nullptr) return;
  thread_local std::vector<float> buffer;
  buffer.resize(words_ * 64);
  values_ = buffer.data();
  // In blocks whose sums stay in the nearest cache while the columns stream past.
  constexpr std::size_t block_words = 64;
  for (std::size_t begin = 0; begin < words_; begin += block_words) {
    const WordRange block{begin, std::min(words_, begin + block_words)};
    std::fill_n(buffer.data() + begin * 64, block.size() * 64, 0.0F);
    for (std::size_t i = 0; i < sum.features.size(); ++i) {
      const Feature& feature = sum.features[i];
      add_feature(problem.rows(), feature, Ramp(problem, feature), static_cast<float>(sum.weights[i]), block,
                  buffer.data());
    }
  }
}

void Sums::rows_below(double threshold, Word* out) const {
  floats_below(values_, static_cast<float>(threshold - offset_), words_, out);
}

}  // namespace rulegen
