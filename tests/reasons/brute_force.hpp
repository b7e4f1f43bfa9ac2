#pragma once

#include <cmath>
#include <functional>
#include <set>

#include "rulegen/core/random.hpp"
#include "rulegen/reasons/explainer.hpp"

/// Small rule bases, every row that they can tell apart, and the format's definition one cell at a time.
namespace rulegen::test {

inline const std::vector<std::string> classes{"a", "b", "c"};

/// Every row of two columns of whole numbers from 0 to 4 and two of the categories p, q, r and s, with missing cells.
inline Table all_rows() {
  Table table{"all", {{"n0"}, {"n1"}, {"c0", ColumnKind::categorical}, {"c1", ColumnKind::categorical}}, 900};
  table.columns[2].categories = table.columns[3].categories = {"p", "q", "r", "s"};
  for (int row = 0; row < 900; ++row) {
    table.columns[0].numbers.push_back(row % 6 == 5 ? std::nan("") : row % 6);
    table.columns[1].numbers.push_back(row / 6 % 6 == 5 ? std::nan("") : row / 6 % 6);
    table.columns[2].codes.push_back(row / 36 % 5 - 1);
    table.columns[3].codes.push_back(row / 180 - 1);
  }
  return table;
}

inline Premise random_premise(Random& random) {
  const std::string index = std::to_string(random.below(2));
  const bool sense = random.chance(0.5), or_missing = random.chance(0.3);
  if (random.chance(0.1)) return MissingTest{(random.chance(0.5) ? "n" : "c") + index, sense};
  if (random.chance(0.6)) return NumberTest{"n" + index, sense, 1.0 + random.below(4), or_missing};
  std::vector<std::string> categories{"p", "q", "r"};
  random.shuffle(categories);
  categories.resize(1 + random.below(2));
  return CategoryTest{"c" + index, sense, categories, or_missing};
}

inline RuleBase random_base(Random& random, std::size_t most_rules, bool standalone) {
  RuleBase base{std::vector<Rule>(random.below(most_rules + 1))};
  const std::size_t count = 2 + random.below(2);
  for (Rule& rule : base.rules) {
    rule.then = classes[random.below(count)];
    rule.premises.resize((most_rules > 20 ? 4 : 1) + random.below(3));
    for (Premise& premise : rule.premises) premise = random_premise(random);
  }
  base.reading = standalone ? Reading::standalone : Reading::first_match;
  if (!standalone) base.otherwise = classes[random.below(count)];
  return base;
}

inline RuleFile file_of(RuleBase base) {
  RuleFile file{.members = {{std::move(base)}}, .layout = {.numeric = {"n0", "n1"}}};
  for (const char* name : {"c0", "c1"}) file.seen.push_back({name, true, std::vector<std::string>{"p", "q", "r", "s"}});
  return file;
}

inline bool holds(const std::vector<Premise>& premises, const Table& table, std::size_t row) {
  for (const Premise& whole : premises) {
    const FlatPremise premise = whole.flat();
    const Column& column = *table.find(premise.column);
    bool result = premise.or_missing;
    if (premise.op == Op::missing || premise.op == Op::present) {
      result = column.missing(row) == (premise.op == Op::missing);
    } else if (!column.missing(row) && column.numeric()) {
      result = (column.numbers[row] < premise.value) == (premise.op == Op::less);
    } else if (!column.missing(row)) {
      result = (std::ranges::count(premise.values, column.text(row)) > 0) == (premise.op == Op::in);
    }
    if (!result) return false;
  }
  return true;
}

/// Each row's class, or an empty text where it is undecided. For rules without scores.
inline std::vector<std::string> predictions(const RuleBase& base, const Table& table) {
  std::vector<std::string> result;
  for (std::size_t row = 0; row < table.rows; ++row) {
    std::set<std::string> given;
    for (const Rule& rule : base.rules) {
      if ((base.standalone() || given.empty()) && holds(rule.premises, table, row)) given.insert(rule.then.name());
    }
    result.push_back(given.size() == 1 ? *given.begin() : base.otherwise.name());
  }
  return result;
}

}  // namespace rulegen::test
