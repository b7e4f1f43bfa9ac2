#include "rulegen/data/names.hpp"

#include <algorithm>
#include <tuple>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "rulegen/data/reading/wording.hpp"

namespace rulegen {

using namespace reading;

std::optional<ClassId> match_class(std::string_view name, std::span<const std::string> classes) {
  return SpellingIndex(classes, class_key).find(std::string(name));
}

std::optional<std::size_t> match_column(std::string_view name, std::span<const std::string> columns) {
  // Callers ask for each of a thousand columns, and nearly always by the exact name.
  if (const auto same = std::ranges::find(columns, name); same != columns.end()) return same - columns.begin();
  return ColumnFinder(columns).by_name(std::string(name));
}

std::vector<std::optional<std::size_t>> match_columns(std::span<const std::string> names,
                                                      std::span<const std::string> columns) {
  const ColumnFinder finder(columns);
  std::vector<std::optional<std::size_t>> positions(names.size());
  std::ranges::transform(names, positions.begin(), [&](const std::string& name) { return finder.by_name(name); });
  return positions;
}

std::size_t named_column(std::span<const std::string> columns, const std::string& column, std::string_view option) {
  const ColumnFinder finder(columns);
  if (const auto position = finder.by_name_or_number(column)) return *position;
  throw InputError("{}: {}", option, finder.absence(column));
}

std::optional<bool> truth_value(std::string_view text) {
  const std::string key = class_key(text);
  if (key == "true" || key == "1") return true;
  if (key == "false" || key == "0") return false;
  return std::nullopt;
}

std::vector<std::int32_t> sort_names(std::vector<std::string>& names) {
  const bool by_value = std::ranges::all_of(names, [](const std::string& name) { return !!parse_number(name); });
  std::vector<std::tuple<double, std::string, std::size_t>> order;
  for (std::string& name : names) {
    const double value = by_value ? parse_number(name).value_or(0) : 0;
    order.emplace_back(value, std::move(name), order.size());
  }
  std::ranges::sort(order);
  std::vector<std::int32_t> positions(names.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    names[i] = std::move(std::get<std::string>(order[i]));
    positions[std::get<std::size_t>(order[i])] = static_cast<std::int32_t>(i);
  }
  return positions;
}

void check_mostly_seen(const LabelCounts& labels, const std::string& source, const std::string& column,
                       std::span<const std::string> classes) {
  if (labels.unseen > labels.seen)
    throw InputError("{}: column {} holds {}, which training never saw; its classes are {}", source, cited(column),
                     labels.unseen_names, cited_list(classes));
}

std::string generated_column_name(std::size_t index) {
  return std::string(generated_prefix) + std::to_string(index + 1);
}

}  // namespace rulegen
