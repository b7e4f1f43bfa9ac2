#include "rulegen/data/reading/column_matcher.hpp"

#include <limits>
#include <set>

#include "columns/convert.hpp"
#include "columns/date_column.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/data/reading/column_finder.hpp"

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

ColumnMatcher::ColumnMatcher(const TableHead& head, std::vector<WantedColumn> wanted, const DataOptions& options,
                             const Layout& training)
    : head_(head), missing_(head.names, options, training), trained_date_order_(date_order_named(training.date_order)) {
  const ColumnFinder finder(head.names);
  const std::set<std::string_view> dates(training.dates.begin(), training.dates.end());
  const std::vector<bool> verbatim_now = finder.listed(options.verbatim);
  const std::vector<bool> verbatim_then = finder.listed(training.verbatim);
  const ColumnFinder trained(training.columns);
  std::size_t found = 0;
  for (WantedColumn& column : wanted) {
    const auto position = finder.by_trained_name(column.name, trained);
    const bool verbatim = position && (column.verbatim || verbatim_now[*position] || verbatim_then[*position] ||
                                       head.declarations[*position].verbatim);
    const bool holds_dates = column.kind == ColumnKind::numeric && dates.contains(column.name);
    SpellingIndex categories(column.categories, category_key);
    matches_.push_back(
        {std::move(column), std::move(categories), position, found, verbatim, holds_dates, options.date_order});
    found += position ? 1 : 0;
  }
  check_positions();
}

void ColumnMatcher::check_positions() const {
  std::vector<const std::string*> taken_by(head_.names.size());
  std::vector<std::string> absent;
  std::set<std::string_view> named;  // Rules and a network may want the same column.
  for (const Match& match : matches_) {
    if (match.wanted.optional) continue;
    if (!match.position && named.insert(match.wanted.name).second) absent.push_back(match.wanted.name);
    const std::string* other = match.position ? std::exchange(taken_by[*match.position], &match.wanted.name) : nullptr;
    if (other != nullptr && *other != match.wanted.name)
      throw InputError("{}: one column cannot be both {} and {}", head_.source, cited(*other),
                       cited(match.wanted.name));
  }
  if (absent.empty()) return;
  throw InputError("{}: {}{}{}", head_.source, ColumnFinder(head_.names).absence(absent[0]),
                   absent.size() > 1 ? ", nor " + cited_list(std::span(absent).subspan(1)) : "",
                   !head_.has_header ? "; the file seems to have no header (see data.header, data.names)" : "");
}

std::vector<ColumnRequest> ColumnMatcher::requests() const {
  std::vector<ColumnRequest> requests;
  for (const Match& match : matches_) {
    const bool as_text = match.wanted.kind == ColumnKind::categorical || match.dates;
    if (match.position)
      requests.push_back({*match.position, as_text ? ColumnRequest::As::text : ColumnRequest::As::numbers});
  }
  return requests;
}

Column ColumnMatcher::convert(Match& match, RawColumn raw) const {
  const WantedColumn& wanted = match.wanted;
  ColumnReading reading{head_, wanted.name, missing_.in(raw.position), match.verbatim};
  if (match.dates) return to_dates(std::move(raw), match.date_order, trained_date_order_, reading);
  if (wanted.kind == ColumnKind::categorical)
    return to_known_categories(std::move(raw), wanted.categories, match.categories, reading);
  Column column = to_numbers(std::move(raw), wanted.optional ? Words::missing : Words::refused, reading);
  if (match.notes.empty() && !wanted.optional) match.notes = reading.notes;
  return column;
}

Table ColumnMatcher::convert(std::span<RawColumn> raw, std::size_t rows) {
  Table table{head_.source, std::vector<Column>(matches_.size()), rows};
  parallel_for(matches_.size(), [&](std::size_t i) {
    Match& match = matches_[i];
    table.columns[i] =
        match.position ? convert(match, std::move(raw[match.raw_index])) : all_missing(match.wanted, rows);
  });
  return table;
}

void ColumnMatcher::append_notes(Notes& notes) const {
  Notes of_columns;
  for (const Match& match : matches_) of_columns.insert(of_columns.end(), match.notes.begin(), match.notes.end());
  append_column_notes(notes, of_columns);
}

}  // namespace rulegen::reading
