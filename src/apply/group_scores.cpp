#include "group_scores.hpp"

#include <algorithm>
#include <unordered_map>

#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/data/reading/numbers.hpp"
#include "rulegen/data/thresholds.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_groups = 100;
constexpr std::size_t most_numbers_as_groups = 20;
constexpr std::size_t ranges_of_numbers = 5;

}  // namespace

void add_late_classes(Scorer& scorer, std::span<const std::string> classes) {
  for (const std::string& name : classes.subspan(scorer.scores().front().classes.size())) scorer.add_class(name);
}

GroupScores::GroupScores(const RuleBase& base, std::string column, const Layout& spellings)
    : base_(base), numbers_(std::move(column), spellings) {}

void GroupScores::choose_ranges(const EvaluationChunk& chunk, const TableStream& stream) {
  if (!numbers_.fits(chunk.groups, stream) || std::ranges::any_of(chunk.groups, reading::may_be_code)) return;
  std::vector<double> sorted = NumberCells(numbers_).read(chunk.groups, stream, chunk.table.source);
  std::erase_if(sorted, [](double value) { return std::isnan(value); });
  std::ranges::sort(sorted);
  std::vector<double> distinct;
  std::ranges::unique_copy(sorted, std::back_inserter(distinct));
  if (distinct.size() <= most_numbers_as_groups) return;
  for (std::size_t range = 1; range < ranges_of_numbers; ++range) {
    // A round number near the quantile.
    const std::size_t at = sorted.size() * range / ranges_of_numbers, leeway = sorted.size() / 25;
    const double low = sorted[at - leeway], high = sorted[at + leeway];
    const double cut = low < high ? shortest_decimal(low, high, sorted[at]) : high;
    if (cut > (ranges_.bands.empty() ? sorted.front() : ranges_.bands.back())) ranges_.bands.push_back(cut);
  }
}

std::map<GroupScores::Key, std::vector<RowIndex>> GroupScores::rows_by_group(const EvaluationChunk& chunk,
                                                                             const TableStream& stream) {
  std::map<Key, std::vector<RowIndex>> groups;
  const Key missing{Kind::missing, "(missing)"};
  if (!ranges_.bands.empty()) {
    const std::vector<double> cells = numbers_.read(chunk.groups, stream, chunk.table.source);
    const std::vector<std::string> names = ranges_.outcomes({});
    for (RowIndex row = 0; row < cells.size(); ++row) {
      const auto range = std::ranges::upper_bound(ranges_.bands, cells[row]) - ranges_.bands.begin();
      groups[std::isnan(cells[row]) ? missing : Key{Kind::value, names[range]}].push_back(row);
    }
    return groups;
  }
  std::size_t known = scorers_.size();
  const auto group_of = [&](const std::string& cell) {
    Key key = stream.spells_missing(cell) ? missing : Key{Kind::value, trimmed(cell)};
    if (key != missing && !groups.contains(key) && !scorers_.contains(key) && ++known > most_groups)
      key = {Kind::others, "(other values)"};
    return &groups[key];
  };
  std::unordered_map<std::string_view, std::vector<RowIndex>*> by_spelling;
  for (RowIndex row = 0; row < chunk.groups.size(); ++row) {
    auto& rows = by_spelling[chunk.groups[row]];
    if (rows == nullptr) rows = group_of(chunk.groups[row]);
    rows->push_back(row);
  }
  return groups;
}

void GroupScores::add(const EvaluationChunk& chunk, const TableStream& stream, std::span<const std::string> classes) {
  if (scorers_.empty()) choose_ranges(chunk, stream);
  for (const auto& [key, rows] : rows_by_group(chunk, stream)) {
    Scorer& scorer = scorers_.try_emplace(key, std::span(&base_, 1), classes, Detail::totals).first->second;
    add_late_classes(scorer, classes);
    const EvaluationChunk part = chunk.select(rows);
    scorer.add(part.table, part.reference({}));
  }
}

std::vector<std::pair<std::string, Score>> GroupScores::scores(std::span<const std::string> classes) {
  std::vector<std::string> values = ranges_.outcomes({});
  for (const auto& [key, scorer] : scorers_) {
    if (ranges_.bands.empty() && key.first == Kind::value) values.push_back(key.second);
  }
  if (ranges_.bands.empty()) sort_names(values);
  std::vector<std::pair<std::string, Score>> groups;
  const auto take = [&](const Key& key, Scorer& scorer) {
    add_late_classes(scorer, classes);
    groups.emplace_back(key.second, scorer.scores().front());
  };
  for (const std::string& value : values) {
    if (const auto found = scorers_.find({Kind::value, value}); found != scorers_.end())
      take(found->first, found->second);
  }
  for (auto& [key, scorer] : scorers_) {
    if (key.first != Kind::value) take(key, scorer);
  }
  return groups;
}

}  // namespace rulegen
