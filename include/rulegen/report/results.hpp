#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/model/decision.hpp"
#include "rulegen/rules/rule_base.hpp"
#include "rulegen/rules/score.hpp"
#include "rulegen/rules/seen.hpp"

namespace rulegen {

/// A member of the front with its figures.
struct ScoredBase {
  RuleBase base;
  Score train;
  std::optional<Score> test;  ///< None when nothing was held out.
};

/// Short facts for a reader, as name and value: {"Layers", "9-32-2"}.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// A line of a plot.
struct Curve {
  std::string name;
  std::vector<double> x;
  std::vector<double> y;
};

/// What the simplifier did to the recommended rule base.
struct SimplifierWork {
  std::size_t rules_before = 0;
  std::size_t premises_before = 0;
  std::vector<Rule> removed;
  std::vector<Rule> added;
  bool proven_minimal = false;
};

/// How much one column matters, or a one-hot group's columns together: the share of rows whose outcome changes when it
/// is shuffled. For numbers it is the mean change, over the mean difference between the model's numbers for two rows.
struct Reliance {
  std::string name;
  std::vector<std::string> columns;
  std::optional<double> network;  ///< None for a model that cannot be queried.
  double rules = 0;
  bool excluded = false;    ///< By `rules.exclude`.
  bool overlooked = false;  ///< The model clearly relies on it, and the rules do not use it.
};

/// Rows to which the rules give similar numbers, summed up so that a plot of them shows no single row.
struct NumberBin {
  double rules = 0;    ///< The mean of their numbers.
  double network = 0;  ///< The mean of the model's.
  double spread = 0;   ///< The standard deviation of the difference.
  std::uint64_t rows = 0;
};

/// All that the files of a run say, as plain data. The stages fill it in and the functions below word it, so neither
/// side needs to know the other. Parts left empty are left out of the files.
struct RunResults {
  std::string data_name;  ///< The table's file name, without its folder.
  Layout layout;
  Decision decision;
  std::string class_of_interest;  ///< As in `Subject`.
  double min_agreement = 0;       ///< What standalone rules were to reach.
  Extent usual;                   ///< Of the model's numbers on the training rows.
  std::vector<SeenCells> seen;    ///< Of the columns that the front uses.
  std::string model = "network";  ///< What the rules explain, as a noun: "model" for `data.answers`.
  /// By rising size, scored by `score_front`; the recommended member by `score_rules`, for its confusions.
  std::vector<ScoredBase> front;
  std::size_t recommended = 0;
  std::string reason;                 ///< One sentence on why that member is recommended.
  std::vector<std::string> warnings;  ///< Shown after the totals, with the report's own about classes.
  std::vector<std::string> hints;     ///< A line each, on what else to try. Shown under the rules.
  Facts paper;                        ///< The paper's own measures, for a run of its method.
  bool target_missed = false;         ///< No rule base reaches `rules.min_fidelity`.
  bool unfinished = false;
  std::uint64_t resumed_from_generation = 0;

  std::vector<Reliance> reliance;              ///< Of the recommended rules, in the table's order.
  std::vector<NumberBin> number_bins;          ///< The same rules against the model, by rising number.
  std::map<std::string, Extent> term_extents;  ///< Where most training cells lie, of the columns that terms weigh.

  Facts left_out;  ///< Column and reason.
  Facts network;
  std::vector<Curve> learning;  ///< Loss by epoch, on training and on validation rows.
  Facts search;
  std::vector<Curve> fitness;  ///< Best fitness by generation, one for each island.
  std::optional<SimplifierWork> simplified;
  Facts provenance;           ///< To repeat the run: version, files with their checksums, seed.
  std::string settings_yaml;  ///< As in config.yaml.
  /// Further numbers for metrics.json. A dot nests: "seconds.search".
  std::vector<std::pair<std::string, double>> measurements;

  const ScoredBase& chosen() const { return front[recommended]; }
};

/// For rules.txt and the terminal: the recommended rules with their figures, then the totals and any warnings.
std::string rules_text(const RunResults& results);
std::string rules_json(const RunResults& results);
std::string front_json(const RunResults& results);
std::string metrics_json(const RunResults& results);
std::string report_html(const RunResults& results);

/// Rules that were scored on one table.
struct Evaluation {
  RuleBase base;
  Score score;  ///< With confusions.
  std::string model;
  std::vector<std::string> warnings;
  Layout layout;
  std::uint64_t unseen_rows = 0;  ///< Those whose answer rested on a cell that training never saw.
  Decision decision;
  std::string class_of_interest;
  Extent usual;  ///< Of the model's numbers in training, if the rule file says.
  std::vector<SeenCells> seen;
  std::vector<std::uint64_t> training_rows;  ///< Of each rule and the default, if the rule file says.
  std::uint64_t training_total = 0;
  std::string by;  ///< The column that makes the groups.
  std::vector<std::pair<std::string, Score>> groups;
};

std::string evaluation_text(const Evaluation& evaluation);
std::string evaluation_json(const Evaluation& evaluation);

}  // namespace rulegen
