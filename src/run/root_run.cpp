#include "root_run.hpp"

#include <algorithm>

#include "memory_uses.hpp"
#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/islands/history_csv.hpp"
#include "rulegen/run/early_checks.hpp"
#include "saved_training.hpp"
#include "texts.hpp"
#include "upgrade.hpp"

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
  if (goal == Goal::network && settings.prepared())
    throw InputError("{}: a model has answered these rows, so there is none to train; use `rulegen run`",
                     settings.data.file);
  for (const auto& [key, sentence] : ignored_settings(settings)) log_line(sentence);
  job.apply(settings.job);
  note_memory_use(memory_use::reading);
  return with_implied_settings(settings, goal, request.overwrite);
}

/// What can be refused from the inputs alone is refused here, before any training.
Inputs checked_inputs(const Settings& settings, Goal goal) {
  Inputs inputs = read_inputs(settings);
  if (goal == Goal::rules) {
    check_before_training(inputs, settings);
  } else {
    foreseen_decision(inputs, settings);
  }
  return inputs;
}

void say_if_target_missed(const RunOutcome& outcome) {
  if (outcome.exit_code != exit_target_missed) return;
  say("rules.min_fidelity was not reached, so the exit code is {}. The results hold the most faithful rules found",
      exit_target_missed);
}

void say_if_ranks_idle(int ranks, std::size_t islands) {
  if (static_cast<std::size_t>(ranks) <= islands) return;
  say("This job has more ranks ({}) than islands ({}), so {} will idle; raise islands.count, or set it to auto", ranks,
      islands, count_text(ranks - islands, "rank"));
}

}  // namespace

RootRun::RootRun(const Job& job, const RunRequest& request, Goal goal)
    : goal_(goal),
      settings_(checked_settings(job, request, goal)),
      ending_(ending_of(settings_)),
      inputs_(checked_inputs(settings_, goal)),
      folder_(settings_, inputs_.checksums, goal, request, job.cpus) {
  if (goal == Goal::rules) say_if_ranks_idle(job.transport.ranks(), settings_.islands.count);
  lap("reading");
}

std::optional<RunOutcome> RootRun::finished_outcome() {
  const auto missing = [&](std::string_view name) {
    if (name == output_file::network && (!settings_.data.answers.empty() || settings_.prepared())) return false;
    if (name == output_file::learning_curve && !settings_.trains()) return false;
    return !std::filesystem::exists(folder_.path() / name);
  };
  const auto finished = checkpoint().load<KeyValues>(checkpoint_part::finished);
  if (!finished || !same_ending(*finished, ending_) || std::ranges::any_of(output_file::all, missing)) {
    return std::nullopt;
  }
  say("This run has already finished in {}. A larger budget (search.generations, and search.work if set) continues it",
      folder_.path().string());
  RunOutcome outcome{0, read_file(folder_.path() / output_file::rules_text, max_text_bytes)};
  if (settings_.assembly.min_fidelity > 0) {
    // Release 0.1.0 stored no code, but its rules.txt has this warning.
    const bool warned = outcome.text.find("No rule base reaches") != std::string::npos;
    outcome.exit_code = static_cast<int>(
        checkpoint().load<std::uint32_t>(checkpoint_part::exit_code).value_or(warned ? exit_target_missed : 0));
  }
  say_if_target_missed(outcome);
  return outcome;
}

bool RootRun::obtain_network() {
  note_memory_use(memory_use::network);
  std::optional<TrainedNetwork> trained = checkpoint().load<TrainedNetwork>(checkpoint_part::network);
  if (trained) {
    say("Network from the checkpoint: {}", trained->description);
  } else if (settings_.trains()) {
    trained = train_with_checkpoints(inputs_, settings_, checkpoint());
    if (!trained) return stop_early("training");
    say("Network: {}", trained->description);
  }
  // `rulegen train` may have another decision than the run in its folder.
  if (auto saved = goal_ == Goal::rules ? checkpoint().load<AllAnswers>(checkpoint_part::answers) : std::nullopt) {
    restore_subject(std::move(trained), std::move(*saved));
  } else {
    subject_ = answer_rows(std::move(inputs_), std::move(trained), settings_);
  }
  lap("network");
  return true;
}

void RootRun::restore_subject(std::optional<TrainedNetwork> trained, AllAnswers saved) {
  StageSettings settled = settings_;
  settled.decision.automatic = false;
  if (!saved.class_name.empty()) settled.decision.class_name = saved.class_name;
  if (saved.automatic_threshold > 0) settled.decision.threshold = saved.automatic_threshold;
  subject_ = answer_rows(std::move(inputs_), std::move(trained), settled);
  subject_.decision.automatic = saved.automatic_threshold > 0;
  const auto restore = [&](JudgedRows& rows, Outcomes& outcomes) {
    if (outcomes.classes.size() != rows.answers.classes.size() ||
        outcomes.numbers.size() != rows.answers.numbers.size()) {
      throw InputError("{}: the checkpoint's answers are of other rows; start afresh with --overwrite",
                       folder_.path().string());
    }
    rows.answers = std::move(outcomes);
  };
  restore(subject_.train, saved.train);
  if (subject_.test) restore(*subject_.test, saved.test);
  samples_ = std::move(saved.samples);
}

void RootRun::save_network() {
  if (!subject_.trained || checkpoint().has(checkpoint_part::network)) return;
  checkpoint().save(checkpoint_part::network, *subject_.trained);
}

bool RootRun::query_network() {
  note_memory_use(memory_use::sampling);
  if (checkpoint().has(checkpoint_part::answers)) return true;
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
    checkpoint().set_goal(identity_of(settings_, subject_.checksums, Goal::network));
    throw;
  }
  const Decision& decision = subject_.decision;
  checkpoint().save(checkpoint_part::answers,
                    AllAnswers{samples_, subject_.train.answers, subject_.test ? subject_.test->answers : Outcomes(),
                               decision.class_name, decision.automatic ? decision.threshold.value_or(0) : 0});
  return true;
}

SearchInput RootRun::prepare_search() {
  for (const char* part : {checkpoint_part::finished, checkpoint_part::written_rules}) checkpoint().drop(part);
  lap("sampling");
  return search_input(subject_, samples_, settings_);
}

RunResults RootRun::assemble(const Problem& problem, const SearchResult& search) {
  lap("search");
  note_memory_use(memory_use::assembling);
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
  folder_.write_unfinished({config_file()});
  say("Stopped by {} during {}. There are no rules yet. Run the same command to go on", stop_reason(), stage);
  return false;
}

OutputFile RootRun::config_file() const {
  return {output_file::config, [this] {
            // So that the file reruns the run elsewhere, and does not point a copy of it at this folder.
            Settings unplaced = settings_;
            unplaced.out.clear();
            return config_yaml(unplaced);
          }};
}

std::vector<OutputFile> RootRun::network_files() const {
  std::vector<OutputFile> files;
  if (auto onnx = subject_.model->onnx())
    files.push_back({output_file::network, [bytes = std::move(*onnx)] { return bytes; }});
  if (subject_.trained)
    files.push_back({output_file::learning_curve, [this] { return subject_.trained->curve.csv(); }});
  return files;
}

std::string RootRun::write_network() {
  std::vector<OutputFile> files = network_files();
  if (!checkpoint().has(checkpoint_part::answers)) {  // Else these two describe a whole run.
    files.push_back(config_file());
    files.push_back({output_file::metrics, [this] { return network_metrics_json(subject_); }});
  }
  save_network();
  checkpoint().drop(checkpoint_part::training);
  folder_.write_finished(std::move(files));
  say("The network is in {}", (folder_.path() / output_file::network).string());
  return network_text(subject_);
}

RunOutcome RootRun::write_results(const RunResults& results, const SearchResult& search) {
  RunOutcome outcome{exit_stopped, rules_text(results)};
  if (settings_.show_genes) outcome.text += genes_text(samples_.fit, results.chosen().base);
  std::vector<OutputFile> files = network_files();
  files.insert(files.end(), {config_file(),
                             {output_file::rules_text, [&] { return outcome.text; }},
                             {output_file::rules, [&] { return rules_json(results); }},
                             {output_file::front, [&] { return front_json(results); }},
                             {output_file::metrics, [&] { return metrics_json(results); }},
                             {output_file::history, [&] { return history_csv(search.history); }},
                             {output_file::report, [&] { return report_html(results); }}});
  checkpoint().drop(checkpoint_part::training);
  if (search.finished) {
    folder_.write_finished(std::move(files));
    outcome.exit_code = results.target_missed ? exit_target_missed : 0;
    if (settings_.assembly.min_fidelity > 0)
      checkpoint().save<std::uint32_t>(checkpoint_part::exit_code, outcome.exit_code);
    checkpoint().save(checkpoint_part::finished, ending_);
    checkpoint().store().flush();
  } else {
    folder_.write_unfinished(std::move(files));
  }
  lap("files");
  say_ending(search);
  say_if_target_missed(outcome);
  return outcome;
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
