#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/assembly/options.hpp"
#include "rulegen/assembly/simplify.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/rules/limits.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// Rows, each with a class: the network's answer, or its label.
struct ClassifiedRows {
  const Table& table;
  std::span<const ClassId> row_classes;  ///< Positions in `classes`. A negative one is a row without a class.
  std::span<const std::string> classes;
  std::size_t independent_rows = table.rows;  ///< Fewer than the rows when they come in groups.
  std::span<const double> weights;            ///< May be empty.
};

/// Called sparingly, from several threads at once, and only with thresholds and categories that the search's result
/// uses.
struct FidelityMeasures {
  std::function<double(const RuleBase&)> fitted;    ///< On the sample that the search fitted.
  std::function<double(const RuleBase&)> held_out;  ///< On rows that it did not fit.
  std::string name = "fidelity";                    ///< Of the latter, which is 1 at best.
  /// The share of the table's rows on which the latter rests, when it counts rows that are right or wrong; otherwise 0.
  double counted_share = 1;
};

struct Assembly {
  std::vector<Simplified> front;      ///< From the empty rule base up: both size and fitted fidelity rise.
  std::size_t recommended = 0;        ///< A position in `front`.
  std::string reason;                 ///< One sentence on why that member is recommended.
  std::vector<std::string> warnings;  ///< What the user asked for and did not get. Show each of them.
  std::vector<std::string> hints;     ///< A line each, on what else to try.
  bool target_missed = false;         ///< No member reaches `rules.min_fidelity`.
  std::vector<Rule> paper_rules;      ///< With `rules.selection: paper`, the set chosen, for `paper_figures`.
  Simplification paper_changes;       ///< And what simplifying class by class did before that choice.
};

/// Stages 3 and 4: simplifies what the search found, and chooses among it. `training` has the network's answers.
///
/// With `rules.selection: front`, `found` starts with the empty rule base and rises in both size and fitted fidelity.
/// With `paper`, the rules of its last member are taken as a set, in no order.
Assembly assemble(std::span<const RuleBase> found, const ClassifiedRows& training, const FidelityMeasures& fidelity,
                  const RuleLimits& limits, const AssemblyOptions& options);

/// The paper's measures of an unordered set of rules. Neither is an accuracy.
struct PaperFigures {
  /// For each class, the share of its rows on which one of its rules fires; NaN when it has no rows.
  std::vector<double> coverage;
  double generalisation = 0;  ///< 1 - rules / rows.
};

PaperFigures paper_figures(std::span<const Rule> rules, const ClassifiedRows& rows);

}  // namespace rulegen
