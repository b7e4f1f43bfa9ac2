#include "rulegen/extraction/settings.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/model/settle_decision.hpp"

namespace rulegen {
namespace {

void check_model_source(const StageSettings& settings) {
  if (!settings.imported.file.empty() && !settings.data.answers.empty()) {
    throw InputError("network.file and data.answers each give a model to explain; keep one");
  }
  if (settings.imported.file.empty() && !settings.imported.classes.empty()) {
    throw InputError("network.classes names the outputs of an ONNX file; give that file with --network");
  }
}

void check_probe(const StageSettings& settings) {
  const auto require = [](bool met, std::string_view what) {
    if (!met) throw InputError("search.fitness: probe passes each rule through the network, and needs {}", what);
  };
  require(settings.trains(), "a network that rulegen trains, not network.file or data.answers");
  require(settings.training.inputs == NetworkInputs::attributes, "network.inputs: attributes");
  require(settings.sample.cuts == CutPlacement::mean, "sample.cuts: mean");
  require(settings.assembly.selection == RuleSelection::paper, "rules.selection: paper");
  require(settings.decision.likeliest(), "the likeliest class as the decision");
  require(settings.limits.exclude.empty(), "every input of the network; use data.ignore in place of rules.exclude");
}

/// The paper's operators and its selection know only ordered premises on columns.
void check_forms(const StageSettings& settings) {
  IslandOptions islands = settings.islands;
  islands.count = std::max<std::size_t>(1, islands.variants.size());
  const bool as_in_paper =
      settings.assembly.selection == RuleSelection::paper || settings.sample.cuts == CutPlacement::mean ||
      std::ranges::any_of(options_per_island(islands, settings.search), &SearchOptions::has_paper_operator);
  const auto refuse = [](bool together, std::string_view one, std::string_view other) {
    if (together) throw InputError("{} does not go with {}", one, other);
  };
  constexpr std::string_view paper =
      "the paper's method (sample.cuts: mean, rules.selection: paper, or search.fitness, start, crossover or mutation "
      "as in the paper)";
  const RuleLimits& limits = settings.limits;
  const bool numbers = settings.decision.number;
  refuse(limits.uses_scores(false) && as_in_paper, "rules.scores", paper);
  refuse(limits.standalone && as_in_paper, "rules.standalone", paper);
  refuse(limits.standalone && settings.assembly.min_fidelity > 0, "rules.standalone",
         "rules.min_fidelity; rules.min_agreement is its counterpart");
  refuse(limits.standalone && settings.sample.balance_classes, "rules.standalone",
         "sample.balance_classes, since rules.min_agreement counts rows as they are");
  refuse(numbers && as_in_paper, "a model that gives a number", paper);
  refuse(numbers && limits.standalone, "rules.standalone", "a number; decision.bands makes classes of it");
  refuse(numbers && limits.grouped, "rules.grouped", "a number; decision.bands makes classes of it");
  refuse(numbers && settings.sample.balance_classes, "sample.balance_classes",
         "a number; decision.bands makes classes of it");
}

}  // namespace

void StageSettings::declare(SettingTable& table) {
  table.number("seed", seed, 1, {0, 0x1p53 - 1},
               "Starts every random choice. Equal seeds give equal rules, whatever the ranks and threads.");
  data.declare(table);
  imported.declare(table);
  training.declare(table);
  decision.declare(table);
  sample.declare(table);
  search.declare(table);
  islands.declare(table);
  limits.declare(table);
  assembly.declare(table);
}

void check_combination(const StageSettings& settings) {
  check_model_source(settings);
  check_decision(settings.decision);
  if (settings.search.fitness == FitnessKind::probe) check_probe(settings);
  if (settings.islands.variants.empty()) settings.search.check();
  if (settings.islands.count == IslandOptions::automatic) {
    options_per_island(settings.islands, settings.search);  // Checks the variants. The links must wait for the count.
  } else {
    check_islands(settings.islands, settings.search);
  }
  check_forms(settings);
}

}  // namespace rulegen
