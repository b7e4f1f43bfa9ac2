#include <fmt/format.h>

#include <algorithm>

#include "embedded/python_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// `printable` spells control characters as Python does.
std::string python_literal(std::string_view text) { return '"' + printable(with_escapes(text, "\\\"", '\\')) + '"'; }

constexpr CodeSyntax python_syntax{.both = " and ",
                                   .either = " or ",
                                   .equals = "{0} == {1}",
                                   .differs = "{0} != {1}",
                                   .number_missing = "math.isnan({0})",
                                   .number_present = "not math.isnan({0})",
                                   .text_missing = "{0} is None",
                                   .text_present = "{0} is not None",
                                   .among = "{0} in {{{1}}}",
                                   .outside = "{0} not in {{None, {1}}}",
                                   .item = "{1}",
                                   .between_items = ", ",
                                   .literal = python_literal};

std::string python_cell(const ColumnUse& use, const RuleFile& file) {
  if (use.kind == ColumnKind::numeric)
    return fmt::format("        {0}: _number(row[{0}]),\n", python_literal(use.name));
  std::vector<std::string> listed = use.categories;
  listed.insert(listed.end(), file.layout.missing.begin(), file.layout.missing.end());
  std::ranges::transform(listed, listed.begin(), python_literal);
  return fmt::format("        {0}: _category(row[{0}], [{1}]),\n", python_literal(use.name), joined(listed));
}

TemplateParts python_parts(const RuleFile& file) {
  std::string numbers;
  std::string categories;
  for (const ColumnUse& use : columns_of(file)) {
    (use.kind == ColumnKind::numeric ? numbers : categories) += python_cell(use, file);
  }
  return {{"numbers", numbers}, {"categories", categories}};
}

}  // namespace

Language python_language(const RuleFile& file) {
  const auto cell = [](const ColumnUse& use) { return "x[" + python_literal(use.name) + ']'; };
  return {.frame = embedded::python_mustache,
          .parts = python_parts(file),
          .rule = "    if {1}:\n        return {2}  # rule {0}{3}\n",
          .otherwise = "    return {2}  # otherwise{3}",
          .figures = ": rows {0}, precision {1}",
          .conjunction = python_syntax.both,
          .always = "True",
          .premise = PremiseCode(file, python_syntax, cell),
          .label = python_literal};
}

}  // namespace rulegen
