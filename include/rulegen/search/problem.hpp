#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "rulegen/rules/limits.hpp"
#include "rulegen/rules/rule_base.hpp"
#include "rulegen/sample/sample.hpp"
#include "rulegen/search/attributes.hpp"
#include "rulegen/search/bit_rows.hpp"
#include "rulegen/search/chromosome.hpp"

namespace rulegen {

/// The network's class for one input per attribute of the paper: 1 for x, -1 for not x, 0 for inactive.
/// Called from several threads at once.
using Probe = std::function<ClassId(std::span<const float>)>;

class Objective;

/// What all islands of a rank share, read-only: the attributes, their bit columns, the objective and the user's limits.
/// It is built once, since the bit columns are by far the largest thing that the search holds.
class Problem {
 public:
  /// `probe` is needed only for the probe fitness.
  Problem(const Sample& sample, RuleLimits limits, Probe probe = {});

  RuleBase decode(const Chromosome& chromosome) const;
  /// The inverse of `decode`.
  Chromosome encode(const RuleBase& base) const;

  /// The weighted share of the sample on which a rule base, whose thresholds are among its cuts, gives its answers.
  /// For standalone rules it is the share that they decide, and negative when they break their promise.
  /// Several threads may call this at once.
  double fidelity(const RuleBase& base) const;

  /// Shares of the sample's weight, for one class.
  struct Agreement {
    double answered = 0;  ///< By the model.
    double given = 0;     ///< By the rules.
    double both = 0;
  };
  Agreement agreement(const RuleBase& base, ClassId of_class) const;

  const std::vector<std::string>& classes() const { return classes_; }
  const Attributes& attributes() const { return attributes_; }
  const BitRows& rows() const { return rows_; }
  const RuleLimits& limits() const { return limits_; }
  bool uses_scores() const { return limits_.uses_scores(rows_.numbers() != nullptr); }
  const Objective& objective() const { return *objective_; }
  const Probe& probe() const { return probe_; }
  /// 1 for no loss. For numbers it is R squared.
  double fidelity(std::int64_t loss) const;

 private:
  std::vector<std::string> classes_;
  Attributes attributes_;
  BitRows rows_;
  RuleLimits limits_;
  std::shared_ptr<const Objective> objective_;
  Probe probe_;
};

/// A rule as the paper writes it, such as `1 1 0 -1 / benign`, over the attributes of a sample cut at the means.
std::string gene_text(const Sample& sample, const Rule& rule);

}  // namespace rulegen
