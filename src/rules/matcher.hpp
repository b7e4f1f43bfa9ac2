#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "row_bits.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {

/// Consecutive rows, as many as RowBits hold.
struct RowBlock {
  std::size_t first = 0;
  std::size_t rows = 0;

  /// How many blocks a table of `all` rows has.
  static std::size_t count(std::size_t all) { return (all + RowBits::capacity - 1) / RowBits::capacity; }
  static RowBlock at(std::size_t index, std::size_t all) {
    return {index * RowBits::capacity, std::min(RowBits::capacity, all - index * RowBits::capacity)};
  }
  template <class Cells>
  auto of(const Cells& cells) const {
    return std::span(cells).subspan(first, rows);
  }
};

RowBits missing_rows(const Column& column, RowBlock block);

/// Evaluates rule bases on a table. Every prediction and every reported figure goes through it, so they cannot disagree
/// on what a premise means. It works on a block of rows at a time: each distinct premise is tested once, giving a bit
/// for each row, and a rule is then the AND of its premises' bits.
class Matcher {
 public:
  /// The bases and the table must outlive it.
  Matcher(std::span<const RuleBase> bases, const Table& table);

  std::size_t blocks() const { return RowBlock::count(rows_); }
  RowBlock block(std::size_t index) const { return RowBlock::at(index, rows_); }
  /// The rows on which each distinct premise holds.
  std::vector<RowBits> test_premises(RowBlock block) const;
  /// Writes the value of one base's score for each row of the block. `premises` is the result of `test_premises`.
  void sum_score(std::size_t base, std::string_view score, RowBlock block, const std::vector<RowBits>& premises,
                 double* out) const;
  /// The same for one of its terms.
  void term_values(std::size_t base, std::string_view score, std::size_t term, RowBlock block,
                   const std::vector<RowBits>& premises, double* out) const;
  /// The same for the number that a base gives.
  void numbers(std::size_t base, RowBlock block, const std::vector<RowBits>& premises, double* out) const;
  /// For each premise of a rule, its position in that result.
  const std::vector<std::uint32_t>& tests_of(std::size_t base, RuleIndex rule) const {
    return bases_[base].rules[rule];
  }

  /// Calls `visit(rule, holds, decides)` for each rule of one base, and last for its default. `holds` are the rows on
  /// which all its premises hold, and `decides` those of them that no earlier rule took. Rows on which standalone rules
  /// of two classes hold go to the default.
  template <class Visit>
  void walk(std::size_t base, RowBlock block, const std::vector<RowBits>& premises, Visit visit) const {
    const RowBits all = RowBits::first(block.rows);
    const RowBits disputed = disputed_rows(bases_[base], all, premises);
    RowBits open = all.without(disputed);
    RuleIndex rule = 0;
    for (const Tests& tests : bases_[base].rules) {
      const RowBits holds = all_of(tests, all, premises);
      visit(rule++, holds, holds & open);
      open = open.without(holds);
    }
    visit(rule, open | disputed, open | disputed);
  }

 private:
  using Tests = std::vector<std::uint32_t>;  ///< Positions in `tests_`.

  struct Test {
    const Premise* premise;
    const Column* column = nullptr;
    std::vector<std::int32_t> codes;  ///< Of the listed categories that the column has.
    std::size_t score = 0;            ///< For a premise on a score, a position in `scores_`.
  };
  struct BoundTerm {
    const ScoreTerm* term;
    Tests tests;
    const Column* column;
  };
  struct BoundScore {
    const Scorecard* score;
    std::vector<BoundTerm> terms;
    Tests tested_by;
  };
  struct BoundBase {
    const RuleBase* base = nullptr;
    std::vector<Tests> rules;
    std::vector<std::vector<RuleIndex>> classes;  ///< Of standalone rules: those of each class.
    std::map<std::string_view, std::size_t> scores;
  };
  class Binder;

  static RowBits all_of(const Tests& tests, RowBits rows, const std::vector<RowBits>& premises) {
    for (const std::uint32_t test : tests) rows = rows & premises[test];
    return rows;
  }
  static RowBits disputed_rows(const BoundBase& base, const RowBits& all, const std::vector<RowBits>& premises);
  static void add_term(const BoundTerm& bound, RowBlock block, const std::vector<RowBits>& premises, double* sums);
  static void add_up(const BoundScore& score, RowBlock block, const std::vector<RowBits>& premises, double* sums);

  std::size_t rows_;
  std::vector<Test> tests_;
  std::vector<BoundScore> scores_;
  std::vector<BoundBase> bases_;
};

}  // namespace rulegen
