#include "rulegen/logic/cube.hpp"

#include <algorithm>

namespace rulegen {

Space::Space(std::span<const std::size_t> states) : starts_{0} {
  for (const std::size_t count : states) starts_.push_back(starts_.back() + count + 1);
  everything_.resize(starts_.back() / 64 + 1);
  spare_.resize(words());
  for (std::size_t variable = 0; variable < variables(); ++variable) {
    change_literal(everything_, variable, [](std::size_t /*word*/) { return ~std::uint64_t{0}; });
    toggle(spare_, variable, states[variable]);
  }
  std::size_t before = 0;
  for (const std::uint64_t bits : spare_) {
    variables_before_.push_back(before);
    before += std::popcount(bits);
  }
}

template <class Change>
void Space::change_literal(Cube& cube, std::size_t variable, Change change) const {
  const std::size_t end = starts_[variable + 1] - 1;
  for (std::size_t bit = starts_[variable]; bit < end;) {
    const std::size_t word = bit / 64;
    const std::size_t count = std::min(end - bit, 64 - bit % 64);
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - count) << (bit % 64);
    cube[word] = (cube[word] & ~mask) | (change(word) & mask);
    bit += count;
  }
}

Cube Space::with_literal(Cube cube, std::size_t variable, const Cube& source) const {
  change_literal(cube, variable, [&](std::size_t word) { return source[word]; });
  return cube;
}

void Space::remove_states(Cube& cube, std::size_t variable, const Cube& source) const {
  change_literal(cube, variable, [&](std::size_t word) { return cube[word] & ~source[word]; });
}

Space::Variables Space::variables_beyond(const Cube& cube, const Cube& bounds) const {
  Variables found;
  bool carry = false;
  for (std::size_t word = 0; word < words(); ++word) {
    for (std::uint64_t bits = occupied(cube[word] & ~bounds[word], word, carry); bits != 0; bits &= bits - 1) {
      const std::uint64_t below = (bits & -bits) - 1;
      found.push_back(variables_before_[word] + std::popcount(spare_[word] & below));
    }
  }
  return found;
}

}  // namespace rulegen
