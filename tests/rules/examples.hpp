#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen::test {

inline const std::vector<std::string> three_classes{"a", "b", "c"};

/// Two numeric and two categorical columns of few values, so that cells often sit on a threshold or are missing.
inline Table random_table(std::size_t rows, Random& random) {
  Table table{"random", {{"n0"}, {"n1"}, {"c0", ColumnKind::categorical}, {"c1", ColumnKind::categorical}}, rows};
  for (Column& column : table.columns) {
    if (!column.numeric()) column.categories = {"p", "q", "r", "unlisted"};
    for (std::size_t row = 0; row < rows; ++row) {
      const int code = static_cast<int>(random.below(5)) - 1;
      if (!column.numeric()) column.codes.push_back(code);
      if (column.numeric()) column.numbers.push_back(code < 0 ? std::numeric_limits<double>::quiet_NaN() : code * 0.1);
    }
  }
  return table;
}

inline Premise random_premise(Random& random) {
  FlatPremise premise{.op = static_cast<Op>(random.below(6))};
  const bool compares = premise.op == Op::less || premise.op == Op::at_least;
  const bool lists = premise.op == Op::in || premise.op == Op::not_in;
  premise.column = compares || (!lists && random.chance(0.5)) ? "n" : "c";
  premise.column += std::to_string(random.below(2));
  if (compares) premise.value = static_cast<double>(random.below(4)) * 0.1;
  if (lists) premise.values = {"p", "q", "r", "not in the table"};
  random.shuffle(premise.values);
  if (lists) premise.values.resize(1 + random.below(3));
  premise.or_missing = (compares || lists) && random.chance(0.5);
  return Premise(premise);
}

inline RuleBase random_base(Random& random) {
  RuleBase base{std::vector<Rule>(random.below(7)), random.pick(three_classes)};
  for (Rule& rule : base.rules) {
    rule.then = random.pick(three_classes);
    rule.premises.resize(random.chance(0.03) ? 0 : 1 + random.below(3));
    std::ranges::generate(rule.premises, [&] { return random_premise(random); });
  }
  return base;
}

/// The format's definition, one cell at a time.
inline bool plainly_holds(const Premise& whole, const Table& table, std::size_t row) {
  const FlatPremise premise = whole.flat();
  const Column& column = *table.find(premise.column);
  if (premise.op == Op::missing || premise.op == Op::present) return column.missing(row) == (premise.op == Op::missing);
  if (column.missing(row)) return premise.or_missing;
  if (column.numeric()) return (column.numbers[row] < premise.value) == (premise.op == Op::less);
  return (std::ranges::count(premise.values, column.categories[column.codes[row]]) > 0) == (premise.op == Op::in);
}

inline bool plainly_holds(const Rule& rule, const Table& table, std::size_t row) {
  return std::ranges::all_of(rule.premises, [&](const Premise& premise) { return plainly_holds(premise, table, row); });
}

inline std::size_t plainly_deciding(const RuleBase& base, const Table& table, std::size_t row) {
  return std::ranges::find_if(base.rules, [&](const Rule& rule) { return plainly_holds(rule, table, row); }) -
         base.rules.begin();
}

}  // namespace rulegen::test
