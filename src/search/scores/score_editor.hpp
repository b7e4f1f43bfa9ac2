#pragma once

#include <optional>
#include <vector>

#include "rulegen/core/random.hpp"
#include "scores/feature_search.hpp"

namespace rulegen {

/// Edits the terms of one score against a set of examples, and keeps its weights fitted. It is to a score what
/// RuleEditor is to a rule: the edits are judged on the examples, and the whole sample then confirms the result.
class ScoreEditor {
 public:
  /// The fit starts from `start` times `slope`, with these intercepts in place of its constant.
  ScoreEditor(Evaluator& evaluator, Random& random, Examples examples, const WeightedSum& start, double slope,
              std::span<const double> intercepts);
  ScoreEditor(const ScoreEditor&) = delete;
  ~ScoreEditor() { evaluator_.spend(regression_.take_work()); }

  std::size_t size() const;
  /// On the examples, whose weights count as 1 on average. For least squares it is half their sum.
  double loss() const { return regression_.loss(); }
  /// Makes random edits that leave the score with about `wanted` premises.
  void edit_towards(std::size_t wanted);
  /// The same, but once the score has that size, edits that do not lower the loss are taken back.
  void try_edit_towards(std::size_t wanted);

  /// A score that a person can work out, with the constant 0. The fit is this score plus an intercept, over `unit`.
  struct Result {
    WeightedSum sum;
    std::vector<double> intercepts;
    double unit = 1;
  };
  /// For classes, where any multiple of a score will do: the smallest whole points that fit about as well.
  Result in_points();
  /// For numbers: weights of two digits.
  Result in_own_units();

 private:
  bool grow(std::size_t room);
  void narrow();
  void swap_part();
  void shrink();

  FeatureProposal propose(const Curvature& curvature, const Feature& base, std::optional<std::uint32_t> familiar = {});
  Feature without_random_part(Feature feature, std::optional<std::uint32_t>* column = nullptr);
  void add(const Feature& feature, double weight);
  Feature remove(std::size_t index);
  Result result_of(const std::vector<double>& weights, std::vector<double> intercepts, double unit) const;

  Evaluator& evaluator_;
  Random& random_;
  Examples examples_;
  Regression regression_;
  std::vector<Feature> features_;
};

}  // namespace rulegen
