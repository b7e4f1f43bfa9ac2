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

constexpr CodeSyntax c_syntax{.both = " && ",
                              .either = " || ",
                              .equals = "{0} == {1}",
                              .differs = "{0} != {1}",
                              .number_missing = "isnan({0})",
                              .number_present = "!isnan({0})",
                              .text_missing = "{0} == NULL",
                              .text_present = "{0} != NULL",
                              .among = "({0} != NULL && ({1}))",
                              .outside = "({0} != NULL && !({1}))",
                              .item = "strcmp({0}, {1}) == 0",
                              .between_items = " || ",
                              .literal = c_literal};

/// A field's name for each column. The prefix keeps it apart from keywords and macros.
std::map<std::string, std::string> c_fields(const std::vector<ColumnUse>& columns) {
  std::map<std::string, std::string> fields;
  std::set<std::string> taken;
  for (const ColumnUse& use : columns) {
    std::string stem = "x_";
    for (const char letter : use.name.substr(0, 48)) {
      const bool plain = letter > 0 && std::isalnum(static_cast<unsigned char>(letter)) != 0;
      if (plain || stem.back() != '_') stem += plain ? letter : '_';
    }
    std::string field = stem;
    for (int copy = 2; !taken.insert(field).second; ++copy) field = fmt::format("{}_{}", stem, copy);
    fields[use.name] = field;
  }
  return fields;
}

}  // namespace

Language c_language(const RuleFile& file) {
  const std::vector<ColumnUse> columns = columns_of(file);
  const auto fields = c_fields(columns);
  std::string declared;
  for (const ColumnUse& use : columns) {
    declared += fmt::format("  {}{}; /* {} */\n", use.kind == ColumnKind::numeric ? "double " : "const char *",
                            fields.at(use.name), c_literal(use.name));
  }
  return {.frame = embedded::c_mustache,
          .parts = {{"fields", declared}},
          .rule = "  if ({1})\n    return {2}; /* rule {0}{3} */\n",
          .otherwise = "  return {2}; /* otherwise{3} */",
          .figures = ": rows {0}, precision {1}",
          .conjunction = c_syntax.both,
          .always = "1",
          .premise = PremiseCode(file, c_syntax, [&](const ColumnUse& use) { return "row->" + fields.at(use.name); }),
          .label = c_literal};
}

}  // namespace rulegen
