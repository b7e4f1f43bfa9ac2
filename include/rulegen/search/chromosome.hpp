#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen {

/// An attribute or its negation: twice the attribute's number, plus one when negated.
using Literal = std::uint32_t;

/// One rule: its active attributes, in rising order, and its class.
struct Gene {  // NOLINT(bugprone-exception-escape): moving a small_vector into an equal one cannot allocate.
  boost::container::small_vector<Literal, 10> literals;
  ClassId then = 0;

  std::span<const Literal> span() const { return {literals.data(), literals.size()}; }

  std::uint64_t hash() const {
    std::uint64_t sum = static_cast<std::uint64_t>(then) + 1;
    for (const Literal literal : literals) sum = sum * 0x9e3779b97f4a7c15 + literal + 1;
    return scramble(sum);
  }
  bool operator==(const Gene&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    auto count = static_cast<std::uint32_t>(literals.size());
    archive& count& then;
    literals.resize(count);
    for (Literal& literal : literals) archive& literal;
  }
};

/// An ordered rule list with a default. It means something only beside the Problem that numbered its attributes.
struct Chromosome {
  std::vector<Gene> genes;
  ClassId otherwise = 0;

  /// The total of premises.
  std::size_t size() const {
    std::size_t total = 0;
    for (const Gene& gene : genes) total += gene.literals.size();
    return total;
  }
  bool operator==(const Chromosome&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& genes& otherwise;
  }
};

}  // namespace rulegen
