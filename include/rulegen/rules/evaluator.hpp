#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// A position in a rule base's list; one past the last rule stands for the default.
using RuleIndex = std::uint32_t;

/// The rule that decides each row; of standalone rules, the first of those that agree. Columns are found by their exact
/// names. Throws InputError when one is absent, or is not of the kind that a premise needs.
std::vector<RuleIndex> deciding_rules(const RuleBase& base, const Table& table);

/// Each row's class, as a position in `classes`, or -1 where it is undecided. Throws InputError when the rules give a
/// class that is not there.
std::vector<ClassId> classify(const RuleBase& base, const Table& table, std::span<const std::string> classes);

/// Each row's number, for a base that `gives_numbers`.
std::vector<double> predict_numbers(const RuleBase& base, const Table& table);

/// For each term of one of the base's scores, its value on each row; and last the score's own.
std::vector<std::vector<double>> term_values(const RuleBase& base, std::string_view score, const Table& table);

/// What a rule, or the default, gives.
const Conclusion& conclusion_of(const RuleBase& base, RuleIndex rule);

/// Its class; empty for a number, and for a default that leaves rows undecided.
const std::string& class_of(const RuleBase& base, RuleIndex rule);

/// The classes that the rules and the default give, in the order of first use.
std::vector<std::string> classes_of(const RuleBase& base);

/// For each rule and then the default, its class as a position in `classes`, or -1 if it gives none. Throws InputError
/// for a class that is not there.
std::vector<ClassId> rule_classes(const RuleBase& base, std::span<const std::string> classes);

/// The kind of column that a premise needs; none for `missing` and `present`, and for a score.
std::optional<ColumnKind> premise_kind(const Premise& premise);

struct ColumnUse {
  std::string name;
  std::optional<ColumnKind> kind;       ///< None when premises only ask whether the cell is missing.
  std::vector<std::string> categories;  ///< Those that premises list, sorted.
  std::size_t premises = 0;
  std::vector<RuleIndex> rules;       ///< Those that use it, also through a score. The default may be among them.
  std::vector<const Premise*> tests;  ///< All premises on it, those in scores too.
};

/// The columns that the premises and the scores name, in the order of first use.
std::vector<ColumnUse> columns_of(const RuleBase& base);

}  // namespace rulegen
