#include <fmt/format.h>

#include <algorithm>

#include "embedded/sql_mustache.hpp"
#include "exports/code.hpp"
#include "exports/language.hpp"
#include "exports/sql_scores.hpp"
#include "rulegen/core/display.hpp"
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
                                .choice = "CASE WHEN {0} THEN {1} ELSE {2} END",
                                .product = "{0} * {1}",
                                .nothing = "NULL",
                                .real = sql_real,
                                .threshold = sql_threshold,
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

/// Standalone rules as a sum with a CASE for each class, which gives the class's code when any of its rules holds. The
/// codes start at the number of classes, so two of them add up to no code. A chain of ORs would be too deep for SQLite.
class SqlTally {
 public:
  explicit SqlTally(const RuleBase& base) : classes_(classes_of(base)), given_(rule_classes(base, classes_)) {}

  std::size_t code_of(const std::string& name) const {
    return classes_.size() + (std::ranges::find(classes_, name) - classes_.begin());
  }

  std::string operator()(const std::vector<std::string>& rules) const {
    std::vector<std::string> cases(classes_.size(), "CASE\n");
    for (std::size_t rule = 0; rule < rules.size(); ++rule) cases[given_[rule]] += rules[rule];
    for (std::string& text : cases) text += "  ELSE 0 END";
    std::vector<std::string> sums;  // In brackets, since a sum is as deep as it is long.
    for (std::size_t first = 0; first < cases.size(); first += 100) {
      sums.push_back(
          '(' + joined(std::span(cases).subspan(first, std::min<std::size_t>(100, cases.size() - first)), " + ") + ')');
    }
    return joined(sums, " + ");
  }

  /// The lines that turn a code into its class.
  std::string decoding() const {
    std::string text;
    for (const std::string& name : classes_)
      text += fmt::format("  WHEN {} THEN {}\n", code_of(name), sql_literal(name));
    return text;
  }

 private:
  std::vector<std::string> classes_;
  std::vector<ClassId> given_;
};

}  // namespace

Language sql_language(const RuleFile& file) {
  const RuleBase& base = file.members.front().base;
  const std::vector<CodeColumn> columns = code_columns(file);
  Identifiers names(true);
  for (const CodeColumn& column : columns) names.take(column.name);
  const PremiseCode code(columns, base.scores, sql_syntax, names, sql_cell);
  const SqlSteps steps = sql_score_steps(base.scores, code, names, sql_cell);
  const bool tallies = base.standalone() && !base.rules.empty();
  Language language{
      .frame = embedded::sql_mustache,
      .parts = {{"names_for_sqlite", names_for_sqlite(columns)},
                {"steps", steps.clauses},
                {"last_step", steps.last},
                {"subquery", shown_if(tallies || !base.scores.empty())}},
      .rule = "  WHEN {1} THEN {2}{3}\n",
      .otherwise = "  ELSE {2}{3}",
      .figures = " /* training rows {0}, {1} {2} */",
      .conjunction = sql_syntax.both,
      .always = "1 = 1",
      .premises = code,
      .conclusion =
          [code](const Conclusion& then) { return then.as<double>() != nullptr ? sql_double(code(then)) : code(then); },
      .remark = printable};
  if (tallies) {
    const SqlTally tally(base);
    language.parts.emplace_back("tally", names.make("class", "code"));
    language.parts.emplace_back("decoding", tally.decoding());
    language.arrange = tally;
    language.conclusion = [tally](const Conclusion& then) {
      return then.name().empty() ? "NULL" : std::to_string(tally.code_of(then.name()));
    };
  }
  return language;
}

}  // namespace rulegen
