#include "commands.hpp"

#include "rulegen/config/settings_text.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/logic/pla.hpp"
#include "rulegen/reader/inspect.hpp"
#include "rulegen/study/compare.hpp"
#include "standard_output.hpp"

namespace rulegen::command {
namespace {

template <class Request>
int on_all_ranks(RunOutcome (*work)(const Job&, const Request&), const Request& request) {
  return run_job([&](const Job& job) {
    const RunOutcome outcome = work(job, request);
    together(job.transport, [&] { print_result(outcome.text); });
    return outcome.exit_code;
  });
}

Settings settings_for_one_process(const Arguments& arguments) {
  Settings settings = load_settings(arguments.settings);
  if (settings.job.threads > 0) set_thread_count(static_cast<int>(settings.job.threads));
  return settings;
}

}  // namespace

int run(const Arguments& arguments) { return on_all_ranks(run_command, {arguments.settings, arguments.overwrite}); }

int train(const Arguments& arguments) { return on_all_ranks(train_command, {arguments.settings, arguments.overwrite}); }

int inspect(const Arguments& arguments) {
  print_result(inspect_table(settings_for_one_process(arguments).data));
  return 0;
}

int predict(const Arguments& arguments) {
  const Settings settings = settings_for_one_process(arguments);
  const PredictRequest request{.model = arguments.file,
                               .data = settings.data,
                               .network_classes = settings.imported.classes,
                               .ids = arguments.ids,
                               .premises = arguments.premises,
                               .explain = arguments.explain,
                               .allow_unseen = arguments.allow_unseen,
                               .network_output = settings.imported.output,
                               .network_pick = settings.imported.pick,
                               .decision = settings.decision,
                               .json = arguments.json,
                               .fixed = arguments.fixed,
                               .network = settings.imported.file};
  to_standard_output([&](std::ostream& out) { rulegen::predict(request, out); });
  return 0;
}

int evaluate(const Arguments& arguments) {
  const Settings settings = settings_for_one_process(arguments);
  const EvaluateRequest request{.rules = arguments.file,
                                .data = settings.data,
                                .network = settings.imported.file,
                                .network_classes = settings.imported.classes,
                                .premises = arguments.premises,
                                .json = arguments.json,
                                .allow_unseen = arguments.allow_unseen,
                                .network_output = settings.imported.output,
                                .network_pick = settings.imported.pick,
                                .decision = settings.decision,
                                .by = arguments.by};
  to_standard_output([&](std::ostream& out) { rulegen::evaluate(request, out); });
  return 0;
}

int export_rules(const Arguments& arguments) {
  const ExportRequest request{.rules = arguments.file, .format = arguments.format, .premises = arguments.premises};
  to_standard_output([&](std::ostream& out) { rulegen::export_rules(request, out); });
  return 0;
}

int simplify(const Arguments& arguments) {
  print_result(simplify_pla(read_file(arguments.file, max_pla_bytes), arguments.file, arguments.steps));
  return 0;
}

int compare(const Arguments& arguments) {
  return on_all_ranks(compare_command, {.file = arguments.file,
                                        .settings = arguments.settings,
                                        .task = arguments.task,
                                        .tasks = arguments.tasks,
                                        .dry_run = arguments.dry_run,
                                        .summary = arguments.summary});
}

int config(const Arguments& arguments) {
  Settings settings = load_settings(arguments.settings);
  print_result(arguments.markdown ? settings_markdown(table_of(settings)) : config_yaml(settings));
  return 0;
}

}  // namespace rulegen::command
