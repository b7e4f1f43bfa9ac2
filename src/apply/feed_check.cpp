#include "rulegen/apply/feed_check.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/seen_groups.hpp"

namespace rulegen {
namespace {

/// Fewer unseen cells than this are single cases, as when someone scores a few unusual applicants.
constexpr std::uint64_t fewest_to_refuse = 20;

/// Whether `part` is more than half of `whole`. Rare categories cannot be told from unseen ones, so the share of rows
/// that had them in training is first set aside.
bool is_majority(std::uint64_t part, std::uint64_t whole, double rare_share) {
  return 2 * static_cast<double>(part) > (1 + rare_share) * static_cast<double>(whole);
}

constexpr const char* usual_dummies = "as in training";

const OneHotGroup* group_with(const std::string& dummy, const Layout& layout) {
  const auto found = std::ranges::find_if(
      layout.one_hot, [&](const OneHotGroup& group) { return std::ranges::count(group.columns, dummy) > 0; });
  return found == layout.one_hot.end() ? nullptr : &*found;
}

/// For each row: 0, 1, or NaN for anything else.
std::vector<double> dummy_cells(const Column& dummy) {
  if (dummy.numeric()) return dummy.numbers;
  std::vector<double> of_code{std::nan("")};
  for (const std::string& category : dummy.categories) {
    const auto truth = truth_value(category);
    of_code.push_back(truth ? static_cast<double>(*truth) : std::nan(""));
  }
  std::vector<double> cells(dummy.size());
  std::ranges::transform(dummy.codes, cells.begin(), [&](std::int32_t code) { return of_code[code + 1]; });
  return cells;
}

/// The group is blank where a `tested` dummy is. It has a new category where several dummies are set, or none though
/// training always had one, or where a tested one is neither 0 nor 1.
GroupColumn group_column(const OneHotGroup& group, const Table& rows, std::span<const ColumnUse> tested) {
  GroupColumn spelt{
      {group.name, ColumnKind::categorical, {}, std::vector<std::int32_t>(rows.rows), {usual_dummies, "other"}},
      group.columns};
  std::vector<std::int32_t>& codes = spelt.column.codes;
  std::vector<int> set(rows.rows);
  std::vector<char> may_have_none(rows.rows, group.complete ? 0 : 1);
  for (const std::string& name : group.columns) {
    const Column* dummy = rows.find(name);
    if (dummy == nullptr) {
      std::ranges::fill(may_have_none, 1);
      continue;
    }
    const bool is_tested = std::ranges::count(tested, name, &ColumnUse::name) > 0;
    const std::vector<double> cells = dummy_cells(*dummy);
    for (std::size_t row = 0; row < rows.rows; ++row) {
      set[row] += cells[row] == 1 ? 1 : 0;
      if (cells[row] == 0 || cells[row] == 1) continue;
      may_have_none[row] = 1;
      if (is_tested) codes[row] = dummy->missing(row) ? Column::missing_code : 1;
    }
  }
  for (std::size_t row = 0; row < rows.rows; ++row) {
    if (codes[row] == 0 && (set[row] > 1 || (set[row] == 0 && may_have_none[row] == 0))) codes[row] = 1;
  }
  return spelt;
}

std::string unseen_text(const SeenCells& seen, const UnseenInColumn& counts, bool is_group) {
  std::vector<std::string> kinds;
  if (counts.blanks > 0) kinds.push_back(fmt::format("is blank in {}", count_text(counts.blanks)));
  if (counts.categories > 0) {
    kinds.push_back(fmt::format("has {} category{} in {}", seen.rare_share > 0 ? "a new or rare" : "a new",
                                is_group ? " (not exactly one of its dummies is set)" : "",
                                count_text(counts.categories)));
  }
  return fmt::format("column '{}' {} of the {} where it matters", printable(seen.column), joined(kinds, " and "),
                     count_text(counts.needed, "row"));
}

}  // namespace

FeedCheck::FeedCheck(const RuleFile& rules) : whose_("the rules'") {
  for (ColumnUse& use : columns_of(rules)) {
    const auto stored = std::ranges::find(rules.seen, use.name, &SeenCells::column);
    if (stored == rules.seen.end()) continue;
    // What a rule names is expected, even if it was written by hand for a case that training lacked.
    SeenCells& seen = seen_.emplace_back(*stored);
    if (seen.categories) seen.categories = std::move(use.categories);
    for (const Premise* premise : use.tests) seen.blanks = seen.blanks || *premise == MissingTest{use.name, true};

    const OneHotGroup* group = group_with(use.name, rules.layout);
    if (group == nullptr) continue;
    const bool blanks = seen.blanks;
    seen_.pop_back();
    if (std::ranges::count(groups_, *group) == 0) {
      groups_.push_back(*group);
      seen_.push_back({group->name, false, std::vector<std::string>{usual_dummies}});
    }
    if (blanks) std::ranges::find(seen_, group->name, &SeenCells::column)->blanks = true;
  }
}

std::vector<WantedColumn> untested_dummies(const RuleFile& rules) {
  const std::vector<ColumnUse> uses = columns_of(rules);
  const auto is_tested = [&](const std::string& name) { return std::ranges::count(uses, name, &ColumnUse::name) > 0; };
  std::vector<WantedColumn> wanted;
  for (const OneHotGroup& group : rules.layout.one_hot) {
    if (std::ranges::none_of(group.columns, is_tested)) continue;
    for (const std::string& name : group.columns) {
      if (!is_tested(name)) wanted.push_back({.name = name, .optional = true});
    }
  }
  return wanted;
}

void FeedCheck::count(const Network& network, const Table& rows) {
  if (counts_.rows == 0) {
    // The rows hold the wanted columns in order, perhaps under the table's spelling of their names.
    auto cells = rows.columns.begin();
    for (const NetworkColumn& input : network.columns()) {
      if (!input.read) continue;
      // A graph that names a single text only compares with it, and expects others too.
      const bool lists_all = input.categories.size() > 1 && !input.has_other_categories &&
                             std::ranges::count(input.categories, rare_category) == 0;
      if (lists_all || !input.blanks)
        seen_.push_back({cells->name, input.blanks, lists_all ? std::optional(input.categories) : std::nullopt});
      ++cells;
    }
  }
  counts_.add(unseen_in_all_rows(rows, seen_));
}

std::vector<RuleIndex> FeedCheck::decide(const RuleBase& base, const Table& rows) {
  const std::vector<ColumnUse> tested = columns_of(base);
  std::vector<GroupColumn> groups;
  groups.reserve(groups_.size());
  for (const OneHotGroup& group : groups_) groups.push_back(group_column(group, rows, tested));
  CheckedDecisions decisions = checked_decisions(base, rows, seen_, groups);
  counts_.add(decisions.unseen);
  return std::move(decisions.deciding);
}

/// Whether a column's unseen cells mattered, and are more than the rare categories that training had too.
bool FeedCheck::is_unusual(std::size_t column) const {
  const UnseenInColumn& counts = counts_.columns[column];
  if (counts.blanks > 0) return true;
  return counts.categories > 0 && Share{counts.cells, counts_.rows}.low() > seen_[column].rare_share;
}

bool FeedCheck::broken() const {
  double rare_share = 0;
  for (std::size_t i = 0; i < counts_.columns.size(); ++i) {
    // A column that only a late rule tests matters on few rows, so it is measured against those rows alone.
    const UnseenInColumn& counts = counts_.columns[i];
    const bool mostly_unseen = is_majority(counts.rested(), counts.needed, seen_[i].rare_share);
    if (mostly_unseen && counts.cells >= fewest_to_refuse && is_unusual(i)) return true;
    rare_share += seen_[i].rare_share;
  }
  return counts_.rested >= fewest_to_refuse && is_majority(counts_.rested, counts_.rows, rare_share) &&
         !summary().empty();
}

void FeedCheck::refuse_if_broken(const std::string& source) const {
  if (!broken()) return;
  throw InputError("{}: the table is unlike the training rows. {} Mend it, or give --allow-unseen to score it as it is",
                   source, summary());
}

std::string FeedCheck::summary() const {
  std::vector<std::size_t> unusual;
  for (std::size_t i = 0; i < counts_.columns.size(); ++i) {
    if (is_unusual(i)) unusual.push_back(i);
  }
  if (unusual.empty()) return "";
  std::ranges::stable_sort(unusual, std::greater(), [&](std::size_t i) { return counts_.columns[i].rested(); });
  std::vector<std::string> texts(unusual.size());
  std::ranges::transform(unusual, texts.begin(), [&](auto i) {
    return unseen_text(seen_[i], counts_.columns[i],
                       std::ranges::count(groups_, seen_[i].column, &OneHotGroup::name) > 0);
  });
  return fmt::format("In {} of {}, {} answer rested on a cell that training never saw: {}.", count_text(counts_.rested),
                     count_text(counts_.rows, "row"), whose_, abridged(texts, 20));
}

}  // namespace rulegen
