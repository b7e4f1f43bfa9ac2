#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "rulegen/rules/rule_base.hpp"
#include "rulegen/sample/sample.hpp"
#include "rulegen/search/gene.hpp"

namespace rulegen {

/// A yes/no test on a row: that a number is below the column's cut `test - 1`, or that a category is its category
/// `test - 1`. Test 0 holds for no value, so with `or_missing` it asks whether the cell is missing.
struct Attribute {
  std::uint32_t column = 0;
  std::uint16_t test = 0;
  bool or_missing = false;
};

constexpr bool is_negated(Literal literal) { return (literal & 1) != 0; }

/// The part of a gene that becomes one premise: a literal on a number, or a list of categories of one column, to be
/// in or not to be in. It costs one for each literal, and the Evaluator works out its cover.
using GeneTerm = std::span<const Literal>;

/// The search handles tests as small numbers, so that genes are cheap to copy, compare and send. This class numbers
/// them, column after column, and translates between genes and the rules that users read.
///
/// A gene holds when all its literals do, except that the plain literals of one categorical column form a set, of
/// which one must hold. So a gene has as many literals as its rule has premises.
class Attributes {
 public:
  explicit Attributes(std::vector<Binning> columns);

  std::size_t size() const { return attributes_.size(); }
  const std::vector<Binning>& columns() const { return columns_; }
  const Attribute& of(Literal literal) const { return attributes_[literal / 2]; }
  /// A score counts as a number. `of` is not for its literals.
  bool on_number(Literal literal) const { return on_score(literal) || columns_[of(literal).column].numeric(); }
  bool is_on(Literal literal, std::size_t column) const { return !on_score(literal) && of(literal).column == column; }
  /// The significant digits of a numeric column's cut `test - 1`.
  int digits(std::size_t column, std::size_t test) const { return digits_[literal(column, test, false, false) / 2]; }
  /// The last test of a column.
  std::size_t tests(std::size_t column) const { return columns_[column].missing_bin() - 1; }

  Literal literal(std::size_t column, std::size_t test, bool or_missing, bool negated) const {
    const std::size_t within = columns_[column].has_missing ? 2 * test + (or_missing ? 1 : 0) : test;
    return static_cast<Literal>(2 * (first_[column] + within) + (negated ? 1 : 0));
  }
  /// The literal that holds where this one does not. Of two categories it names the other, which reads better.
  Literal opposite(Literal literal) const;
  bool two_valued(std::size_t column) const {
    return !columns_[column].numeric() && tests(column) == 2 && !columns_[column].has_missing;
  }
  /// The literals that stand or fall with the one at `index`: itself, or all those on its categorical column.
  GeneTerm term(std::span<const Literal> literals, std::size_t index) const {
    std::size_t begin = index;
    std::size_t end = index + 1;
    if (!on_number(literals[index])) {
      const std::uint32_t column = of(literals[index]).column;
      while (begin > 0 && is_on(literals[begin - 1], column)) --begin;
      while (end < literals.size() && is_on(literals[end], column)) ++end;
    }
    return literals.subspan(begin, end - begin);
  }

  template <class Visit>
  void for_each_term(std::span<const Literal> literals, Visit visit) const {
    for (std::size_t index = 0; index < literals.size();) {
      const GeneTerm next = term(literals, index);
      index += next.size();
      visit(next);
    }
  }

  /// Brings a gene to the one form that `encode` gives back, without changing the rows that it covers.
  void tidy(Gene& gene) const;
  /// Appends the premises of a term that is on a column.
  void decode(GeneTerm term, std::vector<Premise>& premises) const;
  /// `slot_for` gives the plain literal for a premise on a score.
  Gene encode(std::span<const Premise> premises, const std::function<Literal(const ScoreTest&)>& slot_for = {}) const;
  std::size_t column_named(const std::string& name) const;

  /// The paper's x for each of its attributes: at or above a cut, or equal to a category.
  const std::vector<Literal>& positions() const { return positions_; }
  /// The gene as the paper writes it: 1, 0 or -1 at each position.
  std::vector<int> paper_form(const Gene& gene) const;

 private:
  std::vector<Binning> columns_;
  std::vector<std::size_t> first_;
  std::vector<Attribute> attributes_;
  std::vector<std::uint8_t> digits_;
  std::vector<Literal> positions_;
};

}  // namespace rulegen
