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

  template <class Cells>
  auto of(const Cells& cells) const {
    return std::span(cells).subspan(first, rows);
  }
};

/// The one place where premises meet cells: rule bases bound to a table's columns, each distinct premise once.
class Matcher {
 public:
  /// The bases and the table must outlive it.
  Matcher(std::span<const RuleBase> bases, const Table& table);

  std::size_t blocks() const { return (rows_ + RowBits::capacity - 1) / RowBits::capacity; }
  RowBlock block(std::size_t index) const {
    return {index * RowBits::capacity, std::min(RowBits::capacity, rows_ - index * RowBits::capacity)};
  }
  /// The rows on which each distinct premise holds.
  std::vector<RowBits> test_premises(RowBlock block) const;

  /// Calls `visit(rule, holds, decides)` for each rule of one base, and last for its default.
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
