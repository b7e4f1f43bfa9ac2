#include "assembled_front.hpp"

#include <unordered_set>

namespace rulegen {

Assembly assembled_front(const Subject& subject, const Samples& samples, const Problem& problem,
                         const SearchResult& search, const StageSettings& settings) {
  std::vector<RuleBase> found;
  found.reserve(search.front.size());
  for (const Found& member : search.front) found.push_back(member.base);
  const Problem held_out(samples.held_out, settings.limits);
  const FidelityMeasures fidelity{[&](const RuleBase& base) { return problem.fidelity(base); },
                                  [&](const RuleBase& base) { return held_out.fidelity(base); }};
  ClassifiedRows training{subject.train.table, subject.train.answers.classes, subject.classes};
  const std::vector<std::int32_t>& groups = subject.train.groups;
  if (!groups.empty()) training.independent_rows = std::unordered_set(groups.begin(), groups.end()).size();
  return assemble(found, training, fidelity, settings.limits, settings.assembly);
}

}  // namespace rulegen
