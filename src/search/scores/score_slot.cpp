#include "rulegen/search/score_slot.hpp"

#include <bit>

#include "scores/sums.hpp"

namespace rulegen {

ScoreSlot::ScoreSlot(WeightedSum sum, double threshold, const Problem* problem, const float* sums)
    : shared_(std::make_shared<Shared>()) {
  std::uint64_t hash = std::bit_cast<std::uint64_t>(sum.constant);
  for (std::size_t i = 0; i < sum.features.size(); ++i) {
    const Feature& feature = sum.features[i];
    shared_->size += feature.size();
    const std::uint64_t kind = std::uint64_t{feature.column} * 4 + static_cast<std::uint64_t>(feature.shape);
    for (const std::uint64_t part : {feature.condition.hash(), kind, std::bit_cast<std::uint64_t>(feature.knot),
                                     std::bit_cast<std::uint64_t>(sum.weights[i])}) {
      hash = scramble(hash + part + 1);
    }
  }
  shared_->hash = hash;
  shared_->sum = std::move(sum);
  shared_->threshold = threshold;
  if (problem != nullptr) rows_below(*problem, sums);
}

const Word* ScoreSlot::rows_below(const Problem& problem, const float* sums) const {
  std::call_once(shared_->computed, [&] {
    const Sums all(problem, sum(), sums);
    shared_->rows = allocate_words(problem.rows().words());
    all.rows_below(threshold(), shared_->rows.get());
  });
  return shared_->rows.get();
}

const float* ScoreSlot::numbers(const Problem& problem) const {
  std::call_once(shared_->computed, [&] {
    const Sums all(problem, sum());
    const std::size_t rows = problem.rows().words() * 64;
    const auto offset = static_cast<float>(all.offset() - problem.rows().typical_number());
    shared_->rows = allocate_words(rows * sizeof(float) / sizeof(Word));
    std::transform(all.values(), all.values() + rows, reinterpret_cast<float*>(shared_->rows.get()),
                   [&](float value) { return value + offset; });
  });
  return reinterpret_cast<const float*>(shared_->rows.get());
}
}  // namespace rulegen
