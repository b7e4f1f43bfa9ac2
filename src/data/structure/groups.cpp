#include "structure/groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "columns/convert.hpp"
#include "columns/screen.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "rulegen/data/reading/wording.hpp"
#include "structure/cell_keys.hpp"
#include "structure/copies.hpp"

namespace rulegen {
namespace {

using reading::cited_list;

/// Disjoint sets of rows (union-find).
class RowGroups {
 public:
  explicit RowGroups(std::size_t rows) : parents_(rows), sizes_(rows, 1) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// Joins the rows of each set, unless a group would then have more than a quarter of the table and leave no fair
  /// split. That happens when two identifiers cross, as customers and products do.
  bool join(const RowSets& sets) {
    RowGroups joined = *this;
    for (const std::vector<RowIndex>& rows : sets) {
      for (const RowIndex row : rows) joined.unite(rows[0], row);
    }
    if (4 * std::size_t{std::ranges::max(joined.sizes_)} > sizes_.size()) return false;
    *this = std::move(joined);
    return true;
  }

  /// In the order of their first rows.
  std::vector<std::int32_t> numbers() {
    std::vector<std::int32_t> of_root(parents_.size(), -1);
    std::vector<std::int32_t> of_row(parents_.size());
    std::int32_t count = 0;
    for (RowIndex row = 0; row < of_row.size(); ++row) {
      std::int32_t& number = of_root[root(row)];
      if (number < 0) number = count++;
      of_row[row] = number;
    }
    return of_row;
  }

 private:
  RowIndex root(RowIndex row) {
    while (parents_[row] != row) row = parents_[row] = parents_[parents_[row]];
    return row;
  }

  void unite(RowIndex a, RowIndex b) {
    a = root(a);
    b = root(b);
    if (a == b) return;
    if (sizes_[a] < sizes_[b]) std::swap(a, b);
    parents_[b] = a;
    sizes_[a] += sizes_[b];
  }

  std::vector<RowIndex> parents_;
  std::vector<RowIndex> sizes_;
};

/// How far equal values of a column mean one person or thing.
enum class Identifies { never, when_rare, always };

/// Whether the common values look like stand-ins, such as "walk-in", among people's names: they are very few, or far
/// above the rest. The counts of an ordinary category fall off step by step.
bool has_stand_ins(const Column& column) {
  constexpr std::ptrdiff_t most_stand_ins = 3;
  constexpr std::size_t wide_gap = 4;
  const std::vector<std::size_t> counts = reading::count_codes(column.codes, column.categories.size());
  const auto rare = counts.begin() + static_cast<std::ptrdiff_t>(named_categories(column));
  return rare - counts.begin() <= most_stand_ins ||
         *std::min_element(counts.begin(), rare) > wide_gap * *std::max_element(rare, counts.end());
}

Identifies how_it_identifies(const Column& column) {
  if (has_rare_category(column)) return has_stand_ins(column) ? Identifies::when_rare : Identifies::never;
  // Ignoring an identifier does not make its rows independent.
  const bool ignored = column.left_out == left_out::ignored && reading::lack_of_variety(column).empty();
  const std::string reason = ignored ? reading::screen_column(column) : column.left_out;
  if (reason == left_out::identifier || reason == left_out::many_categories || reason == left_out::row_names)
    return Identifies::always;
  return reason == left_out::rare_values || reason == left_out::free_text ? Identifies::when_rare : Identifies::never;
}

/// The spellings of a left-out column are not merged, but Ann and ann are one person.
std::vector<std::uint64_t> identity_keys(const Column& column) {
  std::vector<std::uint64_t> of_category;
  for (const std::string& text : column.categories)
    of_category.push_back(std::hash<std::string>()(reading::category_key(text)));
  std::vector<std::uint64_t> keys(column.size());
  for (std::size_t row = 0; row < keys.size(); ++row)
    keys[row] = column.numeric() || column.missing(row) ? cell_key(column, row) : of_category[column.codes[row]];
  return keys;
}

/// Leaves out the missing cells, and stand-ins such as 0 or "unknown", which far more rows have than any real value.
RowSets rows_sharing_identity(const Column& column, Identifies identifies) {
  if (identifies == Identifies::never || column.categories.size() == column.size()) return {};
  RowSets sets = rows_sharing_keys(identity_keys(column));
  std::erase_if(sets, [&](const std::vector<RowIndex>& rows) { return column.missing(rows[0]); });
  const std::size_t cells = column.size() - column.missing_count();
  std::size_t distinct = cells;
  for (const std::vector<RowIndex>& rows : sets) distinct -= rows.size() - 1;
  std::erase_if(sets, [&](const std::vector<RowIndex>& rows) {
    if (identifies == Identifies::when_rare) return rows.size() > reading::most_rows_of_a_person;
    return 20 * rows.size() > cells && rows.size() * (distinct - 1) > 10 * (cells - rows.size());
  });
  return sets;
}

struct Identifier {
  const Column* column = nullptr;
  Identifies identifies = Identifies::never;
  RowSets sets;
  std::size_t rows = 0;  ///< In those sets.

  Identifier() = default;
  explicit Identifier(const Column& of)
      : column(&of), identifies(how_it_identifies(of)), sets(rows_sharing_identity(of, identifies)) {
    for (const std::vector<RowIndex>& set : sets) rows += set.size();
  }
};

/// Sure identifiers first, and of those the one with the most groups, which is the likeliest to stand for people.
std::vector<Identifier> repeating_identifiers(const Table& table) {
  std::vector<Identifier> found(table.columns.size());
  parallel_for(found.size(), [&](std::size_t i) { found[i] = Identifier(table.columns[i]); });
  std::erase_if(found, [](const Identifier& identifier) { return identifier.sets.empty(); });
  std::ranges::sort(found, [](const Identifier& a, const Identifier& b) {
    return std::tuple(b.identifies, b.sets.size(), a.column->name) <
           std::tuple(a.identifies, a.sets.size(), b.column->name);
  });
  return found;
}

}  // namespace

bool turns_groups_off(const DataOptions& options, std::span<const std::string> columns) {
  return reading::folded(options.group) == "none" && !reading::ColumnFinder(columns).by_name(options.group);
}

void find_groups(Dataset& data) {
  const std::vector<Identifier> identifiers = repeating_identifiers(data.features);
  const RowSets copies = copied_rows(data.features);
  if (identifiers.empty() && copies.empty()) return;
  RowGroups groups(data.features.rows);
  std::vector<std::string> too_wide;
  for (const Identifier& identifier : identifiers)
    (groups.join(identifier.sets) ? data.group_columns : too_wide).push_back(identifier.column->name);
  const bool copies_joined = !copies.empty() && groups.join(copies);

  constexpr const char* kept_together = "stay on one side of any split (data.group=none turns this off)";
  if (!data.group_columns.empty())
    data.notes.push_back(
        fmt::format("rows that share a value of {} {}", cited_list(data.group_columns), kept_together));
  if (copies_joined)
    data.notes.push_back(fmt::format("the copies of {} {}", count_text(copies.size(), "row"), kept_together));
  if (!too_wide.empty())
    data.notes.push_back(fmt::format("{} would tie too many rows together to group the split (data.group can name it)",
                                     cited_list(too_wide)));
  if (copies_joined || !data.group_columns.empty()) data.groups = groups.numbers();
}

std::vector<bool> rows_of_known_groups(const Column& train, const Column& test, bool named) {
  std::vector<bool> known(test.size());
  const Identifier identifier = named ? Identifier() : Identifier(train);
  // Where hardly any value repeats, each table may simply number its own rows.
  if (!named && (identifier.identifies != Identifies::always || 20 * identifier.rows < train.size())) return known;

  std::unordered_map<std::uint64_t, std::size_t> counts;
  const std::vector<std::uint64_t> train_keys = identity_keys(train);
  for (std::size_t row = 0; row < train_keys.size(); ++row) counts[train_keys[row]] += train.missing(row) ? 0 : 1;
  std::size_t largest_group = named ? train.size() : 1;  // Values with more rows are stand-ins.
  for (const std::vector<RowIndex>& rows : identifier.sets) largest_group = std::max(largest_group, rows.size());
  const std::vector<std::uint64_t> test_keys = identity_keys(test);
  for (std::size_t row = 0; row < known.size(); ++row) {
    const auto found = counts.find(test_keys[row]);
    known[row] = found != counts.end() && found->second > 0 && found->second <= largest_group;
  }
  // A few shared values of an identifier that seldom repeats move no figure, so the user's test table stands.
  const bool mostly_alone = !named && 4 * identifier.rows < train.size();
  if (mostly_alone && 4 * std::ranges::count(known, true) < std::ssize(known)) known.assign(known.size(), false);
  return known;
}

}  // namespace rulegen
