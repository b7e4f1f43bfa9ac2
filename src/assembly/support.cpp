#include "support.hpp"

#include <algorithm>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen {

Support::Support(const Table& table, double min_support)
    : table_(table), least_(std::max(1.0, min_support * static_cast<double>(table.rows))) {
  constexpr std::size_t spread_rows = 8192;
  if (table.rows < 2 * spread_rows || min_support > 0) return;
  std::vector<RowIndex> rows(spread_rows);
  for (std::size_t i = 0; i < spread_rows; ++i) rows[i] = static_cast<RowIndex>(i * table.rows / spread_rows);
  spread_ = table.select(rows);
}

std::vector<std::size_t> Support::weak_rules_in(const Table& table, const RuleBase& base) const {
  std::vector<std::size_t> rows(base.rules.size() + 1), weak;
  for (const RuleIndex rule : deciding_rules(base, table)) ++rows[rule];
  // Rules without a row can all go at once. Any other leaves its rows to those below, which may then have enough.
  for (std::size_t rule = 0; rule < base.rules.size(); ++rule) {
    if (rows[rule] == 0) weak.push_back(rule);
  }
  if (!weak.empty()) return weak;
  const auto weakest = std::min_element(rows.begin(), rows.end() - 1);
  if (static_cast<double>(*weakest) < least_) return {static_cast<std::size_t>(weakest - rows.begin())};
  if (rows.back() == 0 && !base.standalone()) return {base.rules.size()};
  return {};
}

std::vector<std::size_t> Support::weak_rules(const RuleBase& base) const {
  if (base.rules.empty() || (spread_ && weak_rules_in(*spread_, base).empty())) return {};
  return weak_rules_in(table_, base);
}

RuleBase Support::without_weak_rules(RuleBase base) const {
  for (auto weak = weak_rules(base); !weak.empty(); weak = weak_rules(base)) {
    if (weak.back() == base.rules.size()) base.otherwise = base.rules[--weak.back()].then;
    for (; !weak.empty(); weak.pop_back())
      base.rules.erase(base.rules.begin() + static_cast<std::ptrdiff_t>(weak.back()));
  }
  base.drop_unused_scores();
  return base;
}

}  // namespace rulegen
