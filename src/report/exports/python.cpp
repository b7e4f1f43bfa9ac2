#include <fmt/format.h>

#include "embedded/python_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"
#include "exports/score_code.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// `printable` spells control characters as Python does.
std::string python_escaped(std::string_view text) { return printable(with_escapes(text, "\\\"", '\\')); }

std::string python_literal(std::string_view text) { return '"' + python_escaped(text) + '"'; }

std::string python_date(std::string_view text) { return "_time(" + python_literal(text) + ')'; }

constexpr CodeSyntax python_syntax{.both = " and ",
                                   .either = " or ",
                                   .equals = "{0} == {1}",
                                   .differs = "{0} != {1}",
                                   .among = "{0} in {{{1}}}",
                                   .outside = "{0} not in {{None, {1}}}",
                                   .item = "{1}",
                                   .between_items = ", ",
                                   .choice = "({1} if {0} else {2})",
                                   .product = "{0} * {1}",
                                   .nothing = "None",
                                   .real = real_literal,
                                   .threshold = number_text,
                                   .literal = python_literal,
                                   .date_literal = python_date};

constexpr ScoreStatements python_statements{.cell = "    {0} = {1}\n",
                                            .start = "    {0} = {1}\n",
                                            .add = "    {0} += {1}\n",
                                            .add_if = "    if {2}:\n        {0} += {1}\n"};

CodeCell python_cell(const CodeColumn& column) {
  const std::string cell = "x[" + python_literal(column.name) + ']';
  if (column.kind == CodeColumn::Kind::category) return {cell, cell + " is None", cell + " is not None", cell};
  return {cell, "math.isnan(" + cell + ')', "not math.isnan(" + cell + ')'};
}

std::string python_number(const CodeColumn& column) {
  const std::string cell = python_cell(column).value;
  return column.kind == CodeColumn::Kind::date ? "_days(" + cell + ')' : cell;
}

/// The lines that convert each cell, and which of the template's functions they call.
TemplateParts python_parts(const std::vector<CodeColumn>& columns) {
  std::string cells;
  bool has_numbers = false;
  bool has_dates = false;
  bool has_days = false;
  for (const CodeColumn& column : columns) {
    const bool is_date = column.kind == CodeColumn::Kind::date;
    const bool is_number = !is_date && column.kind != CodeColumn::Kind::category;
    const char* function = is_date ? "_time" : is_number ? "_number" : "_text";
    cells += fmt::format("        {0}: {1}(row[{0}]),\n", python_literal(column.name), function);
    has_numbers = has_numbers || is_number;
    has_dates = has_dates || is_date;
    has_days = has_days || (is_date && column.in_sum);
  }
  return {{"cells", cells},
          {"numbers", shown_if(has_numbers)},
          {"dates", shown_if(has_dates)},
          {"days", shown_if(has_days)},
          {"math", shown_if(has_numbers || has_dates)}};
}

}  // namespace

Language python_language(const RuleFile& file) {
  const RuleBase& base = file.members.front().base;
  const std::vector<CodeColumn> columns = code_columns(file);
  Identifiers names;
  const PremiseCode code(columns, base.scores, python_syntax, names, python_cell);
  TemplateParts parts = python_parts(columns);
  parts.emplace_back("scores", python_statements.of(score_code(base.scores, code, names, python_number)));
  return {.frame = embedded::python_mustache,
          .parts = std::move(parts),
          .rule = base.standalone() ? "    if {1}:\n        given.add({2})  # rule {0}{3}\n"
                                    : "    if {1}:\n        return {2}  # rule {0}{3}\n",
          .otherwise = "    return {2}  # {1}{3}",
          .figures = ": training rows {0}, {1} {2}",
          .conjunction = python_syntax.both,
          .always = "True",
          .premises = code,
          .conclusion = code,
          .remark = python_escaped};
}

}  // namespace rulegen
