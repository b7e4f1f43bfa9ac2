#include "rulegen/search/paper_operators.hpp"

#include <algorithm>

namespace rulegen {

Chromosome from_truth_table(const Attributes& attributes, std::size_t classes, std::size_t genes, Random& random) {
  Chromosome chromosome{std::vector<Gene>(genes), static_cast<ClassId>(random.below(classes))};
  for (Gene& gene : chromosome.genes) {
    std::size_t bin = 0;
    for (const Literal x : attributes.positions()) {
      const Attribute& attribute = attributes.of(x);
      const bool numeric = attributes.on_number(x);
      // A value for the whole column, so that the line is one that a row can have.
      if (attribute.test == 1) bin = random.below(attributes.tests(attribute.column) + (numeric ? 1 : 0));
      const bool holds = numeric ? bin >= attribute.test : bin + 1 == attribute.test;
      gene.literals.push_back(holds ? x : x ^ 1);
    }
    gene.then = static_cast<ClassId>(random.below(classes));
  }
  return chromosome;
}

std::size_t cross_at_one_point(Chromosome& child, const Chromosome& mate, const Attributes& attributes,
                               Random& random) {
  const std::size_t shared = std::min(child.genes.size(), mate.genes.size());
  if (shared == 0) return child.genes.size();
  const std::size_t cut_gene = random.below(shared);
  const std::size_t cut = random.below(attributes.positions().size() + 1);

  auto& literals = child.genes[cut_gene].literals;
  if (cut < attributes.positions().size()) {
    const Attribute& at = attributes.of(attributes.positions()[cut]);
    const Literal first = attributes.literal(at.column, at.test, false, false);
    const auto& other = mate.genes[cut_gene].literals;
    literals.erase(std::lower_bound(literals.begin(), literals.end(), first), literals.end());
    literals.insert(literals.end(), std::lower_bound(other.begin(), other.end(), first), other.end());
    if (!attributes.on_number(first)) attributes.tidy(child.genes[cut_gene]);
  }
  child.genes[cut_gene].then = mate.genes[cut_gene].then;
  child.genes.resize(mate.genes.size());
  std::copy(mate.genes.begin() + cut_gene + 1, mate.genes.end(), child.genes.begin() + cut_gene + 1);
  child.otherwise = mate.otherwise;
  return cut_gene;
}

void mutate_position(Chromosome& child, const Attributes& attributes, std::size_t classes, std::size_t genes,
                     Random& random) {
  const std::size_t index = std::min(random.below(std::max(genes, child.genes.size())), child.genes.size());
  if (index == child.genes.size()) child.genes.push_back({{}, static_cast<ClassId>(random.below(classes))});
  Gene& gene = child.genes[index];
  const std::size_t position = random.below(attributes.positions().size() + 1);
  if (position == attributes.positions().size()) {
    gene.then = static_cast<ClassId>(random.below(classes));
    return;
  }
  const Literal x = attributes.positions()[position];
  const auto same_test = [&](Literal other) {
    return attributes.of(other).column == attributes.of(x).column && attributes.of(other).test == attributes.of(x).test;
  };
  gene.literals.erase(std::remove_if(gene.literals.begin(), gene.literals.end(), same_test), gene.literals.end());
  if (const std::size_t value = random.below(3); value < 2) gene.literals.push_back(x ^ value);
  attributes.tidy(gene);
}

Roulette::Roulette(std::span<const double> fitness) {
  const double floor = std::min(0.0, std::ranges::min(fitness));
  ends_.reserve(fitness.size());
  double sum = 0;
  for (const double one : fitness) ends_.push_back(sum += one - floor);
}

std::size_t Roulette::spin(Random& random) const {
  if (ends_.back() <= 0) return random.below(ends_.size());
  return std::upper_bound(ends_.begin(), ends_.end() - 1, random.unit() * ends_.back()) - ends_.begin();
}

}  // namespace rulegen
