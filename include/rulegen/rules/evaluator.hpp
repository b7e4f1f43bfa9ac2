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

/// The rule that decides each row. Columns are found by their exact names. Throws InputError when one is absent, or
/// is not of the kind that a premise needs.
std::vector<RuleIndex> deciding_rules(const RuleBase& base, const Table& table);

/// Each row's class, as a position in `classes`. Throws InputError when the rules give a class that is not there.
std::vector<ClassId> classify(const RuleBase& base, const Table& table, std::span<const std::string> classes);

/// The class that a rule, or the default, gives.
const std::string& class_of(const RuleBase& base, RuleIndex rule);

/// The classes that the rules and the default give, in the order of first use.
std::vector<std::string> classes_of(const RuleBase& base);

/// For each rule and then the default, its class as a position in `classes`. Throws InputError for one not there.
std::vector<ClassId> rule_classes(const RuleBase& base, std::span<const std::string> classes);

/// The kind of column that a premise needs; none for `missing` and `present`.
std::optional<ColumnKind> premise_kind(const Premise& premise);

struct ColumnUse {
  std::string name;
  std::optional<ColumnKind> kind;       ///< None when premises only ask whether the cell is missing.
  std::vector<std::string> categories;  ///< Those that premises list, sorted.
  std::size_t premises = 0;
  std::vector<RuleIndex> rules;
};

/// The columns that the premises name, in the order of first use.
std::vector<ColumnUse> columns_of(const RuleBase& base);

}  // namespace rulegen
