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
  /// fmt patterns. {0} is the rule's number, {1} its condition, {2} its conclusion and {3} its figures.
  std::string_view rule;
  std::string_view otherwise;
  std::string_view
      figures;  ///< {0} is the rows, {1} the name of the measure of fit and {2} its value, with any remark.
  std::string_view conjunction;
  std::string_view always;  ///< The condition of a rule without premises.
  std::function<std::vector<std::string>(const std::vector<Premise>&)> premises;  ///< To be joined by `conjunction`.
  std::function<std::string(const Conclusion&)> conclusion;
  std::function<std::string(std::string_view)> remark;  ///< Makes users' text safe in the heading.
  /// Puts the rules' texts together, where the language cannot take them one after the other.
  std::function<std::string(const std::vector<std::string>&)> arrange;
};

/// A template's part that only shows or hides a section.
inline std::string shown_if(bool shown) { return shown ? "yes" : ""; }

Language text_language(const RuleFile& file);
Language markdown_language(const RuleFile& file);
Language sql_language(const RuleFile& file);
Language python_language(const RuleFile& file);
Language c_language(const RuleFile& file);

}  // namespace rulegen
