#include <fmt/format.h>

#include "embedded/python_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// `printable` spells control characters as Python does.
std::string python_literal(std::string_view text) { return '"' + printable(with_escapes(text, "\\\"", '\\')) + '"'; }

std::string python_date(std::string_view text) { return "_time(" + python_literal(text) + ')'; }

constexpr CodeSyntax python_syntax{.both = " and ",
                                   .either = " or ",
                                   .equals = "{0} == {1}",
                                   .differs = "{0} != {1}",
                                   .among = "{0} in {{{1}}}",
                                   .outside = "{0} not in {{None, {1}}}",
                                   .item = "{1}",
                                   .between_items = ", ",
                                   .literal = python_literal,
                                   .date_literal = python_date};

CodeCell python_cell(const CodeColumn& column) {
  const std::string cell = "x[" + python_literal(column.name) + ']';
  if (column.kind == CodeColumn::Kind::category) return {cell, cell + " is None", cell + " is not None", cell};
  return {cell, "math.isnan(" + cell + ')', "not math.isnan(" + cell + ')'};
}

/// The lines that convert each cell, and which of the template's functions they call.
TemplateParts python_parts(const std::vector<CodeColumn>& columns) {
  std::string cells;
  bool has_numbers = false;
  bool has_dates = false;
  for (const CodeColumn& column : columns) {
    const bool is_date = column.kind == CodeColumn::Kind::date;
    const bool is_number = !is_date && column.kind != CodeColumn::Kind::category;
    const char* function = is_date ? "_time" : is_number ? "_number" : "_text";
    cells += fmt::format("        {0}: {1}(row[{0}]),\n", python_literal(column.name), function);
    has_numbers = has_numbers || is_number;
    has_dates = has_dates || is_date;
  }
  const auto flag = [](bool on) { return on ? "yes" : ""; };
  return {{"cells", cells},
          {"numbers", flag(has_numbers)},
          {"dates", flag(has_dates)},
          {"math", flag(has_numbers || has_dates)}};
}

}  // namespace

Language python_language(const RuleFile& file) {
  const std::vector<CodeColumn> columns = code_columns(file);
  return {.frame = embedded::python_mustache,
          .parts = python_parts(columns),
          .rule = "    if {1}:\n        return {2}  # rule {0}{3}\n",
          .otherwise = "    return {2}  # otherwise{3}",
          .figures = ": training rows {0}, precision {1}",
          .conjunction = python_syntax.both,
          .always = "True",
          .premises = PremiseCode(columns, python_syntax, python_cell),
          .label = python_literal};
}

}  // namespace rulegen
