#pragma once

#include <functional>
#include <map>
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

/// Spells premises as code. What a missing cell does to each op is settled here, once for all languages, so that a
/// language gives only its operators and the way to read a cell.
class PremiseCode {
 public:
  PremiseCode(const std::vector<CodeColumn>& columns, const CodeSyntax& syntax,
              const std::function<CodeCell(const CodeColumn&)>& cell_of);

  /// The code for each premise of the rule.
  std::vector<std::string> operator()(const Rule& rule) const;

 private:
  struct Entry {
    CodeColumn column;
    CodeCell cell;
  };
  using Tests = std::vector<std::string>;

  std::string code_of(const Premise& premise) const;
  std::string listed(std::string_view pattern, const std::string& cell, const std::vector<std::string>& values) const;
  std::string comparison(const FlatPremise& premise, const Entry& entry) const;
  /// Tests that the cell is, or is not, one of the further spellings of a missing cell.
  Tests against_spellings(const Entry& entry, bool equal) const;

  CodeSyntax syntax_;
  std::map<std::string, Entry> entries_;
};

/// `text` with `escape` before each of the `special` characters.
std::string with_escapes(std::string_view text, std::string_view special, char escape);

}  // namespace rulegen
