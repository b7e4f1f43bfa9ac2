#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "exports/code_columns.hpp"

namespace rulegen {

/// A programming language's operators. The patterns are for fmt, with the cell as {0}.
struct CodeSyntax {
  std::string_view both;
  std::string_view either;
  std::string_view equals;  ///< For numbers; {1} is the other.
  std::string_view differs;
  std::string_view among;  ///< {1} is the items. Neither this nor `outside` holds on a missing cell.
  std::string_view outside;
  std::string_view item;  ///< {1} is a literal.
  std::string_view between_items;
  std::string_view choice;           ///< {1} if {0} holds, else {2}.
  std::string_view product;          ///< Rounded to a double before anything is added to it.
  std::string_view nothing;          ///< The answer for an undecided row.
  std::string (*real)(double);       ///< A number to calculate with, which the language reads as exactly that double.
  std::string (*threshold)(double);  ///< A number to compare a stored cell with.
  std::string (*literal)(std::string_view);
  std::string (*date_literal)(std::string_view);  ///< From ISO text.
};

/// The code that reads one column's cell in one language.
struct CodeCell {
  std::string value;  ///< To compare with a threshold or with categories. No comparison holds when it is missing.
  std::string missing;
  std::string present;
  std::string text;                 ///< The cell as text. Empty when `value` is a number.
  std::vector<std::string> blanks;  ///< Values of `text` that mean a missing cell, though `missing` does not hold.
  bool missing_sorts_high = false;  ///< An exception to the above: `value >= x` may hold on a missing cell.
};

/// Makes up names for variables from users' names, which may hold anything.
class Identifiers {
 public:
  explicit Identifiers(bool ignore_case = false) : ignore_case_(ignore_case) {}

  /// False if it was taken already.
  bool take(const std::string& name);
  /// A free name. The prefix keeps it apart from keywords and macros.
  std::string make(std::string_view prefix, std::string_view name);

 private:
  bool ignore_case_;
  std::set<std::string> taken_;
};

/// Spells premises and conclusions as code. What a missing cell does to each op is settled here, once for all
/// languages, so that a language gives only its operators and the way to read a cell.
class PremiseCode {
 public:
  /// Takes a variable for each of the scores from `names`.
  PremiseCode(const std::vector<CodeColumn>& columns, const std::vector<Scorecard>& scores, const CodeSyntax& syntax,
              Identifiers& names, const std::function<CodeCell(const CodeColumn&)>& cell_of);

  /// The code for each premise.
  std::vector<std::string> operator()(const std::vector<Premise>& premises) const;
  std::string operator()(const Conclusion& conclusion) const;
  std::string is_missing(const std::string& column) const { return code_of(MissingTest{column, true}); }
  const std::string& variable_of(const std::string& score) const { return scores_.at(score); }
  const CodeColumn& column(const std::string& name) const { return entries_.at(name).column; }
  const CodeSyntax& syntax() const { return syntax_; }

 private:
  struct Entry {
    CodeColumn column;
    CodeCell cell;
  };
  using Tests = std::vector<std::string>;

  std::string code_of(const Premise& premise) const;
  std::string listed(std::string_view pattern, const std::string& cell, const std::vector<std::string>& values) const;
  std::string comparison(const NumberTest& test) const;
  std::string membership(const CategoryTest& test) const;
  /// Joins the tests, with those that settle what a missing cell gives.
  std::string or_missing(Tests tests, const Entry& entry) const;
  std::string and_not_spelt_missing(Tests tests, const Entry& entry) const;
  /// Tests that the cell is, or is not, one of the further spellings of a missing cell.
  Tests against_spellings(const Entry& entry, bool equal) const;

  CodeSyntax syntax_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, std::string> scores_;
};

/// "3.0", "0.25", "1e-07"
std::string real_literal(double number);

/// `text` with `escape` before each of the `special` characters.
std::string with_escapes(std::string_view text, std::string_view special, char escape);

}  // namespace rulegen
