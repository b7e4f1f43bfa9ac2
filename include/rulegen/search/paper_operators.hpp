#pragma once

#include <span>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/search/attributes.hpp"
#include "rulegen/search/chromosome.hpp"

// The paper's operators. They see a chromosome as a string: for each gene its attributes, then its class.
namespace rulegen {

/// Random lines of the truth table, with every attribute active and a random class.
Chromosome from_truth_table(const Attributes& attributes, std::size_t classes, std::size_t genes, Random& random);

/// Keeps the child's string before a random position, and takes the mate's from there on. Returns the gene in which
/// that is.
std::size_t cross_at_one_point(Chromosome& child, const Chromosome& mate, const Attributes& attributes, Random& random);

/// Redraws one position of one of `genes` genes. A shorter chromosome counts as filled up with inactive genes.
void mutate_position(Chromosome& child, const Attributes& attributes, std::size_t classes, std::size_t genes,
                     Random& random);

/// Draws in proportion to fitness. When some is negative, all is measured from the lowest; when none is left, evenly.
class Roulette {
 public:
  explicit Roulette(std::span<const double> fitness);
  std::size_t spin(Random& random) const;

 private:
  std::vector<double> ends_;
};

}  // namespace rulegen
