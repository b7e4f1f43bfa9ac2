#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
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
  /// For each premise of a rule, its position in that result.
  const std::vector<std::uint32_t>& tests_of(std::size_t base, RuleIndex rule) const { return bases_[base][rule]; }

  /// Calls `visit(rule, holds, decides)` for each rule of one base, and last for its default. `holds` are the rows on
  /// which all its premises hold, and `decides` those of them that no earlier rule took.
  template <class Visit>
  void walk(std::size_t base, RowBlock block, const std::vector<RowBits>& premises, Visit visit) const {
    const RowBits all = RowBits::first(block.rows);
    RowBits open = all;
    RuleIndex rule = 0;
    for (const std::vector<std::uint32_t>& tests : bases_[base]) {
      RowBits holds = all;
      for (const std::uint32_t test : tests) holds = holds & premises[test];
      visit(rule++, holds, holds & open);
      open = open.without(holds);
    }
    visit(rule, open, open);
  }

  struct Test {
    const Premise* premise;
    const Column* column;
    std::vector<std::int32_t> codes;  ///< Of the listed categories that the column has.
  };

 private:
  std::size_t rows_;
  std::vector<Test> tests_;
  std::vector<std::vector<std::vector<std::uint32_t>>> bases_;  ///< Positions in `tests_`, by base and rule.
};

}  // namespace rulegen
