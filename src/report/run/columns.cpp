#include <algorithm>
#include <map>

#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

/// "2, 5, otherwise": the rules that use any of these columns.
std::string users_text(const Reliance& on, const std::map<std::string, std::vector<RuleIndex>>& users,
                       const RuleBase& base) {
  std::vector<RuleIndex> rules;
  for (const std::string& column : on.columns) {
    if (const auto found = users.find(column); found != users.end())
      rules.insert(rules.end(), found->second.begin(), found->second.end());
  }
  std::ranges::sort(rules);
  rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
  std::vector<std::string> names;
  names.reserve(rules.size());
  for (const RuleIndex rule : rules)
    names.push_back(rule < base.rules.size() ? std::to_string(rule + 1) : default_word(base));
  return abridged(names, 12);
}

}  // namespace

Html columns_html(const RunResults& results) {
  constexpr std::size_t most_unused = 20;
  if (results.reliance.empty()) return {};
  const RuleBase& base = results.chosen().base;
  std::map<std::string, std::vector<RuleIndex>> users;
  for (ColumnUse& use : columns_of(base)) users[use.name] = std::move(use.rules);
  std::vector<Reliance> sorted = results.reliance;
  std::ranges::stable_sort(sorted, std::greater(), [](const Reliance& on) { return std::pair(on.network, on.rules); });

  const bool queried = sorted.front().network.has_value();
  HtmlRows rows;
  std::size_t unused = 0;
  for (const Reliance& on : sorted) {
    const std::string used_by = users_text(on, users, base);
    if (used_by.empty() && !on.overlooked && ++unused > most_unused) continue;
    const char* none = on.excluded ? "none: in rules.exclude" : "none";
    rows.push_back({html(on.overlooked ? "<b>{}</b>" : "{}", printable(on.name)),
                    on.network ? percent_text(*on.network) : "-", percent_text(on.rules),
                    used_by.empty() ? html(on.overlooked ? "<b>{}</b>" : "{}", none) : Html(used_by)});
  }
  Html part = html(
      "<p>How much each column is relied on: {}{}</p>{}",
      base.gives_numbers()
          ? "how far the number moves when the column is shuffled, as a share of the usual difference between two rows."
          : "the share of training rows whose outcome changes when the column is shuffled.",
      queried ? "" : " The " + results.model + " cannot be asked about new rows, so it may rely on any of them.",
      html_table({"Column", "By the " + results.model, "By the rules", "In rules"}, rows, "lrrl"));
  if (unused > most_unused) {
    part += html("<p class=note>metrics.json also has the {} that the rules do not use.</p>",
                 count_text(unused - most_unused, "other column"));
  }
  return part;
}

}  // namespace rulegen
