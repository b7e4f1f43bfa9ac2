#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "rulegen/rules/rule_base.hpp"
#include "rulegen/search/bit_rows.hpp"
#include "rulegen/search/gene.hpp"

namespace rulegen {

/// What a weight multiplies: 1 where all the literals hold, else 0; and if there is a column, its value or how far it
/// lies beyond a knot.
struct Feature {  // NOLINT(bugprone-exception-escape): as for Gene.
  using Shape = ScoreTerm::Shape;

  Gene condition;  ///< Its conclusion is unused.
  Shape shape = Shape::points;
  std::uint32_t column = 0;
  double knot = 0;

  bool has_column() const { return shape != Shape::points; }
  std::size_t size() const { return condition.literals.size() + (has_column() ? 1 : 0); }

  bool operator==(const Feature&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& condition& shape& column& knot;
  }
};

/// A score in the search's terms: a constant and a weight for each feature, in the data's own units.
struct WeightedSum {
  double constant = 0;
  std::vector<Feature> features;
  std::vector<double> weights;

  bool operator==(const WeightedSum&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& constant& features& weights;
  }
};

class Problem;

/// A score with a threshold, which genes can test like any attribute; or one that they conclude, which is a constant
/// if it has no feature. Adding a score up on every row costs as much as
/// a hundred other passes, so a slot never changes: all its copies share the rows that it found.
class ScoreSlot {
 public:
  ScoreSlot() = default;
  /// `sums` are the score's values on all rows, if they are at hand.
  ScoreSlot(WeightedSum sum, double threshold, const Problem* problem = nullptr, const float* sums = nullptr);

  const WeightedSum& sum() const { return shared_->sum; }
  double threshold() const { return shared_->threshold; }
  std::size_t size() const { return shared_->size; }
  /// Equal for the slots of one score.
  std::uint64_t score_hash() const { return shared_->hash; }
  /// The rows on which the score is below the threshold. Any thread may ask.
  const Word* rows_below(const Problem& problem) const { return rows_below(problem, nullptr); }
  /// The score of every row, less the sample's typical number. Only for a conclusion.
  const float* numbers(const Problem& problem) const;

  bool operator==(const ScoreSlot& other) const {
    return score_hash() == other.score_hash() && threshold() == other.threshold();
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    WeightedSum copy = shared_ ? sum() : WeightedSum();
    double cut = shared_ ? threshold() : 0;
    archive& copy& cut;
    if constexpr (Archive::is_loading::value) *this = ScoreSlot(std::move(copy), cut);
  }

 private:
  struct Shared {
    WeightedSum sum;
    double threshold = 0;
    std::size_t size = 0;
    std::uint64_t hash = 0;
    std::once_flag computed;
    AlignedWords rows;
  };

  const Word* rows_below(const Problem& problem, const float* sums) const;

  std::shared_ptr<Shared> shared_;
};

}  // namespace rulegen
