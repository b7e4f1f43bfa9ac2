#include "root_run.hpp"

#include <algorithm>

#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/run/history_csv.hpp"
#include "saved_training.hpp"
#include "texts.hpp"

namespace rulegen {
namespace {

constexpr std::size_t max_text_bytes = 1 << 30;

struct StopAsked {};

Settings checked_settings(const Job& job, const RunRequest& request, Goal goal) {
  Settings settings = load_settings(request.settings);
  check_settings(settings);
  if (goal == Goal::network && !settings.data.answers.empty()) {
    throw InputError("data.answers stands in for the network, so there is none to train; use `rulegen run`");
  }
  job.apply(settings.job);
  return settings;
}

/// All that can be refused is, before the folder's old results go.
Inputs checked_inputs(const Settings& settings, Goal goal) {
  Inputs inputs = read_inputs(settings);
  const std::size_t classes = inputs.imported ? inputs.imported->classes().size() : inputs.train.classes.size();
  if (goal == Goal::rules) check_sample(inputs.train.features, classes, settings.sample, settings.limits.exclude);
  return inputs;
}

/// The folder's config.yaml, when the user gave it as settings and it is not just as a run wrote it.
std::optional<std::string> users_own_config(const Settings& settings, const SettingSources& sources) {
  const std::filesystem::path path = settings.out_folder() / output_file::config;
  if (std::ranges::none_of(sources.files, [&](const std::string& file) { return same_file(file, path); }))
    return std::nullopt;
  std::string text = read_file(path, max_text_bytes);
  return text == config_yaml(load_settings({.files = {path}})) ? std::nullopt : std::optional(std::move(text));
}

void refuse_edited_rules(RunFolder& folder) {
  const std::filesystem::path path = folder.path() / output_file::rules;
  const auto written = folder.load<std::uint32_t>(checkpoint_part::written_rules);
  if (!written || !std::filesystem::exists(path) || checksum(read_file(path, max_text_bytes)) == written) return;
  throw InputError("{} was edited, and new results would replace it. Rename or delete it, then run the same command",
                   path.string());
}

void say_if_ranks_idle(int ranks, std::size_t islands) {
  if (static_cast<std::size_t>(ranks) <= islands) return;
  say("This job has more ranks ({}) than islands ({}), so {} will idle; raise islands.count, or set it to auto", ranks,
      islands, count_text(ranks - islands, "rank"));
}

}  // namespace

RootRun::RootRun(const Job& job, const RunRequest& request, Goal goal)
    : settings_(checked_settings(job, request, goal)),
      ending_(ending_of(settings_)),
      own_config_(users_own_config(settings_, request.settings)),
      inputs_(checked_inputs(settings_, goal)),
      folder_(settings_, inputs_.checksums, goal, request.overwrite, job.cpus) {
  if (goal == Goal::rules) say_if_ranks_idle(job.transport.ranks(), settings_.islands.count);
  lap("reading");
}

std::optional<std::string> RootRun::finished_results() {
  const auto missing = [&](std::string_view name) {
    if (name == output_file::network && !settings_.data.answers.empty()) return false;
    if (name == output_file::learning_curve && !settings_.trains()) return false;
    return !std::filesystem::exists(folder_.path() / name);
  };
  const auto finished = folder_.load<KeyValues>(checkpoint_part::finished);
  if (!finished) return std::nullopt;
  if (finished != ending_ || std::ranges::any_of(output_file::all, missing)) {
    refuse_edited_rules(folder_);
    return std::nullopt;
  }
  say("This run has already finished in {}. A larger budget (search.generations, and search.work if set) continues it",
      folder_.path().string());
  return read_file(folder_.path() / output_file::rules_text, max_text_bytes);
}

bool RootRun::obtain_network() {
  std::optional<TrainedNetwork> trained = folder_.load<TrainedNetwork>(checkpoint_part::network);
  if (trained) {
    say("Network from the checkpoint: {}", trained->description);
  } else if (settings_.trains()) {
    trained = train_with_checkpoints(inputs_, settings_, folder_);
    if (!trained) return stop_early("training");
    say("Network: {}", trained->description);
  }
  subject_ = answer_rows(std::move(inputs_), std::move(trained), settings_);
  lap("network");
  return true;
}

void RootRun::save_network() {
  if (!subject_.trained || folder_.had(checkpoint_part::network)) return;
  folder_.save(checkpoint_part::network, *subject_.trained);
}

bool RootRun::query_network() {
  if (auto saved = folder_.load<AllAnswers>(checkpoint_part::answers)) {
    samples_ = std::move(saved->samples);
    subject_.train.answers.classes = std::move(saved->train);
    if (subject_.test) subject_.test->answers.classes = std::move(saved->test);
    return true;
  }
  check_explainable(subject_, settings_);
  save_network();
  try {
    samples_ = sample_subject(subject_, settings_, [] {
      if (should_stop()) throw StopAsked();
    });
  } catch (const StopAsked&) {
    return stop_early("the queries, which must fit into one start");
  } catch (const InputError&) {
    // The mended command can then start from this network.
    folder_.save(checkpoint_part::identity, identity_of(settings_, subject_.checksums, Goal::network));
    throw;
  }
  folder_.save(checkpoint_part::answers,
               AllAnswers{samples_, subject_.train.answers.classes,
                          subject_.test ? subject_.test->answers.classes : std::vector<ClassId>()});
  return true;
}

SearchInput RootRun::prepare_search() {
  if (folder_.had(checkpoint_part::finished)) folder_.drop(checkpoint_part::finished);
  lap("sampling");
  return search_input(subject_, samples_, settings_);
}

RunResults RootRun::assemble(const Problem& problem, const SearchResult& search) {
  lap("search");
  if (search.past_budget) {  // So that config.yaml still gives these results.
    settings_.islands.generations = search.generations;
    settings_.islands.work = 0;
  }
  RunResults results = assemble_rules(subject_, samples_, problem, search, settings_);
  lap("assembly");
  for (const auto& [stage, seconds] : seconds_) results.measurements.emplace_back("seconds." + stage, seconds);
  return results;
}

bool RootRun::stop_early(std::string_view stage) {
  checkpoint().flush();
  write_outputs(folder_.path(), std::array{config_file()});
  say("Stopped by {} during {}. There are no rules yet. Run the same command to go on", stop_reason(), stage);
  return false;
}

OutputFile RootRun::config_file() const {
  return {output_file::config, [this] {
            if (own_config_) return *own_config_;
            // So that the file reruns the run elsewhere, and does not point a copy of it at this folder.
            Settings unplaced = settings_;
            unplaced.out.clear();
            return config_yaml(unplaced);
          }};
}

std::vector<OutputFile> RootRun::network_files() const {
  if (subject_.trained) {
    return {{output_file::network, [this] { return subject_.network->bytes(); }},
            {output_file::learning_curve, [this] { return subject_.trained->curve.csv(); }}};
  }
  if (!subject_.network || same_file(folder_.path() / output_file::network, settings_.imported.file)) return {};
  return {{output_file::network, [this] { return subject_.network->bytes(); }}};
}

std::string RootRun::write_network() {
  std::vector<OutputFile> files = network_files();
  if (!folder_.had(checkpoint_part::answers)) {  // Else these two describe a whole run.
    files.push_back(config_file());
    files.push_back({output_file::metrics, [this] { return network_metrics_json(subject_); }});
  }
  save_network();
  folder_.drop(checkpoint_part::training);
  write_outputs(folder_.path(), files);
  say("The network is in {}", (folder_.path() / output_file::network).string());
  return network_text(subject_);
}

std::string RootRun::write_results(const RunResults& results, const SearchResult& search) {
  std::string text = rules_text(results);
  if (settings_.show_genes) text += genes_text(samples_.fit, results.chosen().base);
  std::string rules = rules_json(results);
  std::vector<OutputFile> files = network_files();
  files.insert(files.end(), {config_file(),
                             {output_file::rules_text, [&] { return text; }},
                             {output_file::rules, [&] { return rules; }},
                             {output_file::front, [&] { return front_json(results); }},
                             {output_file::metrics, [&] { return metrics_json(results); }},
                             {output_file::history, [&] { return history_csv(search.history); }},
                             {output_file::report, [&] { return report_html(results); }}});
  write_outputs(folder_.path(), files);
  folder_.drop(checkpoint_part::training);
  if (search.finished) {
    folder_.save(checkpoint_part::written_rules, checksum(rules));
    folder_.save(checkpoint_part::finished, ending_);
  }
  checkpoint().flush();
  lap("files");
  say_ending(search);
  return text;
}

void RootRun::say_ending(const SearchResult& search) const {
  std::vector<std::string> times;
  times.reserve(seconds_.size());
  for (const auto& [stage, seconds] : seconds_) times.push_back(fmt::format("{} {:.2f} s", stage, seconds));
  say("Time: {}", joined(times));
  const std::string folder = folder_.path().string();
  if (search.finished) return say("The results are in {}; open report.html there", folder);
  say("Stopped by {} at generation {}. The best rules so far are in {}. Run the same command to go on",
      stop_reason().empty() ? "another rank" : stop_reason(), search.generations, folder);
}

}  // namespace rulegen
