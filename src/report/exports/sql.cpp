#include <fmt/format.h>

#include <algorithm>

#include "embedded/sql_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

std::string sql_quoted(std::string_view text, char quote) {
  return quote + with_escapes(text, {&quote, 1}, quote) + quote;
}

std::string sql_literal(std::string_view text) { return sql_quoted(text, '\''); }

constexpr CodeSyntax sql_syntax{.both = " AND ",
                                .either = " OR ",
                                .equals = "{0} = {1}",
                                .differs = "{0} <> {1}",
                                .among = "{0} IN ({1})",
                                .outside = "{0} NOT IN ({1})",
                                .item = "{1}",
                                .between_items = ", ",
                                .literal = sql_literal,
                                .date_literal = sql_literal};

/// Any type can be compared once it is text. CHAR is the one name for text that MySQL shares with the others. It cuts
/// what is too long, so it is wider than anything that the cell is compared with.
std::string sql_as_text(const CodeColumn& column) {
  std::size_t width = 32;
  for (const auto& [category, spellings] : column.spellings) width = std::max(width, 2 * category.size());
  for (const std::string& spelling : column.missing) width = std::max(width, 2 * spelling.size());
  return fmt::format("CAST({} AS CHAR({}))", sql_quoted(column.name, '"'), width);
}

CodeCell sql_cell(const CodeColumn& column) {
  const std::string name = sql_quoted(column.name, '"');
  const std::string text = sql_as_text(column);
  switch (column.kind) {
    case CodeColumn::Kind::number:
      // NaN sorts above every number in PostgreSQL and DuckDB, and so does the empty text in SQLite.
      return {.value = name,
              .missing = fmt::format("({0} IS NULL OR {0} > 1e308)", name),
              .present = name + " <= 1e308",
              .missing_sorts_high = true};
    case CodeColumn::Kind::yes_no: {
      // PostgreSQL compares no boolean with a number, and casts none to a float.
      const std::string number = fmt::format(
          "CASE lower({0}) WHEN 'true' THEN 1 WHEN 'false' THEN 0 WHEN 'nan' THEN NULL WHEN '' THEN NULL "
          "ELSE CAST({0} AS DOUBLE PRECISION) END",
          text);
      return {number, number + " IS NULL", number + " IS NOT NULL"};
    }
    case CodeColumn::Kind::date:
      // ISO dates sort as text. Against a DATE column, PostgreSQL would drop the threshold's time of day.
      return {"replace(" + text + ", 'T', ' ')", name + " IS NULL", name + " IS NOT NULL", text, {""}};
    case CodeColumn::Kind::category:
      break;
  }
  // Other words are compared as they are stored, since a database reads 'yes' or 't' as a boolean where it needs one.
  const bool typed = column.has_typed_categories();
  CodeCell cell{typed ? text : name, name + " IS NULL", name + " IS NOT NULL", text, {""}};
  for (const char* nan : {"NaN", "nan"}) {
    if ((typed || column.spellings.empty()) && !column.spellings.contains(nan)) cell.blanks.emplace_back(nan);
  }
  return cell;
}

/// SQLite takes an unknown name in double quotes for text, but not one in backticks. The template lists these inside
/// a nested comment, which is code to SQLite alone. A name that could open or close a comment cannot stand there.
std::string names_for_sqlite(const std::vector<CodeColumn>& columns) {
  std::vector<std::string> names;
  for (const CodeColumn& column : columns) {
    const bool safe = column.name.find("/*") == std::string::npos && column.name.find("*/") == std::string::npos;
    if (safe) names.push_back(sql_quoted(column.name, '`'));
  }
  return joined(names);
}

}  // namespace

Language sql_language(const RuleFile& file) {
  const std::vector<CodeColumn> columns = code_columns(file);
  return {.frame = embedded::sql_mustache,
          .parts = {{"names_for_sqlite", names_for_sqlite(columns)}},
          .rule = "  WHEN {1} THEN {2}\n",
          .otherwise = "  ELSE {2}",
          .conjunction = sql_syntax.both,
          .always = "1 = 1",
          .premises = PremiseCode(columns, sql_syntax, sql_cell),
          .label = sql_literal};
}

}  // namespace rulegen
