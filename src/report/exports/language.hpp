#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/rules/rule_file.hpp"
#include "template.hpp"

namespace rulegen {

/// The spellings of one export format. One function, in export.cpp, goes through the rules in order and fills these
/// in, so a new format needs no logic of its own. It may refer to the file that it was made from.
struct Language {
  std::string_view frame;  ///< A template with `{{rules}}` and `{{otherwise}}`.
  TemplateParts parts;     ///< What else the template needs.
  /// fmt patterns. {0} is the rule's number, {1} its condition, {2} its class and {3} its figures.
  std::string_view rule;
  std::string_view otherwise;
  std::string_view figures;  ///< {0} is the rows and {1} the precision.
  std::string_view conjunction;
  std::string_view always;                                        ///< The condition of a rule without premises.
  std::function<std::vector<std::string>(const Rule&)> premises;  ///< To be joined by `conjunction`.
  std::function<std::string(std::string_view)> label;
};

Language text_language(const RuleFile& file);
Language markdown_language(const RuleFile& file);
Language sql_language(const RuleFile& file);
Language python_language(const RuleFile& file);
Language c_language(const RuleFile& file);

}  // namespace rulegen
