#include "embedded/sql_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"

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
                                .number_missing = "{0} IS NULL",
                                .number_present = "{0} IS NOT NULL",
                                .text_missing = "{0} IS NULL",
                                .text_present = "{0} IS NOT NULL",
                                .among = "{0} IN ({1})",
                                .outside = "{0} NOT IN ({1})",
                                .item = "{1}",
                                .between_items = ", ",
                                .literal = sql_literal};

}  // namespace

Language sql_language(const RuleFile& file) {
  return {.frame = embedded::sql_mustache,
          .rule = "  WHEN {1} THEN {2}\n",
          .otherwise = "  ELSE {2}",
          .conjunction = sql_syntax.both,
          .always = "1 = 1",
          .premise = PremiseCode(file, sql_syntax, [](const ColumnUse& use) { return sql_quoted(use.name, '"'); }),
          .label = sql_literal};
}

}  // namespace rulegen
