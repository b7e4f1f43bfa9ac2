#pragma once

#include <optional>

#include "rulegen/assembly/encoding.hpp"
#include "rulegen/logic/minimize.hpp"

namespace rulegen {

/// A term is a cube that one rule can write, and its price is that rule's size.
class PremiseNotation : public Notation {
 public:
  PremiseNotation(const RuleEncoding& encoding, std::size_t max_premises)
      : encoding_(encoding), space_(encoding.space()), max_premises_(max_premises) {}

  const Space& space() const { return space_; }
  std::size_t price(const Cube& term) const override;
  /// A prime may have holes in a range, and a part of its categories is cheaper than all of them.
  Cover terms_within(const Cube& prime, Budget& budget) const override;

  bool is_term(const Cube& cube) const;
  /// `term` with one premise, or one category of a list, fewer in this variable; the largest saving first.
  Cover shortenings(const Cube& term, std::size_t variable) const;
  /// `term` without "or missing" in this variable, if it says that.
  std::optional<Cube> without_or_missing(const Cube& term, std::size_t variable) const;

 private:
  Cover ranges_within(const Cube& prime, std::size_t variable) const;
  Cover lists_within(const Cube& prime, std::size_t variable, Budget& budget) const;
  /// `cube` with the states from `first` to before `end` toggled.
  Cube toggled(Cube cube, std::size_t variable, std::size_t first, std::size_t end) const;
  /// `cube` with no state in this variable, except that of a missing cell if it has it.
  Cube without_values(const Cube& cube, std::size_t variable) const;

  const RuleEncoding& encoding_;
  const Space& space_;
  std::size_t max_premises_;
};

}  // namespace rulegen
