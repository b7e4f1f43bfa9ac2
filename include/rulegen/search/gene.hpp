#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>

#include "rulegen/core/random.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen {

/// An attribute or its negation: twice the attribute's number, plus one when negated.
using Literal = std::uint32_t;

/// The literals from here on test a chromosome's own scores, two for each of its slots: below the slot's threshold, and
/// negated, at least that.
constexpr Literal first_score_literal = 1U << 30;
constexpr bool on_score(Literal literal) { return literal >= first_score_literal; }
constexpr std::size_t slot_of(Literal literal) { return (literal - first_score_literal) / 2; }
constexpr Literal literal_of_slot(std::size_t slot) { return first_score_literal + 2 * static_cast<Literal>(slot); }

/// A rule concludes a class or, as the literal of a slot, that slot's number.
constexpr bool is_number(ClassId conclusion) { return conclusion >= static_cast<ClassId>(first_score_literal); }

/// The conclusion of a default that leaves its rows to someone else.
constexpr ClassId undecided = -1;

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

}  // namespace rulegen
