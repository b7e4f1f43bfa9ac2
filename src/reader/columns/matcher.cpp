#include "columns/matcher.hpp"

#include <limits>
#include <set>

#include "columns/convert.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"

namespace rulegen::reading {
namespace {

Column all_missing(const WantedColumn& wanted, std::size_t rows) {
  Column column{wanted.name, wanted.kind, {}, {}, wanted.categories};
  if (column.numeric()) {
    column.numbers.assign(rows, std::numeric_limits<double>::quiet_NaN());
  } else {
    column.codes.assign(rows, Column::missing_code);
  }
  return column;
}

}  // namespace

Expectation expectation_of(const std::vector<WantedColumn>& wanted, const Layout& training) {
  Expectation expected{{}, training};
  for (const WantedColumn& column : wanted) {
    if (!column.optional) expected.names.push_back(column.name);
  }
  return expected;
}

Expectation spelt_as(const Layout& training) {
  return {{}, {.missing = training.missing, .decimal = training.decimal}};
}

ColumnMatcher::ColumnMatcher(const RowReader& reader, std::vector<WantedColumn> wanted, const DataOptions& options,
                             const Layout& training)
    : reader_(reader) {
  const ColumnFinder finder(reader.shape().names);
  const std::vector<bool> verbatim_now = finder.listed(options.verbatim);
  const std::vector<bool> verbatim_then = finder.listed(training.verbatim);
  const ColumnFinder trained(training.columns);
  std::size_t found = 0;
  for (WantedColumn& column : wanted) {
    const auto position = finder.by_trained_name(column.name, trained);
    const bool verbatim = position && (column.verbatim || verbatim_now[*position] || verbatim_then[*position]);
    SpellingIndex categories(column.categories, category_key);
    matches_.push_back({std::move(column), std::move(categories), position, found, verbatim});
    found += position ? 1 : 0;
  }
  check_positions();
}

void ColumnMatcher::check_positions() const {
  const FileShape& shape = reader_.shape();
  std::vector<const std::string*> taken_by(shape.names.size());
  std::vector<std::string> absent;
  std::set<std::string_view> named;  // Rules and a network may want the same column.
  for (const Match& match : matches_) {
    if (match.wanted.optional) continue;
    if (!match.position && named.insert(match.wanted.name).second) absent.push_back(match.wanted.name);
    const std::string* other = match.position ? std::exchange(taken_by[*match.position], &match.wanted.name) : nullptr;
    if (other != nullptr && *other != match.wanted.name)
      throw InputError("{}: one column cannot be both {} and {}", reader_.source(), cited(*other),
                       cited(match.wanted.name));
  }
  if (absent.empty()) return;
  throw InputError("{}: {}{}{}", reader_.source(), ColumnFinder(shape.names).absence(absent[0]),
                   absent.size() > 1 ? ", nor " + cited_list(std::span(absent).subspan(1)) : "",
                   shape.header.empty() ? "; the file seems to have no header (see data.header, data.names)" : "");
}

std::vector<RawColumn> ColumnMatcher::raw_columns() const {
  std::vector<RawColumn> raw;
  for (const Match& match : matches_) {
    const bool as_text = match.wanted.kind == ColumnKind::categorical;
    if (match.position) raw.push_back(raw_column(reader_.shape(), *match.position, as_text));
  }
  return raw;
}

Column ColumnMatcher::convert(Match& match, RawColumn raw) const {
  const WantedColumn& wanted = match.wanted;
  ColumnReading reading{reader_.source(), wanted.name, reader_.missing(), match.verbatim};
  if (wanted.kind == ColumnKind::categorical)
    return to_known_categories(std::move(raw), wanted.categories, match.categories, reading);
  Column column = to_numbers(std::move(raw), wanted.optional ? Words::missing : Words::refused, reading);
  if (match.notes.empty() && !wanted.optional) match.notes = reading.notes;
  return column;
}

Table ColumnMatcher::convert(std::span<RawColumn> raw, std::size_t rows) {
  Table table{reader_.source(), std::vector<Column>(matches_.size()), rows};
  parallel_for(matches_.size(), [&](std::size_t i) {
    Match& match = matches_[i];
    table.columns[i] =
        match.position ? convert(match, std::move(raw[match.raw_index])) : all_missing(match.wanted, rows);
  });
  return table;
}

Notes ColumnMatcher::notes() const {
  Notes of_columns;
  for (const Match& match : matches_) of_columns.insert(of_columns.end(), match.notes.begin(), match.notes.end());
  Notes notes = reader_.notes();
  append_column_notes(notes, of_columns);
  return notes;
}

}  // namespace rulegen::reading
