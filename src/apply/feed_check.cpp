#include "rulegen/apply/feed_check.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// Fewer unseen cells than this are single cases, as when someone scores a few unusual applicants.
constexpr std::uint64_t fewest_to_refuse = 20;

/// Whether `part` is more than half of `whole`. Rare categories cannot be told from unseen ones, so the share of rows
/// that had them in training is first set aside.
bool is_majority(std::uint64_t part, std::uint64_t whole, double rare_share) {
  return 2 * static_cast<double>(part) > (1 + rare_share) * static_cast<double>(whole);
}

std::string unseen_text(const SeenCells& seen, const UnseenInColumn& counts) {
  std::vector<std::string> kinds;
  if (counts.blanks > 0) kinds.push_back(fmt::format("is blank in {}", count_text(counts.blanks)));
  if (counts.categories > 0) {
    kinds.push_back(fmt::format("has {} category in {}", seen.rare_share > 0 ? "a new or rare" : "a new",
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
  }
}

void FeedCheck::count(const Network& network, const Table& rows) {
  if (counts_.rows == 0) {
    // The rows hold the wanted columns in order, perhaps under the table's spelling of their names.
    auto cells = rows.columns.begin();
    for (const NetworkColumn& input : network.columns()) {
      if (!input.read) continue;
      // A graph that names a single text only compares with it, and expects others too.
      const bool lists_all = input.categories.size() > 1 && !input.has_other_categories;
      if (lists_all || !input.blanks)
        seen_.push_back({cells->name, input.blanks, lists_all ? std::optional(input.categories) : std::nullopt});
      ++cells;
    }
  }
  counts_.add(unseen_in_all_rows(rows, seen_));
}

std::vector<RuleIndex> FeedCheck::decide(const RuleBase& base, const Table& rows) {
  CheckedDecisions decisions = checked_decisions(base, rows, seen_);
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
  std::ranges::transform(unusual, texts.begin(), [&](auto i) { return unseen_text(seen_[i], counts_.columns[i]); });
  return fmt::format("In {} of {}, {} answer rested on a cell that training never saw: {}.", count_text(counts_.rested),
                     count_text(counts_.rows, "row"), whose_, abridged(texts, 20));
}

}  // namespace rulegen
