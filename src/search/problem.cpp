#include "rulegen/search/problem.hpp"

#include <algorithm>

#include "rulegen/search/objective.hpp"

namespace rulegen {

Problem::Problem(const Sample& sample, RuleLimits limits, Probe probe)
    : classes_(sample.classes),
      attributes_(sample.columns),
      rows_(sample, attributes_),
      limits_(std::move(limits)),
      objective_(rows_.numbers() != nullptr ? number_objective(rows_)
                 : limits_.standalone       ? standalone_objective(rows_, limits_.min_agreement)
                                            : list_objective()),
      probe_(std::move(probe)) {}

double Problem::fidelity(const RuleBase& base) const {
  Chromosome chromosome = encode(base);
  // A gene with no literal is no rule, but a rule with no premise takes every row.
  const auto last = std::ranges::find_if(chromosome.genes, [](const Gene& gene) { return gene.literals.empty(); });
  if (last != chromosome.genes.end()) chromosome.otherwise = last->then;
  chromosome.genes.erase(last, chromosome.genes.end());
  Evaluator evaluator(*this);
  return fidelity(objective().loss(evaluator, chromosome));
}

double Problem::fidelity(std::int64_t loss) const {
  return 1 - static_cast<double>(loss) / static_cast<double>(rows_.total_weight() * objective_->unit());
}

std::string gene_text(const Sample& sample, const Rule& rule) {
  const Attributes attributes(sample.columns);
  std::string text;
  for (const int value : attributes.paper_form(attributes.encode(rule.premises))) text += std::to_string(value) + " ";
  return text + "/ " + rule.then.name();
}

}  // namespace rulegen
