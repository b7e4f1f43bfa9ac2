#include "relevance.hpp"

#include <algorithm>

namespace rulegen {
namespace {

void declare_data_relevance(SettingTable& table, const Settings& settings) {
  table.no_effect({"data.test_fraction"}, "with data.test", [&] { return !settings.data.test.empty(); });
  table.no_effect({"sample.max_cuts"}, "when sample.cuts is mean",
                  [&] { return settings.sample.cuts == CutPlacement::mean; });
  table.no_effect({"sample.queries"}, "with data.answers", [&] { return !settings.data.answers.empty(); });
}

void declare_decision_relevance(SettingTable& table, const Settings& settings) {
  table.no_effect({"rules.min_agreement"}, "unless rules.standalone is true",
                  [&] { return !settings.limits.standalone; });
  table.no_effect({"decision.threshold"}, "with decision.bands", [&] { return !settings.decision.bands.empty(); });
}

void declare_training_relevance(SettingTable& table, const Settings& settings) {
  table.no_effect({"network.model", "network.inputs", "network.hidden", "network.activation", "network.loss",
                   "network.optimizer", "network.rate", "network.momentum", "network.batch", "network.weight_decay",
                   "network.sparsity", "network.averaging", "network.epochs", "network.stop",
                   "network.validation_fraction", "network.patience", "network.tolerance", "network.target_error"},
                  "with network.file or data.answers", [&] { return !settings.trains(); });

  const TrainingOptions& training = settings.training;
  table.no_effect({"network.loss", "network.optimizer", "network.momentum"}, "unless network.model is mlp",
                  [&] { return training.model != NetworkModel::mlp; });
  table.no_effect({"network.activation"}, "without hidden layers",
                  [&] { return training.model != NetworkModel::mlp || (training.hidden && training.hidden->empty()); });

  // What `auto` stands for depends on the table, so it counts as every stop that it may choose for this model.
  const auto without = [&training](const std::vector<StopReason>& reasons) {
    return [&training, reasons] {
      const StopReason usual = training.model == NetworkModel::mlp       ? StopReason::validation
                               : training.model == NetworkModel::sigmoid ? StopReason::plateau
                                                                         : StopReason::no_correction;
      const std::vector<StopReason> stops = training.stop.value_or(std::vector{usual});
      return std::ranges::find_first_of(stops, reasons) == stops.end();
    };
  };
  table.no_effect({"network.validation_fraction"}, "unless network.stop has validation",
                  without({StopReason::validation}));
  table.no_effect({"network.patience"}, "unless network.stop has plateau or validation",
                  without({StopReason::plateau, StopReason::validation}));
  table.no_effect({"network.tolerance"}, "unless network.stop has plateau, stable_weights or validation",
                  without({StopReason::plateau, StopReason::stable_weights, StopReason::validation}));
  table.no_effect({"network.target_error"}, "unless network.stop has target_error",
                  without({StopReason::target_error}));
}

void declare_search_relevance(SettingTable& table, const Settings& settings) {
  // With islands.variants the islands differ, and a key matters if it does on any of them.
  const auto on_all_islands = [&settings](bool (*holds)(const SearchOptions&)) {
    return [&settings, holds] {
      IslandOptions islands = settings.islands;
      if (islands.count == IslandOptions::automatic) islands.count = islands.variants.size() + 1;
      return std::ranges::all_of(options_per_island(islands, settings.search), holds);
    };
  };
  table.no_effect(
      {"search.elite"}, "unless search.survival is generational",
      on_all_islands([](const SearchOptions& search) { return search.survival != Survival::generational; }));
  table.no_effect({"search.genes"},
                  "unless search.start is truth_table, search.mutation is position or search.survival is generational",
                  on_all_islands([](const SearchOptions& search) {
                    return search.start != FirstPopulation::truth_table && search.mutation != Mutation::position &&
                           search.survival != Survival::generational;
                  }));
  table.no_effect({"search.comprehensibility"},
                  "on the rules unless search.survival is generational or search.selection is roulette",
                  on_all_islands([](const SearchOptions& search) {
                    return search.survival != Survival::generational && search.selection != Selection::roulette;
                  }));
  table.no_effect({"search.specialise"}, "when search.fitness is probe",
                  [&] { return settings.search.fitness == FitnessKind::probe; });
  table.no_effect({"search.crossover"}, "when search.crossover_rate is 0",
                  on_all_islands([](const SearchOptions& search) { return search.crossover_rate == 0; }));
}

void declare_island_relevance(SettingTable& table, const IslandOptions& islands) {
  table.no_effect({"islands.degree"}, "unless islands.topology is random_regular",
                  [&] { return islands.topology != Topology::random_regular; });
  table.no_effect({"islands.edges"}, "unless islands.topology is custom",
                  [&] { return islands.topology != Topology::custom; });
  table.no_effect({"islands.topology", "islands.interval", "islands.migrants", "islands.emigrants", "islands.replace"},
                  "with one island", [&] { return islands.count == 1; });
  table.no_effect({"islands.interval", "islands.migrants", "islands.emigrants", "islands.replace"},
                  "when islands.topology is none", [&] { return islands.topology == Topology::none; });
  table.no_effect({"islands.topology", "islands.degree", "islands.edges", "islands.interval", "islands.emigrants",
                   "islands.replace"},
                  "when islands.migrants is 0", [&] { return islands.migrants == 0; });
}

void declare_assembly_relevance(SettingTable& table, const AssemblyOptions& assembly) {
  table.no_effect({"rules.maxaccuracy", "rules.prem"}, "unless rules.selection is paper",
                  [&] { return assembly.selection != RuleSelection::paper; });
  table.no_effect({"rules.tolerance", "rules.max_recommended"},
                  "with rules.min_fidelity, or when rules.selection is paper",
                  [&] { return assembly.min_fidelity > 0 || assembly.selection == RuleSelection::paper; });
}

}  // namespace

void declare_relevance(SettingTable& table, const Settings& settings) {
  table.common({"seed", "data.file", "data.target", "data.test", "data.group", "data.ignore", "network.file",
                "decision.threshold", "search.generations", "rules.standalone", "rules.scores",
                "rules.max_total_premises", "rules.max_recommended", "rules.min_fidelity", "rules.exclude", "run.out"});
  declare_data_relevance(table, settings);
  declare_decision_relevance(table, settings);
  declare_training_relevance(table, settings);
  declare_search_relevance(table, settings);
  declare_island_relevance(table, settings.islands);
  declare_assembly_relevance(table, settings.assembly);
}

}  // namespace rulegen
