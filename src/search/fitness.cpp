#include "fitness.hpp"

#include <algorithm>

namespace rulegen {

Fitness::Fitness(const Problem& problem, const SearchOptions& options)
    : problem_(problem),
      weight_(options.comprehensibility),
      verdicts_(options.fitness == FitnessKind::probe ? 4096 : 0) {}

void Fitness::score_by_rows(Individual& individual, std::int64_t errors) const {
  const auto size = static_cast<double>(individual.chromosome.size());
  const double comprehensibility = 1 / (1 + size / static_cast<double>(problem_.limits().max_total_premises));
  individual.errors = errors;
  individual.fidelity = problem_.fidelity(errors);
  individual.fitness = (1 - weight_) * individual.fidelity + weight_ * comprehensibility;
}

bool Fitness::network_agrees(const Gene& gene) const {
  std::vector<float> inputs;
  for (const int value : problem_.attributes().paper_form(gene)) inputs.push_back(value == -1 ? 0 : 2 * value - 1);
  return problem_.probe()(inputs) == gene.then;
}

void Fitness::score_by_probe(Individual& individual) {
  const std::vector<Gene>& genes = individual.chromosome.genes;
  counted_.clear();
  double right = 0;
  double active = 0;
  for (const Gene& gene : genes) {
    const std::uint64_t hash = gene.hash();
    if (gene.literals.empty() || std::ranges::find(counted_, hash) != counted_.end()) continue;
    counted_.push_back(hash);
    Verdict& verdict = verdicts_[hash & (verdicts_.size() - 1)];
    if (verdict.gene != hash) verdict = {hash, network_agrees(gene)};
    right += verdict.agrees ? 1 : 0;
    active += static_cast<double>(gene.literals.size());
  }
  const auto places = static_cast<double>(std::max<std::size_t>(genes.size(), 1));
  const auto rules = static_cast<double>(counted_.size());
  const double few_rules = 1 - rules / places;
  const double inactive = rules == 0 ? 1 : 1 - active / (rules * problem_.attributes().positions().size());
  individual.fidelity = right / places;
  individual.fitness = (1 - weight_) * individual.fidelity + weight_ * (few_rules + inactive) / 2;
}

}  // namespace rulegen
