#include "structure/one_hot.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/data/whole_groups.hpp"

namespace rulegen {
namespace {

/// Dummy columns of which no row sets two, and the rows that set one.
struct Dummies {
  std::vector<std::string> names;
  std::vector<std::uint64_t> bits;
  std::size_t count = 0;  ///< Of the bits that are set.

  /// The first word in which both have a row; the number of words if there is none.
  std::size_t first_overlap(const Dummies& other) const {
    std::size_t word = 0;
    while (word < bits.size() && (bits[word] & other.bits[word]) == 0) ++word;
    return word;
  }

  void add(const Dummies& other) {
    names.insert(names.end(), other.names.begin(), other.names.end());
    bits.resize(other.bits.size());
    for (std::size_t word = 0; word < bits.size(); ++word) bits[word] |= other.bits[word];
    count += other.count;
  }
};

/// One without a name unless the column holds 0 and 1, or false and true.
Dummies as_dummy(const Column& column) {
  if (!column.left_out.empty() || column.categories.size() > 2) return {};
  const auto is_other = [](double value) { return value != 0 && value != 1 && !std::isnan(value); };
  if (std::ranges::any_of(column.numbers, is_other)) return {};
  std::int32_t true_code = Column::missing_code;
  for (std::int32_t code = 0; code < std::ssize(column.categories); ++code) {
    const auto truth = truth_value(column.categories[code]);
    if (!truth || (*truth && true_code != Column::missing_code)) return {};
    if (*truth) true_code = code;
  }
  Dummies dummy{{column.name}, std::vector<std::uint64_t>((column.size() + 63) / 64)};
  for (std::size_t row = 0; row < column.size(); ++row) {
    const bool set =
        column.numeric() ? column.numbers[row] == 1 : !column.missing(row) && column.codes[row] == true_code;
    dummy.bits[row / 64] |= static_cast<std::uint64_t>(set) << row % 64;
    dummy.count += set ? 1 : 0;
  }
  return dummy;
}

/// Where a name could part into a stem and a value: after a mark, or where a capital or a number starts.
std::vector<std::size_t> value_starts(std::string_view name) {
  const auto in_word = [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) != 0; };
  std::vector<std::size_t> starts;
  for (std::size_t at = 1; at < name.size(); ++at) {
    const auto before = static_cast<unsigned char>(name[at - 1]);
    const auto letter = static_cast<unsigned char>(name[at]);
    if (!in_word(before) || (std::islower(before) != 0 && std::isupper(letter) != 0) ||
        (std::isalpha(before) != 0 && std::isdigit(letter) != 0))
      starts.push_back(at);
  }
  return starts;
}

/// The length of the longest stem that all names have. A sign such as that of `_-1` or `_<5` belongs to the value.
std::size_t common_stem(std::span<const std::string> names) {
  std::vector<std::size_t> starts = value_starts(names[0]);
  for (const std::string& name : names) {
    const std::vector<std::size_t> own = value_starts(name);
    std::erase_if(starts, [&](std::size_t start) {
      return !std::ranges::binary_search(own, start) || name.compare(0, start, names[0], 0, start) != 0;
    });
  }
  std::erase_if(starts, [&](std::size_t start) {
    return start >= 2 && std::string_view("_=").find(names[0][start - 2]) != std::string_view::npos &&
           std::string_view("-<>([").find(names[0][start - 1]) != std::string_view::npos;
  });
  return starts.empty() ? 0 : starts.back();
}

OneHotGroup described(Dummies dummies, std::size_t rows) {
  constexpr std::size_t most_in_name = 3;
  std::ranges::sort(dummies.names);
  const std::size_t stem = common_stem(dummies.names);
  OneHotGroup group{dummies.names[0].substr(0, stem), dummies.names, {}, dummies.count == rows};
  group.name.erase(group.name.find_last_not_of("_=.:-/[ ") + 1);
  for (const std::string& name : dummies.names) group.values.push_back(name.substr(stem));
  if (!group.name.empty()) return group;
  group.values = group.columns;
  const auto shown = std::span(group.columns).first(std::min(most_in_name, group.columns.size()));
  group.name = joined(shown, "/") + (shown.size() < group.columns.size() ? "/..." : "");
  return group;
}

/// Merges dummy columns into groups: first those whose names share a stem, then any others.
///
/// Evidence is minus the logarithm of the chance that columns which had nothing to do with each other would share no
/// row. So 3 stands for one chance in 20, and 7 for one in 1,000.
class GroupFinder {
 public:
  GroupFinder(std::vector<Dummies> columns, std::size_t rows) : sets_(std::move(columns)), rows_(rows) {
    log_factorials_.resize(std::max(rows, sets_.size()) + 1);
    for (std::size_t i = 2; i < log_factorials_.size(); ++i)
      log_factorials_[i] = log_factorials_[i - 1] + std::log(static_cast<double>(i));
    std::ranges::sort(sets_, {}, &Dummies::names);
  }

  std::vector<Dummies> find() && {
    merge_by_stem();
    merge_by_rows();
    std::erase_if(sets_, [](const Dummies& set) { return set.names.size() < 2; });
    return std::move(sets_);
  }

 private:
  using Members = std::vector<std::size_t>;

  double log_choose(std::size_t all, std::size_t some) const {
    return log_factorials_[all] - log_factorials_[some] - log_factorials_[all - some];
  }

  /// Of `count` rows all missing `others` rows.
  double evidence(std::size_t count, std::size_t others) const {
    return log_choose(rows_, count) - log_choose(rows_ - others, count);
  }

  double evidence(const Members& members) const {
    double sum = 0;
    std::size_t covered = 0;
    for (const std::size_t i : members)
      sum += evidence(sets_[i].count, std::exchange(covered, covered + sets_[i].count));
    return sum;
  }

  /// Leaves the others empty.
  void merge(const Members& members) {
    for (const std::size_t i : std::span(members).subspan(1)) sets_[members[0]].add(std::exchange(sets_[i], {}));
  }

  bool are_exclusive(const Members& members) const {
    Dummies all;
    return std::ranges::all_of(members, [&](std::size_t i) {
      if (all.first_overlap(sets_[i]) < all.bits.size()) return false;
      all.add(sets_[i]);
      return true;
    });
  }

  void merge_by_stem() {
    constexpr double enough_evidence = 3;
    std::map<std::string, Members> by_stem;  // A stem comes before the longer ones that start with it.
    for (std::size_t i = 0; i < sets_.size(); ++i) {
      const std::string& name = sets_[i].names[0];
      for (const std::size_t start : value_starts(name)) by_stem[name.substr(0, start)].push_back(i);
    }
    for (auto& [stem, members] : by_stem) {
      std::erase_if(members, [&](std::size_t i) { return sets_[i].names.size() != 1; });
      if (members.size() > 1 && are_exclusive(members) && evidence(members) >= enough_evidence) merge(members);
    }
  }

  /// The sets from `first` on that fit beside each other, taken as they come.
  Members exclusive_from(std::size_t first) {
    Members members = {first};
    Dummies all = sets_[first];
    for (std::size_t i = first + 1; i < sets_.size() && all.count < rows_; ++i) {
      if (sets_[i].count == 0 || all.count + sets_[i].count > rows_) continue;
      const std::size_t overlap = all.first_overlap(sets_[i]);
      words_compared_ += overlap + 1;
      if (overlap < all.bits.size()) continue;
      members.push_back(i);
      all.add(sets_[i]);
    }
    return members;
  }

  /// Among many rare columns, some always miss the others by chance. Only a group that covers every row vouches for
  /// its rare members.
  void drop_chance_members(Members& members) const {
    const double needed = 3 + std::log(static_cast<double>(sets_.size()));
    std::size_t covered = 0;
    for (const std::size_t i : members) covered += sets_[i].count;
    while (members.size() > 1 && covered < rows_) {
      const std::size_t rarest = sets_[members.back()].count;
      covered -= rarest;
      if (evidence(rarest, covered) >= needed) return;
      members.pop_back();
    }
  }

  void merge_by_rows() {
    constexpr double enough_evidence = 7;
    // Thousands of sparse columns, such as word counts, would take time with the square of their number.
    constexpr std::size_t most_words_compared = 200'000'000;
    // Common columns go first: once they cover most rows, a rare column of another group hardly fits by chance.
    std::erase_if(sets_, [](const Dummies& set) { return set.names.empty(); });
    std::ranges::stable_sort(sets_, std::greater(), &Dummies::count);
    for (std::size_t first = 0; first < sets_.size() && words_compared_ < most_words_compared; ++first) {
      if (sets_[first].count == 0) continue;
      Members members = exclusive_from(first);
      drop_chance_members(members);
      const double ways_to_choose = log_choose(sets_.size(), members.size());
      if (members.size() > 1 && evidence(members) >= enough_evidence + ways_to_choose) merge(members);
    }
  }

  std::vector<Dummies> sets_;
  std::size_t rows_;
  std::vector<double> log_factorials_;
  std::size_t words_compared_ = 0;
};

}  // namespace

std::vector<std::string> with_whole_groups(std::span<const std::string> names, const Table& table,
                                           std::span<const OneHotGroup> groups) {
  std::vector<std::string> known;
  known.reserve(table.columns.size() + groups.size());
  for (const Column& column : table.columns) known.push_back(column.name);
  for (const OneHotGroup& group : groups) known.push_back(group.name);
  std::vector<std::string> whole;
  for (const std::string& given : names) {
    const auto position = match_column(given, known);
    const std::string& name = position ? known[*position] : given;
    const auto group = std::ranges::find_if(
        groups, [&](const OneHotGroup& one) { return one.name == name || std::ranges::count(one.columns, name) > 0; });
    if (group == groups.end()) {
      whole.push_back(name);
    } else {
      whole.insert(whole.end(), group->columns.begin(), group->columns.end());
    }
  }
  return whole;
}

void find_dummy_columns(const Table& table, Layout& layout) {
  std::vector<Dummies> dummies(table.columns.size());
  parallel_for(dummies.size(), [&](std::size_t i) { dummies[i] = as_dummy(table.columns[i]); });
  std::set<std::string> names;
  for (std::size_t i = 0; i < dummies.size(); ++i) {
    const Column& column = table.columns[i];
    const bool is_date = std::ranges::count(layout.dates, column.name) > 0;
    if (is_date) dummies[i] = {};
    if (column.numeric() && !dummies[i].names.empty()) layout.yes_no.push_back(column.name);
    names.insert(column.name);
  }
  std::erase_if(dummies, [](const Dummies& dummy) { return dummy.count == 0; });
  if (dummies.size() < 2) return;

  std::set<std::string> grouped;
  for (Dummies& found : GroupFinder(std::move(dummies), table.rows).find()) {
    grouped.insert(found.names.begin(), found.names.end());
    layout.one_hot.push_back(described(std::move(found), table.rows));
  }
  std::ranges::sort(layout.one_hot, {}, &OneHotGroup::columns);
  for (OneHotGroup& group : layout.one_hot) {  // A premise must not seem to be about a column or another group.
    const std::string stem = group.name;
    for (int number = 2; !names.insert(group.name).second; ++number)
      group.name = stem + " (" + std::to_string(number) + ")";
  }
  std::erase_if(layout.yes_no, [&](const std::string& name) { return grouped.contains(name); });
}

}  // namespace rulegen
