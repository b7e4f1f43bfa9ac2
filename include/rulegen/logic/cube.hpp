#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// GCC warns, wrongly, that moving a small_vector may read past its inline words.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#pragma GCC diagnostic pop

namespace rulegen {

/// A product term: for each variable, the set of states that it allows (its literal), with a bit for each state.
using Cube = boost::container::small_vector<std::uint64_t, 4>;
/// A sum of products.
using Cover = std::vector<Cube>;

inline bool contains(const Cube& outer, const Cube& inner) {
  for (std::size_t word = 0; word < outer.size(); ++word) {
    if ((inner[word] & ~outer[word]) != 0) return false;
  }
  return true;
}

inline Cube intersection(Cube cube, const Cube& other) {
  for (std::size_t word = 0; word < cube.size(); ++word) cube[word] &= other[word];
  return cube;
}

/// The smallest cube that contains both.
inline Cube supercube(Cube cube, const Cube& other) {
  for (std::size_t word = 0; word < cube.size(); ++word) cube[word] |= other[word];
  return cube;
}

/// Any number of variables, each with any number of states, and where their bits lie in a cube.
///
/// A spare bit follows each variable's states. Adding ones to all states carries into that bit exactly when the
/// literal is not empty, so one addition tests every variable in a word.
class Space {
 public:
  /// The number of states of each variable.
  explicit Space(std::span<const std::size_t> states);

  std::size_t variables() const { return starts_.size() - 1; }
  std::size_t states(std::size_t variable) const { return starts_[variable + 1] - starts_[variable] - 1; }
  std::size_t words() const { return everything_.size(); }
  const Cube& everything() const { return everything_; }

  bool allows(const Cube& cube, std::size_t variable, std::size_t state) const {
    const std::size_t bit = starts_[variable] + state;
    return (cube[bit / 64] >> (bit % 64) & 1) != 0;
  }
  void toggle(Cube& cube, std::size_t variable, std::size_t state) const {
    const std::size_t bit = starts_[variable] + state;
    cube[bit / 64] ^= std::uint64_t{1} << (bit % 64);
  }
  /// `cube` with this variable's literal taken from `source`.
  Cube with_literal(Cube cube, std::size_t variable, const Cube& source) const;
  /// Removes the states that `source` allows in this variable.
  void remove_states(Cube& cube, std::size_t variable, const Cube& source) const;
  Cube without_literal(Cube cube, std::size_t variable, const Cube& source) const {
    remove_states(cube, variable, source);
    return cube;
  }
  /// `cube` with every state of this variable.
  Cube raised(const Cube& cube, std::size_t variable) const { return with_literal(cube, variable, everything_); }
  /// `cube` with the opposite literal in this variable.
  Cube negated(const Cube& cube, std::size_t variable) const {
    return without_literal(raised(cube, variable), variable, cube);
  }

  /// Whether some point lies in both.
  bool meet(const Cube& one, const Cube& other) const {
    bool carry = false;
    for (std::size_t word = 0; word < words(); ++word) {
      if (occupied(one[word] & other[word], word, carry) != spare_[word]) return false;
    }
    return true;
  }
  bool empty(const Cube& cube) const { return !meet(cube, cube); }

  /// The number of variables in which `cube` has a state that `bounds` lacks.
  std::size_t count_beyond(const Cube& cube, const Cube& bounds) const {
    bool carry = false;
    std::size_t count = 0;
    for (std::size_t word = 0; word < words(); ++word) {
      count += std::popcount(occupied(cube[word] & ~bounds[word], word, carry));
    }
    return count;
  }
  using Variables = boost::container::small_vector<std::size_t, 16>;
  /// Those variables, in rising order.
  Variables variables_beyond(const Cube& cube, const Cube& bounds) const;
  /// The variables that `cube` restricts.
  Variables active(const Cube& cube) const { return variables_beyond(everything_, cube); }

 private:
  /// The spare bits of the variables that have a state in `bits`. Words must come in order, with the same `carry`.
  std::uint64_t occupied(std::uint64_t bits, std::size_t word, bool& carry) const {
    const __uint128_t sum = __uint128_t{bits} + everything_[word] + (carry ? 1 : 0);
    carry = (sum >> 64) != 0;
    return static_cast<std::uint64_t>(sum) & spare_[word];
  }
  template <class Change>
  void change_literal(Cube& cube, std::size_t variable, Change change) const;

  std::vector<std::size_t> starts_;            ///< Each variable's first bit, then the end.
  std::vector<std::size_t> variables_before_;  ///< For each word, the spare bits in earlier words.
  Cube everything_;
  Cube spare_;
};

/// The charge for keeping a cube. It exceeds the cube's bytes, so that a budget of steps bounds memory too.
inline std::uint64_t steps_to_store(const Space& space) { return 200 + 32 * space.words(); }

}  // namespace rulegen
