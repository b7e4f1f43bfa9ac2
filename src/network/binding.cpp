#include "binding.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <utility>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/left_out.hpp"
#include "rulegen/data/names.hpp"

namespace rulegen::importer {
namespace {

using Columns = std::vector<const Column*>;

bool is_found(const Column* column) { return column != nullptr; }

/// The first few of the columns' names.
std::string listed(const Columns& columns) {
  std::vector<std::string> names;
  for (const Column* column : columns) names.push_back(column->name);
  return abridged(std::move(names), 6);
}

template <class Test>
Columns columns_where(const Table& table, Test test) {
  Columns chosen;
  for (const Column& column : table.columns) {
    if (test(column)) chosen.push_back(&column);
  }
  return chosen;
}

/// What a network without names may have been trained on, from most columns to fewest. People drop identifiers more
/// often than columns that happen not to vary, such as an image's corners.
std::array<Columns, 3> likely_inputs(const Table& table) {
  const auto kept = [](const Column& column) { return column.left_out.empty(); };
  const auto kept_or_unvaried = [&](const Column& column) {
    return kept(column) || column.left_out == left_out::constant || column.left_out == left_out::no_values;
  };
  return {columns_where(table, [](const Column&) { return true; }), columns_where(table, kept_or_unvaried),
          columns_where(table, kept)};
}

Columns other_columns(const Table& table, const Columns& taken) {
  std::vector<bool> is_taken(table.columns.size());
  for (const Column* column : taken) {
    if (is_found(column)) is_taken[column - table.columns.data()] = true;
  }
  return columns_where(table, [&](const Column& column) { return !is_taken[&column - table.columns.data()]; });
}

/// Exact names go first, so that a loose match cannot take another input's column.
Columns find_by_name(std::span<const NetworkColumn> wanted, const Table& table) {
  Columns found(wanted.size());
  if (wanted[0].name.empty()) return found;
  std::unordered_map<std::string_view, const Column*> exact;
  for (const Column& column : table.columns) exact.emplace(column.name, &column);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (const auto entry = exact.extract(wanted[i].name)) found[i] = entry.mapped();
  }
  if (std::ranges::all_of(found, is_found)) return found;

  Columns rest = other_columns(table, found);
  std::vector<std::string> names;
  for (const Column* column : rest) names.push_back(column->name);
  std::vector<std::string> inputs(wanted.size());
  std::ranges::transform(wanted, inputs.begin(), &NetworkColumn::name);
  const auto matches = match_columns(inputs, names);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto match = is_found(found[i]) ? std::nullopt : matches[i];
    if (match) found[i] = std::exchange(rest[*match], nullptr);
  }
  return found;
}

Binding by_name(std::span<const NetworkColumn> wanted, const Table& table, const Columns& found) {
  const Columns others = other_columns(table, found);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (is_found(found[i]) || !wanted[i].read) continue;
    throw InputError("{}: it has no column for the network's input '{}'{}", table.source, wanted[i].name,
                     others.empty() ? "" : "; its unmatched columns are " + listed(others));
  }
  return {found, "The network's inputs are matched to columns by name" +
                     (others.empty() ? "." : "; it does not take " + listed(others) + ".")};
}

Binding by_order(std::span<const NetworkColumn> wanted, const Table& table) {
  const auto choices = likely_inputs(table);
  const auto chosen = std::ranges::find(choices, wanted.size(), &Columns::size);
  if (chosen == choices.end()) {
    const std::string without = listed(other_columns(table, choices.back()));
    throw InputError(
        "{}: the network takes {} columns{}, but the table has {} apart from any label{}. data.ignore leaves columns "
        "out",
        table.source, wanted.size(), wanted[0].name.empty() ? "" : " (such as '" + wanted[0].name + "')",
        table.columns.size(), without.empty() ? "" : fmt::format(", or {} without {}", choices.back().size(), without));
  }
  const std::string without = listed(other_columns(table, *chosen));
  return {*chosen,
          fmt::format("{}, so its inputs are matched by order, from {} to {}{}.",
                      wanted[0].name.empty() ? "The network names no columns"
                                             : "None of the network's column names is in the table",
                      chosen->front()->name, chosen->back()->name, without.empty() ? "" : ", without " + without)};
}

bool is_named_like_a_label(const Column& column) {
  constexpr std::array<std::string_view, 4> usual{"class", "label", "outcome", "target"};
  return std::ranges::count(usual, lower_case(column.name)) > 0;
}

/// Whether the column has at most `count` distinct values.
bool has_at_most(const Column& column, std::size_t count) {
  if (!column.numeric()) return column.categories.size() <= count;
  std::set<double> values;
  return std::ranges::all_of(column.numbers, [&](double value) {
    if (!std::isnan(value)) values.insert(value);
    return values.size() <= count;
  });
}

}  // namespace

Binding bind_columns(std::span<const NetworkColumn> wanted, const Table& table) {
  const Columns found = find_by_name(wanted, table);
  return std::ranges::any_of(found, is_found) ? by_name(wanted, table, found) : by_order(wanted, table);
}

bool last_is_label(std::span<const NetworkColumn> wanted, std::size_t class_count, const Table& table) {
  if (table.columns.empty()) return false;
  const Column& last = table.columns.back();
  const Columns found = find_by_name(wanted, table);
  if (std::ranges::any_of(found, is_found)) return std::ranges::count(found, &last) == 0;

  bool fits_as_input = false;
  bool fits_as_label = false;
  for (const Columns& inputs : likely_inputs(table)) {
    const bool has_last = !inputs.empty() && inputs.back() == &last;
    fits_as_input |= has_last && wanted.size() == inputs.size();
    fits_as_label |= wanted.size() == inputs.size() - (has_last ? 1 : 0);
  }
  if (fits_as_label && !fits_as_input) return true;
  // A table that lacks one input but has a label also has the right count. Only the last column's name shows that.
  if (fits_as_input && !fits_as_label && !is_named_like_a_label(last)) return false;
  return class_count == 0 ? !fits_as_input || is_named_like_a_label(last) : has_at_most(last, class_count);
}

}  // namespace rulegen::importer
