#include "running/runner.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "output/tables.hpp"
#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/failure.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/run/early_checks.hpp"
#include "rulegen/run/first_release.hpp"
#include "running/dataset_runs.hpp"

namespace rulegen {
namespace {

/// Saves each run and logs one line for it. Meanwhile the searches' own lines, from many threads, go nowhere.
class RunRecorder {
 public:
  RunRecorder(const Study& study, const StudyFolder& folder, std::size_t total)
      : study_(study), folder_(folder), total_(total), sink_(set_log_sink({})) {}
  RunRecorder(const RunRecorder&) = delete;
  RunRecorder& operator=(const RunRecorder&) = delete;
  ~RunRecorder() { set_log_sink(sink_); }

  void save(const StudyRun& run, const RunRecord& record) {
    if (record.status == RunRecord::Status::missing) return;
    folder_.save(run, record);
    const std::string outcome =
        record.done() ? "front quality " + quality_text(record.measures.front_quality, record.conditions.quality)
                      : "failed: " + record.error;
    const std::lock_guard lock(logging_);
    if (!sink_) return;
    sink_(fmt::format("Run {} ({} of {} here): {}, {}, seed {}: {}", run.number, ++saved_, total_,
                      study_.datasets[run.dataset].name, study_.configurations[run.configuration].name, run.seed,
                      outcome));
  }

 private:
  const Study& study_;
  const StudyFolder& folder_;
  std::size_t total_;
  std::size_t saved_ = 0;
  LogSink sink_;
  std::mutex logging_;
};

RunRecord failure_of(const std::exception& error) { return {RunRecord::Status::failed, failure_text(error)}; }

template <class Step>
auto naming_dataset(const StudyDataset& dataset, Step step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError("{}: dataset '{}': {}", dataset.place, dataset.name, error.what());
  }
}

/// Runs that need the same samples and bit columns.
void run_alike(const Study& study, std::span<const StudyRun> runs, DatasetRuns& shared, RunRecorder& recorder) {
  try {
    shared.prepare(study.settings(runs[0].dataset, runs[0].configuration));
  } catch (const std::exception& error) {
    for (const StudyRun& run : runs) recorder.save(run, failure_of(error));
    return;
  }
  parallel_for(runs.size(), [&](std::size_t index) {
    if (should_stop()) return;
    const StudyRun& run = runs[index];
    RunRecord record;
    try {
      record = shared.run(study.settings(run.dataset, run.configuration), run.seed);
    } catch (const std::exception& error) {
      record = failure_of(error);
    }
    recorder.save(run, record);
  });
}

void run_on_dataset(const Study& study, const Subject& subject, std::span<const StudyRun> runs, RunRecorder& recorder) {
  std::map<DatasetRuns::SharingKey, std::vector<StudyRun>> groups;
  for (const StudyRun& run : runs) {
    groups[DatasetRuns::sharing_key(study.settings(run.dataset, run.configuration))].push_back(run);
  }
  const StudyDataset& dataset = study.datasets[runs[0].dataset];
  DatasetRuns shared = naming_dataset(dataset, [&] { return DatasetRuns(subject, dataset.settings); });
  for (const auto& [key, alike] : groups) {
    if (!should_stop()) run_alike(study, alike, shared, recorder);
  }
}

/// Without a network of its own, a study has kept nothing of its inputs but the premises that its runs found.
ReadingTraces traces_of_runs(const Study& study, const StudyFolder& folder, std::size_t dataset) {
  std::set<std::string> premises;
  for (std::size_t number = study.first_run(dataset, 0); number < study.first_run(dataset + 1, 0); ++number) {
    const RunRecord run = folder.load(study.run(number));
    if (run.conditions.from_first_release) premises.insert(run.premises.begin(), run.premises.end());
  }
  const auto tested = [premises](const Column& column, std::initializer_list<const char*> signs) {
    return std::ranges::any_of(premises, [&](const std::string& text) {
      return std::ranges::any_of(signs, [&](const char* sign) {
        return text.starts_with(column.name + sign) || text.starts_with("(" + column.name + sign);
      });
    });
  };
  return {[tested](const Column& column) {
            return tested(column, {" = ", " != ", " in {", " not in {", " < ", " >= "}) ? std::optional(true)
                                                                                        : std::nullopt;
          },
          [tested](const Inputs& inputs) {
            return std::ranges::all_of(inputs.train.features.columns, [&](const Column& column) {
              return column.numeric() || !tested(column, {" < ", " >= "});
            });
          }};
}

/// The dataset's settings, with the split and the reading that the work in the folder has.
Settings reading_settings(const Study& study, const StudyFolder& folder, std::size_t dataset) {
  const Settings& given = study.datasets[dataset].settings;
  if (!folder.begun_by_first_release(dataset)) return given;
  const auto network = given.trains() ? folder.network(dataset, [] { return std::nullopt; }) : std::nullopt;
  ReadingTraces traces = network ? traces_of(*network) : traces_of_runs(study, folder, dataset);
  traces.complete = network.has_value();
  traces.has_outcomes = true;
  const std::optional<Settings> restored = with_first_reading(given, traces);
  if (!restored) {
    throw InputError(
        "release 0.1.0 began this study, and no setting reads the table as that did. --summary gives the runs that are "
        "done; for the others, start afresh with another --out");
  }
  say_first_reading(fmt::format("the runs on '{}'", study.datasets[dataset].name), given, *restored);
  return *restored;
}

}  // namespace

std::optional<TrainedNetwork> Runner::network_of(std::size_t dataset, const Inputs& inputs) const {
  try {
    return folder_.network(dataset, [&] {
      say("Training the network of '{}'", study_.datasets[dataset].name);
      return train_on(inputs, study_.datasets[dataset].settings, {[](const TrainingState&) { return !should_stop(); }});
    });
  } catch (const InputError&) {
    if (should_stop()) return std::nullopt;  // While it waited for another process to train.
    throw;
  }
}

bool Runner::open(std::size_t dataset) {
  if (should_stop()) return false;
  if (opened_ == dataset) return true;
  opened_.reset();
  subject_ = {};
  return naming_dataset(study_.datasets[dataset], [&] {
    const Settings settings = reading_settings(study_, folder_, dataset);
    Inputs inputs = read_inputs(settings);
    if (!inputs.test) throw InputError("the table is too small to hold rows out, and a study ranks on those");
    check_before_training(inputs, settings);
    std::optional<TrainedNetwork> trained = settings.trains() ? network_of(dataset, inputs) : std::nullopt;
    if (settings.trains() && !trained) return false;
    subject_ = answer_rows(std::move(inputs), std::move(trained), settings);
    check_explainable(subject_, settings);
    opened_ = dataset;
    return true;
  });
}

void Runner::run(std::span<const StudyRun> runs) {
  RunRecorder recorder(study_, folder_, runs.size());
  while (!runs.empty() && open(runs[0].dataset)) {
    const std::size_t dataset = runs[0].dataset;
    const auto count = static_cast<std::size_t>(std::ranges::count(runs, dataset, &StudyRun::dataset));
    run_on_dataset(study_, subject_, runs.first(count), recorder);
    runs = runs.subspan(count);
  }
}

}  // namespace rulegen
