#include "describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rulegen/core/version.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

std::string without_folder(const std::string& path) { return std::filesystem::path(path).filename(); }

Curve loss_curve(const char* name, const LearningCurve& learning, double Epoch::*loss) {
  Curve curve{name};
  for (const Epoch& epoch : learning.epochs) {
    curve.y.push_back(epoch.*loss);
    curve.x.push_back(static_cast<double>(curve.y.size()));
  }
  return curve;
}

std::vector<Curve> fitness_curves(std::span<const IslandRecord> history, std::size_t islands) {
  std::vector<Curve> curves(islands);
  for (std::size_t island = 0; island < islands; ++island) curves[island].name = fmt::format("Island {}", island);
  for (const IslandRecord& record : history) {
    curves[record.island].x.push_back(static_cast<double>(record.status.counts.generation));
    curves[record.island].y.push_back(record.status.best_fitness);
  }
  return curves;
}

IslandCounts total_counts(const SearchResult& search) {
  IslandCounts total;
  for (const IslandRecord& record : search.history) {
    if (record.status.counts.generation != search.generations) continue;
    total.work += record.status.counts.work;
    total.evaluations += record.status.counts.evaluations;
  }
  return total;
}

void describe_ranks(RunResults& results, std::span<const RankReport> ranks) {
  double waiting = 0;
  double saving = 0;
  double messages = 0;
  double bytes = 0;
  for (const RankReport& rank : ranks) {
    waiting = std::max(waiting, rank.waiting_share());
    saving = std::max(saving, rank.checkpoint_seconds);
    messages += static_cast<double>(rank.messages);
    bytes += static_cast<double>(rank.message_bytes);
  }
  results.measurements.emplace_back("ranks", ranks.size());
  results.measurements.emplace_back("waiting_share", waiting);
  results.measurements.emplace_back("checkpoint_seconds", saving);
  results.measurements.emplace_back("messages", messages);
  results.measurements.emplace_back("message_bytes", bytes);
}

}  // namespace

void describe_inputs(RunResults& results, const Subject& subject, const StageSettings& settings) {
  results.data_name = without_folder(settings.data.file);
  results.layout = subject.layout;
  results.warnings.insert(results.warnings.end(), subject.warnings.begin(), subject.warnings.end());
  results.model = subject.model->noun();
  results.decision = subject.decision;
  results.class_of_interest = subject.class_of_interest;
  std::set<std::string> used;
  for (const ScoredBase& member : results.front) {
    for (ColumnUse& use : columns_of(member.base)) used.insert(std::move(use.name));
  }
  for (const Column& column : subject.train.table.columns) {
    if (used.contains(column.name)) results.seen.push_back(seen_cells(column));
    if (!column.left_out.empty()) results.left_out.emplace_back(column.name, column.left_out);
  }
  results.provenance = {{"Version", fmt::format("rulegen {}", version())}, {"Seed", std::to_string(settings.seed)}};
  const auto add_file = [&](const char* role, const std::string& path, std::optional<std::uint32_t> sum) {
    if (sum) results.provenance.emplace_back(role, fmt::format("{}, checksum {:08x}", without_folder(path), *sum));
  };
  add_file("Table", settings.data.file, subject.checksums.data);
  add_file("Test table", settings.data.test, subject.checksums.test);
  add_file("Network", settings.imported.file, subject.checksums.network);
}

void describe_network(RunResults& results, const Subject& subject) {
  if (!subject.trained) {
    results.network = {subject.model->origin()};
    return;
  }
  const LearningCurve& learning = subject.trained->curve;
  results.network = {{"Trained", subject.trained->description}, {"Stopped because", learning.stop_text()}};
  results.learning = {loss_curve("Training rows", learning, &Epoch::loss)};
  if (learning.validated) results.learning.push_back(loss_curve("Validation rows", learning, &Epoch::validation_loss));
  results.measurements.emplace_back("epochs", learning.epochs.size());
}

void describe_search(RunResults& results, const Sample& fit, const SearchResult& search,
                     const StageSettings& settings) {
  IslandOptions islands = settings.islands;
  const IslandCounts total = total_counts(search);
  results.unfinished = !search.finished;
  results.resumed_from_generation = search.resumed_from_generation;
  results.search = {{"Islands", count_text(settings.islands.count)},
                    {"Topology", table_of(islands).find("islands.topology").get()[0]},
                    {"Generations", count_text(search.generations)},
                    {"Rule bases evaluated", count_text(total.evaluations)},
                    {"Training rows sampled", count_text(fit.real_rows)},
                    {"Queries fitted", count_text(fit.rows() - fit.real_rows)}};
  results.fitness = fitness_curves(search.history, settings.islands.count);
  results.measurements.emplace_back("islands", settings.islands.count);
  results.measurements.emplace_back("generations", search.generations);
  results.measurements.emplace_back("work", total.work);
  results.measurements.emplace_back("evaluations", total.evaluations);
  describe_ranks(results, search.ranks);
}

}  // namespace rulegen
