#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/model/decision.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/rules/seen.hpp"

namespace rulegen {

/// What a file remembers of one rule on the training rows.
struct RuleFigures {
  std::uint64_t rows = 0;
  std::optional<double> precision;
  std::optional<double> accuracy;
  std::optional<double> alone;  ///< Its precision on all rows where it holds, whatever the rules above say.
  /// For numbers: the least and the most that it gave, and its typical difference from the model.
  std::optional<double> lowest;
  std::optional<double> highest;
  std::optional<double> difference;
  bool needs_rules_above = false;  ///< Quoted alone, it would mislead.

  bool operator==(const RuleFigures&) const = default;
};

struct StoredBase {
  RuleBase base;
  /// For each rule and then the default. Empty when the file has none, or its rules were edited after they were taken.
  std::vector<RuleFigures> figures;
  std::optional<double> fidelity;  ///< On the training rows; present only with the figures.
  /// How many those were. Only for standalone rules, whose figures count all the rows on which each holds.
  std::optional<std::uint64_t> rows;
  /// The least and the most that a model of numbers gave on the training rows. An edit of the rules leaves it true.
  std::optional<std::pair<double, double>> model_range;

  bool operator==(const StoredBase&) const = default;
};

/// The contents of rules.json or front.json: the rules, and all that is needed to read a later table as the training
/// table was read. Only the rules are required, since people also write these files by hand.
struct RuleFile {
  bool front = false;
  std::vector<StoredBase> members;  ///< One, unless it is a front.
  Layout layout;                    ///< Of the training file, when known.
  bool unfinished = false;
  std::vector<SeenCells> seen;  ///< Only those of columns that the members use are written.
  Decision decision;            ///< By which the model's answers became the outcomes that the rules give.
};

/// The columns of the first member. One that is only tested for being missing has the kind that it had in training.
/// The categories include those that training saw.
std::vector<ColumnUse> columns_of(const RuleFile& file);

/// JSON with a premise on each line, to read and edit. Equal contents give equal bytes.
std::string rule_file_json(const RuleFile& file);

/// One premise as rule files spell it, on one line.
std::string premise_json(const Premise& whole, const Layout& layout);

/// Reads either format. Throws InputError that names `source`, the line and the cause.
RuleFile parse_rule_file(std::string_view json, std::string_view source);
RuleFile read_rule_file(const std::filesystem::path& path);

}  // namespace rulegen
