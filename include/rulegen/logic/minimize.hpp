#pragma once

#include <cstddef>

#include "rulegen/logic/budget.hpp"
#include "rulegen/logic/cube.hpp"

namespace rulegen {

/// A function that must hold on `on` and may hold on `dont_care`. A point in both is a don't-care.
struct LogicFunction {
  Cover on;
  Cover dont_care;
};

/// Which cubes can be written as one term, and at what price. As it stands: any cube, for one.
class Notation {
 public:
  virtual ~Notation() = default;

  virtual std::size_t price(const Cube& /*term*/) const { return 1; }
  /// Terms inside `prime`, such that every term inside it lies in one of them that costs no more.
  virtual Cover terms_within(const Cube& prime, Budget& /*budget*/) const { return {prime}; }

  std::size_t total_price(const Cover& terms) const;
};

struct Minimized {
  Cover cover;
  bool proven_minimal = false;
};

/// The cheapest cover of a function whose `on` cubes are terms: primes, essential primes, then an exact cover of the
/// rest. When the budget ends, the cheapest that was found, which may be `on` itself.
Minimized minimize(const Space& space, const LogicFunction& function, const Notation& notation, Budget& budget);

/// A cover with no more cubes than `on`, for when there are too many primes to list: each cube loses the literals that
/// it does not need, and then cubes that the others cover go.
Cover expand_and_prune(const Space& space, const LogicFunction& function, Budget& budget);

}  // namespace rulegen
