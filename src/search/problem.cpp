#include "rulegen/search/problem.hpp"

#include <algorithm>

#include "index_in.hpp"
#include "rulegen/search/objective.hpp"

namespace rulegen {

Problem::Problem(const Sample& sample, RuleLimits limits, Probe probe)
    : classes_(sample.classes),
      attributes_(sample.columns),
      rows_(sample, attributes_),
      limits_(std::move(limits)),
      objective_(&list_objective()),
      probe_(std::move(probe)) {}

RuleBase Problem::decode(const Chromosome& chromosome) const {
  RuleBase base{{}, classes_[chromosome.otherwise]};
  for (const Gene& gene : chromosome.genes) base.rules.push_back({attributes_.decode(gene), classes_[gene.then]});
  return base;
}

Chromosome Problem::encode(const RuleBase& base) const {
  const auto class_id = [&](const std::string& name) { return static_cast<ClassId>(index_in(classes_, name)); };
  Chromosome chromosome{{}, class_id(base.otherwise)};
  for (const Rule& rule : base.rules) {
    chromosome.genes.push_back(attributes_.encode(rule.premises));
    chromosome.genes.back().then = class_id(rule.then);
  }
  return chromosome;
}

double Problem::fidelity(const RuleBase& base) const {
  Chromosome chromosome = encode(base);
  // A gene with no literal is no rule, but a rule with no premise takes every row.
  const auto last = std::ranges::find_if(chromosome.genes, [](const Gene& gene) { return gene.literals.empty(); });
  if (last != chromosome.genes.end()) chromosome.otherwise = last->then;
  chromosome.genes.erase(last, chromosome.genes.end());
  Evaluator evaluator(*this);
  return fidelity(objective().loss(evaluator, chromosome));
}

std::string gene_text(const Sample& sample, const Rule& rule) {
  const Attributes attributes(sample.columns);
  std::string text;
  for (const int value : attributes.paper_form(attributes.encode(rule.premises))) text += std::to_string(value) + " ";
  return text + "/ " + rule.then;
}

}  // namespace rulegen
