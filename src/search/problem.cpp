#include "rulegen/search/problem.hpp"

#include <algorithm>

#include "rulegen/search/objective.hpp"

namespace rulegen {
namespace {

/// A gene with no literal is no rule, but a rule with no premise takes every row.
Chromosome chromosome_for(const Problem& problem, const RuleBase& base) {
  Chromosome chromosome = problem.encode(base);
  const auto last = std::ranges::find_if(chromosome.genes, [](const Gene& gene) { return gene.literals.empty(); });
  if (last != chromosome.genes.end()) chromosome.otherwise = last->then;
  chromosome.genes.erase(last, chromosome.genes.end());
  return chromosome;
}

}  // namespace

Problem::Problem(const Sample& sample, RuleLimits limits, Probe probe)
    : classes_(sample.classes),
      attributes_(sample.columns),
      rows_(sample, attributes_),
      limits_(std::move(limits)),
      objective_(rows_.numbers() != nullptr ? number_objective(rows_)
                 : limits_.standalone       ? standalone_objective(rows_, limits_.min_agreement)
                                            : list_objective()),
      probe_(std::move(probe)) {}

Problem::Agreement Problem::agreement(const RuleBase& base, ClassId of_class) const {
  Chromosome chromosome = chromosome_for(*this, base);
  // Of standalone rules, any of another class overrides.
  if (base.standalone())
    std::ranges::stable_sort(chromosome.genes, {}, [&](const Gene& gene) { return gene.then == of_class; });
  Evaluator evaluator(*this);
  const auto share = [&](bool initial, WordRange range) {
    evaluator.add(rows_.padding());
    evaluator.end_step(false);
    return static_cast<double>(evaluator.run(initial, range, rows_.weights(), nullptr).weight) /
           static_cast<double>(rows_.total_weight());
  };
  const double answered = share(true, rows_.range_of(of_class));
  evaluator.start();
  for (auto gene = chromosome.genes.rbegin(); gene != chromosome.genes.rend(); ++gene) {
    evaluator.add(chromosome, gene->span());
    evaluator.end_step(gene->then == of_class);
  }
  const bool is_default = chromosome.otherwise == of_class;
  return {answered, share(is_default, rows_.all()), share(is_default, rows_.range_of(of_class))};
}

double Problem::fidelity(const RuleBase& base) const {
  Evaluator evaluator(*this);
  return fidelity(objective().loss(evaluator, chromosome_for(*this, base)));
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
