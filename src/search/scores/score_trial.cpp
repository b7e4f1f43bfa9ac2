#include "rulegen/search/score_trial.hpp"

#include <algorithm>

#include "scores/score_premises.hpp"

namespace rulegen {

RuleBase try_scores(const Problem& problem, std::size_t size, std::uint64_t seed) {
  constexpr std::uint64_t budget = 15'000'000;
  constexpr std::ptrdiff_t step = 4;
  Evaluator evaluator(problem);
  Random random(seed, "score trial");
  Chromosome best{{}, Draft(evaluator, {}).best_conclusion(0)};
  std::int64_t least_loss = Draft(evaluator, best).loss();
  for (std::uint64_t spent = 0; spent < budget && least_loss > 0; spent += evaluator.take_work()) {
    Draft draft(evaluator, best);
    const auto room = static_cast<std::ptrdiff_t>(size) - static_cast<std::ptrdiff_t>(best.size());
    mutate_score_premises({draft, random, static_cast<double>(least_loss) / 100, true}, std::min(step, room));
    if (!draft.enforce_limits() || draft.chromosome().size() > size || draft.loss() >= least_loss) continue;
    best = draft.chromosome();
    least_loss = draft.loss();
  }
  return problem.decode(best);
}

}  // namespace rulegen
