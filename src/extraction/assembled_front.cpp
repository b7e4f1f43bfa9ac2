#include "assembled_front.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <unordered_set>

#include "rulegen/core/percent.hpp"
#include "rulegen/search/score_trial.hpp"

namespace rulegen {
namespace {

/// Below this share of the rows, fidelity says little: always giving the other class scores nearly as well.
constexpr double rare_share = 0.2;

/// The measure by which members are compared on the validation rows.
FidelityMeasures measures_for(const Subject& subject, const Problem& fitted, const Problem& held_out,
                              const StageSettings& settings) {
  FidelityMeasures measures{[&](const RuleBase& base) { return fitted.fidelity(base); },
                            [&](const RuleBase& base) { return held_out.fidelity(base); }};
  const ClassId classes = held_out.rows().classes();
  if (subject.decision.number) {
    measures.name = "R squared";
    measures.counted_share = 0;
  } else if (settings.limits.standalone) {
    measures.name = "share decided";
    measures.held_out = [&held_out, classes](const RuleBase& base) {
      double decided = 0;
      for (ClassId id = 0; id < classes; ++id) decided += held_out.agreement(base, id).given;
      return decided;
    };
  } else if (classes == 2 && settings.assembly.min_fidelity == 0) {
    const RuleBase none{{}, held_out.classes().front()};
    const ClassId rarer = held_out.agreement(none, 0).answered < 0.5 ? 0 : 1;
    const double share = held_out.agreement(none, rarer).answered;
    if (share >= rare_share || share == 0) return measures;
    // The harmonic mean of the share of the model's flags that the rules reproduce, and of theirs that it confirms.
    measures.name = "agreement on the flags (F1)";
    measures.counted_share = 2 * share;
    measures.held_out = [&held_out, rarer](const RuleBase& base) {
      const Problem::Agreement flags = held_out.agreement(base, rarer);
      return 2 * flags.both / (flags.answered + flags.given);
    };
  }
  return measures;
}

bool may_suggest_scores(const Subject& subject, const Samples& samples, const StageSettings& settings) {
  constexpr std::size_t least_rows = 1000;  // The trial is fitted and judged on the same ones.
  return settings.limits.scores == ScoreUse::automatic && !subject.decision.number && !settings.limits.standalone &&
         settings.sample.cuts == CutPlacement::learned && settings.assembly.selection == RuleSelection::front &&
         samples.held_out.rows() >= least_rows && !samples.held_out.values.empty();
}

void suggest_scores(Assembly& assembly, const Problem& held_out, std::uint64_t seed) {
  constexpr std::size_t largest_trial = 16;
  const RuleBase& plain = assembly.front[assembly.recommended].base;
  const double own = held_out.fidelity(plain);
  if (own > 0.995 || plain.size() < 3) return;
  const RuleBase scored = try_scores(held_out, std::min(plain.size(), largest_trial), seed);
  const double other = held_out.fidelity(scored);
  if (scored.scores.empty() || 1 - other > 0.75 * (1 - own)) return;
  assembly.hints.push_back(
      fmt::format("A score would do much better: a quick one of {} premises has a validation fidelity of {}, against "
                  "{}. Try --scores.",
                  scored.size(), percent_text(other), percent_text(own)));
}

}  // namespace

Assembly assembled_front(const Subject& subject, const Samples& samples, const Problem& problem,
                         const SearchResult& search, const StageSettings& settings) {
  std::vector<RuleBase> found;
  found.reserve(search.front.size());
  for (const Found& member : search.front) found.push_back(member.base);

  const bool tries_scores = may_suggest_scores(subject, samples, settings);
  RuleLimits limits = settings.limits;
  if (tries_scores) limits.scores = ScoreUse::yes;
  const Problem held_out(samples.held_out, limits);
  ClassifiedRows training{subject.train.table, subject.train.answers.classes, subject.classes};
  training.weights = subject.train.weights;
  const std::vector<std::int32_t>& groups = subject.train.groups;
  if (!groups.empty()) training.independent_rows = std::unordered_set(groups.begin(), groups.end()).size();

  Assembly assembly =
      assemble(found, training, measures_for(subject, problem, held_out, settings), settings.limits, settings.assembly);
  if (tries_scores) suggest_scores(assembly, held_out, settings.seed);
  return assembly;
}

}  // namespace rulegen
