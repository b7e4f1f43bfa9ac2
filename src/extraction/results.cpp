#include <fmt/format.h>

#include "assembled_front.hpp"
#include "describe.hpp"
#include "reliance.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/extraction/stages.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

std::vector<Score> scores_on(const JudgedRows& rows, std::span<const RuleBase> bases, std::size_t recommended,
                             const Subject& subject, Extent usual) {
  const std::vector<std::string>& classes = subject.classes;
  const std::vector<ClassId> of_interest(rows.of_interest.begin(), rows.of_interest.end());
  const Reference reference{rows.answers.classes, rows.labels, rows.weights,       rows.answers.numbers,
                            rows.label_numbers,   of_interest, rows.probabilities, usual};
  std::vector<Score> scores = score_front(bases, rows.table, classes, reference);
  scores[recommended] = score_rules(bases[recommended], rows.table, classes, reference);
  return scores;
}

std::vector<ScoredBase> scored_front(const Assembly& assembly, const Subject& subject, Extent usual) {
  std::vector<RuleBase> bases;
  bases.reserve(assembly.front.size());
  for (const Simplified& member : assembly.front) bases.push_back(member.base);
  std::vector<Score> train = scores_on(subject.train, bases, assembly.recommended, subject, usual);
  std::vector<Score> test;
  if (subject.test) test = scores_on(*subject.test, bases, assembly.recommended, subject, usual);

  std::vector<ScoredBase> front;
  for (std::size_t i = 0; i < bases.size(); ++i) {
    front.push_back({std::move(bases[i]), std::move(train[i])});
    if (subject.test) front.back().test = std::move(test[i]);
  }
  return front;
}

void add_paper_figures(RunResults& results, std::span<const Rule> rules, const JudgedRows& rows,
                       std::span<const std::string> classes, std::string_view side) {
  const auto& row_classes = rows.labels.empty() ? rows.answers.classes : rows.labels;
  const PaperFigures figures = paper_figures(rules, {rows.table, row_classes, classes});
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (std::isnan(figures.coverage[i])) continue;
    results.paper.emplace_back(fmt::format("Coverage of {} on {} rows", classes[i], side),
                               percent_text(figures.coverage[i]));
  }
  results.paper.emplace_back(fmt::format("Generalisation on {} rows", side), percent_text(figures.generalisation));
}

}  // namespace

RunResults assemble_rules(const Subject& subject, const Samples& samples, const Problem& problem,
                          const SearchResult& search, const StageSettings& settings) {
  const Assembly assembly = assembled_front(subject, samples, problem, search, settings);
  const Simplification& changes = assembly.front[assembly.recommended].changes;
  Extent usual;
  for (const double number : subject.train.answers.numbers) usual.add(number);
  RunResults results{.min_agreement = settings.limits.min_agreement,
                     .usual = usual,
                     .front = scored_front(assembly, subject, usual),
                     .recommended = assembly.recommended,
                     .reason = assembly.reason,
                     .warnings = assembly.warnings,
                     .hints = assembly.hints,
                     .target_missed = assembly.target_missed,
                     .simplified = SimplifierWork{changes.rules_before, changes.premises_before, changes.removed,
                                                  changes.added, changes.proven_minimal}};
  if (settings.assembly.selection == RuleSelection::paper) {
    const Simplification& by_class = assembly.paper_changes;
    results.paper.emplace_back("Rules before and after Quine-McCluskey",
                               fmt::format("{}, {}", by_class.rules_before,
                                           by_class.rules_before - by_class.removed.size() + by_class.added.size()));
    add_paper_figures(results, assembly.paper_rules, subject.train, subject.classes, "training");
    if (subject.test) add_paper_figures(results, assembly.paper_rules, *subject.test, subject.classes, "test");
  }
  describe_inputs(results, subject, settings);
  describe_numbers(results, subject);
  results.reliance =
      measure_reliance(subject, results.chosen().base, samples.fit.rows() - samples.fit.real_rows, settings);
  describe_network(results, subject);
  describe_search(results, samples.fit, search, settings);
  return results;
}

RunResults extract_rules(const Subject& subject, StageSettings settings, const Supervision& supervision) {
  if (settings.islands.count == IslandOptions::automatic) settings.islands.count = thread_count();
  const Samples samples = sample_subject(subject, settings);
  const Problem problem = problem_of(search_input(subject, samples, settings), settings);
  LocalTransport alone;
  return assemble_rules(subject, samples, problem, search_rules(alone, problem, settings, supervision), settings);
}

}  // namespace rulegen
