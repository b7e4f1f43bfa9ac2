#include <fmt/format.h>

#include <cctype>
#include <set>

#include "embedded/c_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"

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
                              .literal = c_literal,
                              .date_literal = c_date};

/// A field's name for each column. The prefix keeps it apart from keywords and macros.
std::map<std::string, std::string> c_fields(const std::vector<CodeColumn>& columns) {
  std::map<std::string, std::string> fields;
  std::set<std::string> taken;
  for (const CodeColumn& column : columns) {
    std::string stem = "x_";
    for (const char letter : column.name.substr(0, 48)) {
      const bool plain = letter > 0 && std::isalnum(static_cast<unsigned char>(letter)) != 0;
      if (plain || stem.back() != '_') stem += plain ? letter : '_';
    }
    std::string field = stem;
    for (int copy = 2; !taken.insert(field).second; ++copy) field = fmt::format("{}_{}", stem, copy);
    fields[column.name] = field;
  }
  return fields;
}

CodeCell c_cell(const CodeColumn& column, const std::string& field) {
  const std::string cell = "row->" + field;
  if (column.kind == CodeColumn::Kind::category) return {cell, cell + " == NULL", cell + " != NULL", cell};
  const std::string number = column.kind == CodeColumn::Kind::date ? "rulegen_time(" + cell + ')' : cell;
  return {number, "isnan(" + number + ')', "!isnan(" + number + ')'};
}

}  // namespace

Language c_language(const RuleFile& file) {
  const std::vector<CodeColumn> columns = code_columns(file);
  const auto fields = c_fields(columns);
  std::string declared;
  bool has_dates = false;
  for (const CodeColumn& column : columns) {
    const bool is_date = column.kind == CodeColumn::Kind::date;
    const bool is_text = is_date || column.kind == CodeColumn::Kind::category;
    declared += fmt::format("  {}{}; /* {}{} */\n", is_text ? "const char *" : "double ", fields.at(column.name),
                            c_literal(column.name), is_date ? ", an ISO date" : "");
    has_dates = has_dates || is_date;
  }
  const auto cell = [&](const CodeColumn& column) { return c_cell(column, fields.at(column.name)); };
  return {.frame = embedded::c_mustache,
          .parts = {{"fields", declared}, {"dates", has_dates ? "yes" : ""}},
          .rule = "  if ({1})\n    return {2}; /* rule {0}{3} */\n",
          .otherwise = "  return {2}; /* otherwise{3} */",
          .figures = ": training rows {0}, precision {1}",
          .conjunction = c_syntax.both,
          .always = "1",
          .premises = PremiseCode(columns, c_syntax, cell),
          .label = c_literal};
}

}  // namespace rulegen
