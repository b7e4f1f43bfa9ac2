#include "rulegen/run/run.hpp"

#include "memory_uses.hpp"
#include "root_run.hpp"
#include "rulegen/cluster/stop.hpp"

namespace rulegen {
namespace {

/// Rank 0 runs `step`, and every rank learns what it returned.
bool yes_from_root(Transport& ranks, const std::function<bool()>& step) {
  return !from_root(ranks, [&] { return step() ? "yes" : ""; }).empty();
}

/// Rank 0 opens the run and all its files. Every rank gets the settings, with the folder that the run works in.
Settings open_run(const Job& job, const RunRequest& request, std::optional<RootRun>& root) {
  const std::string packed = from_root(job.transport, [&] {
    Settings settings = root.emplace(job, request, Goal::rules).settings();
    settings.out = std::filesystem::absolute(root->folder().path());
    return Packing<KeyValues>::pack(current_values(table_of(settings)));
  });
  Settings settings{};
  const SettingTable table = table_of(settings);
  for (const auto& [key, value] : Packing<KeyValues>::unpack(packed)) table.set(key, value);
  if (!root) job.apply(settings.job);
  return settings;
}

Problem share_problem(Transport& ranks, const Settings& settings, std::optional<RootRun>& root) {
  note_memory_use(memory_use::preparing);
  SearchInput input;
  const std::string packed = from_root(ranks, [&] {
    input = root->prepare_search();
    return ranks.ranks() > 1 ? Packing<SearchInput>::pack(input) : "";
  });
  if (!root) input = Packing<SearchInput>::unpack(packed);
  return problem_of(input, settings);
}

}  // namespace

RunOutcome run_command(const Job& job, const RunRequest& request) {
  Transport& ranks = job.transport;
  std::optional<RootRun> root;
  std::optional<RunOutcome> outcome;  // Rank 0's, whose exit code becomes the job's.
  const Settings settings = open_run(job, request, root);
  const bool repeated = yes_from_root(ranks, [&] {
    outcome = root->finished_outcome();
    if (!outcome) root->folder().refuse_edited_results(Goal::rules);
    return outcome.has_value();
  });
  if (repeated) return outcome.value_or(RunOutcome());

  // 1. The network, trained or imported, answers the rows and queries near them.
  if (!yes_from_root(ranks, [&] { return root->obtain_network() && root->query_network(); })) return {exit_stopped};

  // 2. The genetic search, on islands.
  const Problem problem = share_problem(ranks, settings, root);
  RunCheckpoint checkpoint(settings.out);
  const Supervision supervision{&(root ? root->checkpoint() : checkpoint).store(), settings.job.checkpoint_interval,
                                should_stop, stop_overdue,
                                from_root(ranks, [&] { return root->checkpoint().islands_tag(); })};
  note_memory_use(memory_use::searching);
  const SearchResult search = search_rules(ranks, problem, settings, supervision);

  // 3. Quine-McCluskey, and 4. the rule base.
  together(ranks, [&] {
    if (root) outcome = root->write_results(root->assemble(problem, search), search);
  });
  return outcome.value_or(RunOutcome());
}

RunOutcome train_command(const Job& job, const RunRequest& request) {
  std::string text;
  const bool trained = yes_from_root(job.transport, [&] {
    RootRun root(job, request, Goal::network);
    root.folder().refuse_edited_results(Goal::network);
    if (!root.obtain_network()) return false;
    text = root.write_network();
    return true;
  });
  return {trained ? 0 : exit_stopped, text};
}

}  // namespace rulegen
