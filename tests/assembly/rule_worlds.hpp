#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/rules/limits.hpp"

namespace rulegen::test {

inline Premise below(const std::string& column, double value, bool or_missing = false) {
  return {column, Op::less, value, {}, or_missing};
}
inline Premise from(const std::string& column, double value, bool or_missing = false) {
  return {column, Op::at_least, value, {}, or_missing};
}
inline Premise among(const std::string& column, std::vector<std::string> values, bool or_missing = false) {
  return {column, Op::in, 0, std::move(values), or_missing};
}
inline Premise except(const std::string& column, std::vector<std::string> values, bool or_missing = false) {
  return {column, Op::not_in, 0, std::move(values), or_missing};
}

/// A few columns, every way to test each, and a table with a row for every combination of cells that premises can tell
/// apart: each range, each category, an unseen category and a missing cell.
class World {
 public:
  /// Numeric columns have the thresholds 1, 2, ...; the others have the categories a, b, ...
  World(const std::vector<int>& cuts, const std::vector<int>& categories) {
    table.rows = 1;
    for (const int count : cuts) add_numeric(count);
    for (const int count : categories) add_categorical(count);
  }

  std::vector<ClassId> classes_by(const RuleBase& base) const { return classify(base, table, classes); }

  RuleBase random_base(std::size_t rules, std::size_t class_count, Random& random) const {
    RuleBase base{std::vector<Rule>(rules), classes[random.below(class_count)]};
    for (Rule& rule : base.rules) {
      rule.then = classes[random.below(class_count)];
      for (std::size_t count = 1 + random.below(3); count > 0; --count) {
        for (const Premise& premise : random.pick(random.pick(tests))) rule.premises.push_back(premise);
      }
    }
    return base;
  }

  Table table;
  std::vector<std::string> classes{"A", "B", "C"};
  std::vector<std::vector<std::vector<Premise>>> tests;  ///< For each column. A range takes two premises.

 private:
  std::string start_column() {
    std::string name = std::string(1, 'c') += std::to_string(tests.size());
    tests.push_back({{{name, Op::missing}}, {{name, Op::present}}});
    return name;
  }

  void add_numeric(int cuts) {
    Column column{start_column(), ColumnKind::numeric, {NAN, 0}};
    for (int cut = 1; cut <= cuts; ++cut) {
      column.numbers.push_back(cut);
      for (const bool or_missing : {false, true}) {
        tests.back().push_back({below(column.name, cut, or_missing)});
        tests.back().push_back({from(column.name, cut, or_missing)});
        for (int low = 1; low < cut; ++low) {
          tests.back().push_back({below(column.name, cut, or_missing), from(column.name, low, or_missing)});
        }
      }
    }
    cross_with(column);
  }

  void add_categorical(int categories) {
    Column column{start_column(), ColumnKind::categorical, {}, {Column::missing_code, categories}};
    for (int code = 0; code < categories; ++code) {
      column.codes.push_back(code);
      column.categories.emplace_back(1, static_cast<char>('a' + code));
    }
    for (int subset = 1; subset < 1 << categories; ++subset) {
      std::vector<std::string> values;
      for (int code = 0; code < categories; ++code) {
        if ((subset >> code & 1) != 0) values.push_back(column.categories[code]);
      }
      for (const bool or_missing : {false, true}) {
        tests.back().push_back({among(column.name, values, or_missing)});
        tests.back().push_back({except(column.name, values, or_missing)});
      }
    }
    column.categories.emplace_back("unseen");
    cross_with(column);
  }

  void cross_with(const Column& column) {
    std::vector<RowIndex> old_rows;
    std::vector<RowIndex> cells;
    for (RowIndex row = 0; row < table.rows * column.size(); ++row) {
      old_rows.push_back(row / column.size());
      cells.push_back(row % column.size());
    }
    table = table.select(old_rows);
    table.columns.push_back(column.select(cells));
  }
};

}  // namespace rulegen::test
