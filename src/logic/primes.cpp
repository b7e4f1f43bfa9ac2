#include "rulegen/logic/primes.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "rulegen/core/random.hpp"

namespace rulegen {
namespace {

struct CubeHash {
  std::size_t operator()(const Cube& cube) const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : cube) hash = scramble(hash + word);
    return hash;
  }
};

/// Cubes of which none contains another. Closing them under consensus on one variable after another leaves exactly the
/// primes, with no need to return to a variable (Tison's method).
class ConsensusClosure {
 public:
  ConsensusClosure(const Space& space, Budget& budget) : space_(space), budget_(budget), consensus_(space.words()) {}

  /// Absorption: `cube` stays out if another contains it, and otherwise replaces those that it contains.
  void add(const Cube& cube) {
    const auto container = std::ranges::find_if(cubes_, [&](const Cube& other) { return contains(other, cube); });
    budget_.spend((container - cubes_.begin() + 1) * (space_.words() + 1));
    if (container != cubes_.end()) return;
    budget_.spend(cubes_.size() * (space_.words() + 1) + steps_to_store(space_));
    for (std::size_t index = 0; index < cubes_.size(); ++index) {
      if (contains(cube, cubes_[index])) absorbed_[index] = 1;
    }
    cubes_.push_back(cube);
    absorbed_.push_back(0);
  }

  void close_on(std::size_t variable) {
    const Cube states = space_.with_literal(Cube(space_.words()), variable, space_.everything());
    std::vector<std::size_t> earlier;
    for (std::size_t index = 0; index < cubes_.size() && budget_.spend(space_.words()); ++index) {
      if (contains(cubes_[index], states)) continue;
      for (const std::size_t partner : earlier) {
        if (absorbed_[index] != 0 || !budget_.spend(3 * space_.words() + 2)) break;
        if (absorbed_[partner] == 0 && find_consensus(cubes_[index], cubes_[partner], states)) offer_consensus();
      }
      earlier.push_back(index);
    }
    forget_absorbed();
  }

  Cover sorted() && {
    forget_absorbed();
    std::sort(cubes_.begin(), cubes_.end());
    return std::move(cubes_);
  }

 private:
  /// The union in the variable with these `states`, and the intersection in the others, unless that is nothing new.
  bool find_consensus(const Cube& one, const Cube& other, const Cube& states) {
    std::uint64_t only_one = 0;
    std::uint64_t only_other = 0;
    for (std::size_t word = 0; word < states.size(); ++word) {
      const std::uint64_t differing = (one[word] ^ other[word]) & states[word];
      only_one |= differing & one[word];
      only_other |= differing & other[word];
      consensus_[word] = (one[word] & other[word]) | differing;
    }
    return only_one != 0 && only_other != 0 && !space_.empty(consensus_);
  }

  /// Many pairs have the same consensus, and remembering it is cheaper than absorbing it again.
  void offer_consensus() {
    budget_.spend(4 * space_.words() + 20);
    if (!offered_.insert(consensus_).second) return;
    budget_.spend(steps_to_store(space_));
    add(consensus_);
    if (offered_.size() * space_.words() > max_offered_words) offered_.clear();
  }

  void forget_absorbed() {
    std::erase_if(cubes_, [&](const Cube& cube) { return absorbed_[&cube - cubes_.data()] != 0; });
    absorbed_.assign(cubes_.size(), 0);
  }

  static constexpr std::size_t max_offered_words = 1 << 19;

  const Space& space_;
  Budget& budget_;
  Cover cubes_;
  std::vector<std::uint8_t> absorbed_;
  Cube consensus_;
  std::unordered_set<Cube, CubeHash> offered_;
};

}  // namespace

std::optional<Cover> primes_of(const Space& space, const Cover& cubes, Budget& budget) {
  // From a large truth table the grouped merge lists every implicant, and there can be far too many.
  auto merged = budget.within(budget.left() / 8, [&](Budget& part) { return grouped_merge(space, cubes, part); });
  if (!merged) merged = join_neighbours(space, cubes, budget);

  ConsensusClosure closure(space, budget);
  // The largest come last, and absorb the most.
  for (auto cube = merged->rbegin(); cube != merged->rend() && !budget.spent(); ++cube) closure.add(*cube);
  for (std::size_t variable = 0; variable < space.variables() && budget.spend(steps_to_store(space)); ++variable) {
    closure.close_on(variable);
  }
  if (budget.spent()) return std::nullopt;
  return std::move(closure).sorted();
}

}  // namespace rulegen
