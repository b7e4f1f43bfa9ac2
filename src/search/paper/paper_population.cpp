#include "paper/paper_population.hpp"

#include <algorithm>
#include <stdexcept>

#include "draft.hpp"
#include "variation.hpp"
#include "work.hpp"

namespace rulegen {

PaperPopulation::PaperPopulation(const Problem& problem, const SearchOptions& options)
    : Population(problem, options), verdicts_(4096) {
  if (!problem.probe()) throw std::logic_error("the probe fitness needs a network to probe");
}

Individual PaperPopulation::empty_individual() {
  Evaluator evaluator(problem);
  Individual empty{{{}, Draft(evaluator, {}).best_conclusion(0)}};
  counts.work += evaluator.take_work();
  return empty;
}

void PaperPopulation::breed(std::uint64_t /*allowance*/) {
  Selector selector(*this);
  replace_all_but_elite([&](std::size_t slot, Individual& child) {
    counts.work += work::child;
    Individual& parent = selector.select(slot);
    child = parent;
    child.immigrant = false;

    const bool crossed = random.chance(options.crossover_rate);
    if (crossed) {
      const Individual& mate = options.selection == Selection::niche ? random.pick(members) : selector.select(slot);
      cross(*this, child.chromosome, mate.chromosome);
    }
    const bool mutated = random.chance(options.mutation_rate);
    if (mutated)
      mutate_position(child.chromosome, problem.attributes(), problem.rows().classes(), options.genes, random);

    if (crossed || mutated) evaluate(child);
    credit(parent, child);
  });
}

bool PaperPopulation::network_agrees(const Gene& gene) const {
  std::vector<float> inputs;
  for (const int value : problem.attributes().paper_form(gene)) inputs.push_back(value == -1 ? 0 : 2 * value - 1);
  return problem.probe()(inputs) == gene.then;
}

void PaperPopulation::score(Individual& individual) {
  ++counts.evaluations;
  counts.work += work::probe(options.genes);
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

  // Fidelity: the share of the genes whose class the network gives. Comprehensibility: few rules, with many attributes
  // inactive.
  const auto places = static_cast<double>(std::max<std::size_t>(genes.size(), 1));
  const auto rules = static_cast<double>(counted_.size());
  const double few_rules = 1 - rules / places;
  const double inactive = rules == 0 ? 1 : 1 - active / (rules * problem.attributes().positions().size());
  const double weight = options.comprehensibility;
  individual.fidelity = right / places;
  individual.fitness = (1 - weight) * individual.fidelity + weight * (few_rules + inactive) / 2;
}

bool PaperPopulation::evaluate(Individual& individual) {
  score(individual);
  const bool best = !fittest_ || individual.fitness > fittest_->fitness;
  if (best) fittest_ = individual;
  return best;
}

}  // namespace rulegen
