#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/rules/evaluator.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// A programming language's tests on a cell, as fmt patterns in which {0} is the cell. In each language a comparison
/// with a missing number does not hold.
struct CodeSyntax {
  std::string_view both;
  std::string_view either;
  std::string_view equals;  ///< For numbers; {1} is the other.
  std::string_view differs;
  std::string_view number_missing;
  std::string_view number_present;
  std::string_view text_missing;
  std::string_view text_present;
  std::string_view among;  ///< {1} is the items. Neither this nor `outside` holds on a missing cell.
  std::string_view outside;
  std::string_view item;  ///< {1} is a literal.
  std::string_view between_items;
  std::string (*literal)(std::string_view);
};

/// Spells premises as code. What a missing cell does to each op is settled here, once for all languages.
class PremiseCode {
 public:
  /// `cell` gives the expression for a column's cell.
  PremiseCode(const RuleFile& file, const CodeSyntax& syntax, const std::function<std::string(const ColumnUse&)>& cell);

  std::string operator()(const Premise& premise) const;

 private:
  struct Cell {
    std::string code;
    bool numeric = false;
  };
  using Tests = std::vector<std::string>;

  std::string listed(std::string_view pattern, const Cell& cell, const std::vector<std::string>& values) const;
  std::string comparison(const Premise& premise, const Cell& cell) const;
  /// Tests of the cell against the training run's further spellings of missing.
  Tests against_spellings(const Cell& cell, bool equal) const;

  CodeSyntax syntax_;
  std::vector<std::string> spellings_;
  std::map<std::string, Cell> cells_;
};

/// `text` with `escape` before each of the `special` characters.
std::string with_escapes(std::string_view text, std::string_view special, char escape);

}  // namespace rulegen
