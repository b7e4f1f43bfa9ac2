#include "rulegen/assembly/options.hpp"

namespace rulegen {

void AssemblyOptions::declare(SettingTable& table) {
  table.choice("rules.selection", selection, RuleSelection::front, {"front", "paper"},
               "How the rule base is chosen: from the front of size against fidelity, or class by class as in the "
               "paper.");
  table.number("rules.tolerance", tolerance, 0.02, {0, 1},
               "The validation fidelity to give up for a smaller rule base. It shrinks as the best nears 100%: 0.02 "
               "allows 1.8 points at 70% and 0.28 at 99.5%, or more on a table too small to show such a gain.");
  table.number("rules.max_recommended", max_recommended, 0, {0, 2048},
               "The most premises in the recommended rule base. 0 means 24, or more when there are many classes.");
  table.number("rules.min_fidelity", min_fidelity, 0, {0, 1},
               "Above 0, recommend the smallest rule base with this validation fidelity, whatever its size.");
  table.number("rules.maxaccuracy", maxaccuracy, 0.95, {0, 1},
               "With the paper's selection, the share of each class's rows that its rules must cover.");
  table.number("rules.prem", prem, 4, {2, 2048},
               "With the paper's selection, each rule must have fewer premises than this.");
  table.number("rules.simplify_steps", simplify_steps, 50'000'000, {0, 1e12},
               "The simplifier's budget for the whole front, in steps of about a nanosecond.");
}

}  // namespace rulegen
