#include <fmt/format.h>

#include "embedded/c_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"
#include "exports/score_code.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

/// Plain ASCII, and safe inside a comment too: `*` could end one, and `?` could start a trigraph.
std::string c_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : with_escapes(text, "\\\"?", '\\')) {
    const auto byte = static_cast<unsigned char>(letter);
    literal += byte < ' ' || byte > '~' || letter == '*' ? fmt::format("\\{:03o}", byte) : std::string(1, letter);
  }
  return literal + '"';
}

std::string c_date(std::string_view text) { return "rulegen_time(" + c_literal(text) + ')'; }

constexpr CodeSyntax c_syntax{.both = " && ",
                              .either = " || ",
                              .equals = "{0} == {1}",
                              .differs = "{0} != {1}",
                              .among = "({0} != NULL && ({1}))",
                              .outside = "({0} != NULL && !({1}))",
                              .item = "strcmp({0}, {1}) == 0",
                              .between_items = " || ",
                              .choice = "({0} ? {1} : {2})",
                              .product = "rulegen_product({0}, {1})",
                              .nothing = "NULL",
                              .real = real_literal,
                              .threshold = number_text,
                              .literal = c_literal,
                              .date_literal = c_date};

// Each `if` has braces, without which GCC's -Wall takes time that grows with the square of the file's length.
constexpr ScoreStatements c_statements{.cell = "  const double {0} = {1};\n",
                                       .start = "  double {0} = {1};\n",
                                       .add = "  {0} += {1};\n",
                                       .add_if = "  if ({2}) {{\n    {0} += {1};\n  }}\n"};

CodeCell c_cell(const CodeColumn& column, const std::string& field) {
  const std::string cell = "row->" + field;
  if (column.kind == CodeColumn::Kind::category) return {cell, cell + " == NULL", cell + " != NULL", cell};
  const std::string number = column.kind == CodeColumn::Kind::date ? "rulegen_time(" + cell + ')' : cell;
  return {number, "isnan(" + number + ')', "!isnan(" + number + ')'};
}

}  // namespace

Language c_language(const RuleFile& file) {
  const RuleBase& base = file.members.front().base;
  const std::vector<CodeColumn> columns = code_columns(file);
  Identifiers names;
  std::map<std::string, std::string> fields;
  std::string declared;
  bool has_dates = false;
  for (const CodeColumn& column : columns) {
    const bool is_date = column.kind == CodeColumn::Kind::date;
    const bool is_text = is_date || column.kind == CodeColumn::Kind::category;
    const std::string& field = fields[column.name] = names.make("x", column.name);
    declared += fmt::format("  {}{}; /* {}{} */\n", is_text ? "const char *" : "double ", field, c_literal(column.name),
                            is_date ? ", an ISO date" : "");
    has_dates = has_dates || is_date;
  }
  const auto cell = [&](const CodeColumn& column) { return c_cell(column, fields.at(column.name)); };
  const PremiseCode code(columns, base.scores, c_syntax, names, cell);
  const ScoreCode scores = score_code(base.scores, code, names, [&](const CodeColumn& column) {
    if (column.kind != CodeColumn::Kind::date) return cell(column).value;
    return fmt::format("({} - {}) / 86400000", cell(column).value, c_date("1970-01-01"));
  });
  return {.frame = embedded::c_mustache,
          .parts = {{"fields", declared},
                    {"dates", shown_if(has_dates)},
                    {"scores", c_statements.of(scores)},
                    {"products", shown_if(!scores.cells.empty())}},
          .rule = base.standalone()
                      ? "  if ({1}) {{\n    classes += rulegen_differs(&given, {2}); /* rule {0}{3} */\n  }}\n"
                      : "  if ({1}) {{\n    return {2}; /* rule {0}{3} */\n  }}\n",
          .otherwise = "  return {2}; /* {1}{3} */",
          .figures = ": training rows {0}, {1} {2}",
          .conjunction = c_syntax.both,
          .always = "1",
          .premises = code,
          .conclusion = code,
          .remark = c_literal};
}

}  // namespace rulegen
