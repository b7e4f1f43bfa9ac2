#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace rulegen::importer {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Names a number that differs from row to row.
using Variable = std::uint32_t;

/// One element of a tensor while a graph is imported: a constant such as a weight, or a variable that depends on the
/// row. Integers and booleans are numbers too, and a text is its number in the StringPool.
/// A variable is kept in the spare bits of a NaN, so that a weight takes no more room than a double.
class Cell {
 public:
  Cell(double number = 0) : bits_(std::bit_cast<std::uint64_t>(std::isnan(number) ? no_number : number)) {}
  static Cell of(Variable variable) {
    Cell cell;
    cell.bits_ = variable_tag | variable;
    return cell;
  }

  bool constant() const { return bits_ < variable_tag; }
  double number() const { return std::bit_cast<double>(bits_); }
  Variable variable() const { return static_cast<Variable>(bits_); }
  bool operator==(const Cell&) const = default;

 private:
  static constexpr std::uint64_t variable_tag = 0xffffffff00000000;
  std::uint64_t bits_;
};

}  // namespace rulegen::importer
