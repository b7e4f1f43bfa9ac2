#include "fit.hpp"

#include <set>
#include <thread>

#include "call.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/stopwatch.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/make_dataset.hpp"
#include "rulegen/islands/history_csv.hpp"
#include "rulegen/pipeline/prepared.hpp"
#include "rulegen/pipeline/stages.hpp"

namespace rulegen::python {
namespace {

/// A model in Python may tell any two spellings apart, so each column keeps the very categories that it came with.
ColumnChooser own_categories(const Frame& frame) {
  if (std::ranges::all_of(frame.columns, &ColumnView::numeric)) return {};
  return [&frame](const Table& features) {
    std::vector<WantedColumn> wanted;
    for (const ColumnView& view : frame.columns) {
      if (view.numeric() || features.find(view.name) == nullptr) continue;
      std::set<std::string> categories;
      for (const std::string& text : view.categories) categories.emplace(trimmed(text));
      categories.erase("");
      wanted.push_back({view.name, ColumnKind::categorical, {categories.begin(), categories.end()}});
    }
    return wanted;
  };
}

void check_for_python_model(const Settings& settings) {
  const auto refuse = [](bool given, std::string_view key, std::string_view why) {
    if (given) throw InputError("{} does not go with a model in Python: {}", key, why);
  };
  refuse(!settings.trains(), "network.file or data.answers", "each gives a model to explain");
  refuse(settings.search.fitness == FitnessKind::probe, "search.fitness: probe", "it needs rulegen's own network");
  refuse(!settings.data.missing.empty(), "data.missing",
         "the model would be shown other cells than it knows; make those cells NaN in X");
}

Inputs inputs_for(const FitRequest& request) {
  const Settings& settings = request.settings;
  if (!settings.data.test.empty())
    throw InputError("data.test names a file; give the test rows to evaluate(), with data.test_fraction 0");
  const auto make = [&](const DataOptions& options, const auto&... reading) {
    return make_dataset(request.frame.table(), options, reading...);
  };
  if (!request.model) return inputs_from(make, settings);
  check_for_python_model(settings);
  DataOptions options = settings.imported.applied_to(settings.data);
  if (request.model->has_probabilities()) options.output = NetworkOutput::classes;
  Dataset all = make(
      options, [](const Table&) { return false; }, Layout(), own_categories(request.frame));
  say_read(all);
  return inputs_of(std::move(all), std::nullopt, request.model, settings);
}

Subject subject_for(const FitRequest& request) {
  Inputs inputs = inputs_for(request);
  double share = 0;
  const TrainingObserver observer{[&](const TrainingState&) { return request.watcher("training", share); },
                                  [&](const LearningCurve& curve, std::size_t most) {
                                    share = static_cast<double>(curve.epochs.size()) / static_cast<double>(most);
                                  }};
  std::optional<TrainedNetwork> trained = inputs.model ? std::nullopt : train_on(inputs, request.settings, observer);
  request.watcher("asking the model", 0);
  Subject subject = answer_rows(std::move(inputs), std::move(trained), request.settings);
  if (subject.decision.number == request.numbers) return subject;
  if (request.numbers) throw InputError("these rules would give classes; use RuleClassifier");
  throw InputError("the model gives a number; use RuleRegressor, or make classes of it with decision.bands");
}

std::map<std::string, std::string> result_files(const Subject& subject, const RunResults& results,
                                                const SearchResult& search, Settings settings) {
  settings.data.file.clear();
  std::map<std::string, std::string> files{
      {"rules.txt", rules_text(results)},    {"rules.json", rules_json(results)},
      {"front.json", front_json(results)},   {"metrics.json", metrics_json(results)},
      {"report.html", report_html(results)}, {"history.csv", history_csv(search.history)},
      {"config.yaml", config_yaml(settings)}};
  if (auto onnx = subject.model->onnx()) files["network.onnx"] = std::move(*onnx);
  if (subject.trained) files["learning_curve.csv"] = subject.trained->curve.csv();
  return files;
}

}  // namespace

Fitted fit(FitRequest request) {
  const Stopwatch watch;
  Settings& settings = request.settings;
  const Call call(settings.job.threads);
  settings.data.file = Frame::source;
  check_settings(settings);
  Fitted fitted;
  for (const auto& [key, sentence] : ignored_settings(settings)) fitted.ignored.push_back(sentence);
  if (!request.only_prepare && settings.islands.count == IslandOptions::automatic) {
    settings.islands.count = call.threads();
    check_settings(settings);
  }

  Subject subject = subject_for(request);
  fitted.model_classes = subject.model->classes();
  Samples samples = sample_subject(subject, settings, [&, caller = std::this_thread::get_id()] {
    if (std::this_thread::get_id() == caller) request.watcher("asking the model", 0);
  });
  if (request.only_prepare) {
    fitted.files = prepared_files(std::move(subject), std::move(samples), settings);
  } else {
    const Problem problem = problem_of(search_input(subject, samples, settings), settings);
    bool go_on = request.watcher("searching", 0);
    const double limit = settings.job.time_limit;
    const Supervision supervision{.should_stop = [&] { return !go_on || (limit > 0 && watch.seconds() >= limit); },
                                  .on_progress =
                                      [&](std::uint64_t generation, std::uint64_t budget) {
                                        go_on = request.watcher(
                                            "searching", static_cast<double>(generation) / static_cast<double>(budget));
                                      }};
    LocalTransport alone;
    const SearchResult search = search_rules(alone, problem, settings, supervision);
    request.watcher("simplifying", 1);
    fitted.files = result_files(subject, assemble_rules(subject, samples, problem, search, settings), search, settings);
  }
  fitted.log = call.log();
  return fitted;
}

}  // namespace rulegen::python
