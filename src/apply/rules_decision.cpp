#include "rules_decision.hpp"

#include <algorithm>
#include <map>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/model/settle_decision.hpp"

namespace rulegen {

std::string class_acted_on(const RuleFile& rules) {
  if (!rules.decision.likeliest() || !rules.decision.class_name.empty()) return rules.decision.class_name;
  const StoredBase& member = rules.members.front();
  std::map<std::string, std::uint64_t> rows;
  if (rules.layout.classes.size() == 2) rows = {{rules.layout.classes[0], 0}, {rules.layout.classes[1], 0}};
  for (RuleIndex rule = 0; rule < member.figures.size(); ++rule)
    rows[class_of(member.base, rule)] += member.figures[rule].rows;
  rows.erase("");
  if (rows.size() != 2 || member.figures.empty()) return "";
  return std::ranges::min_element(rows, {}, [](const auto& entry) { return entry.second; })->first;
}

Decision decision_to_compare_by(const Decision& asked, const RuleFile& rules) {
  check_decision(asked);
  const RuleBase& base = rules.members.front().base;
  Decision decision = rules.decision;
  decision.number = base.gives_numbers();
  const bool on_number = is_on_number(decision);
  if (!asked.class_name.empty()) decision.class_name = asked.class_name;
  if (asked.automatic && asked.likeliest()) return decision;

  if (decision.number) throw InputError("the rules give a number, so no cut-off or bands apply to them");
  decision.automatic = false;
  if (decision.bands.empty() && asked.bands.empty()) {
    decision.threshold = asked.threshold;
  } else {
    // The bands keep their names, since those are what the rules give.
    decision.band_names = asked.band_names.empty() ? decision.outcomes({}) : asked.band_names;
    decision.bands = asked.threshold ? std::vector{*asked.threshold} : asked.bands;
    decision.threshold.reset();
    const auto is_band = [&](const std::string& name) { return match_class(name, decision.band_names).has_value(); };
    if (decision.band_names.size() != decision.bands.size() + 1 || !std::ranges::all_of(classes_of(base), is_band)) {
      throw InputError(
          "the rules give {}, which are not the outcomes of that decision; make new rules with `rulegen run`",
          printable(abridged(classes_of(base), 8)));
    }
  }
  if (decision.class_name.empty() && !on_number) decision.class_name = class_acted_on(rules);
  if (decision.threshold && decision.class_name.empty())
    throw InputError("decision.class must say whose probability decides");
  return decision;
}

}  // namespace rulegen
