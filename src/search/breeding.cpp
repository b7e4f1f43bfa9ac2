#include <algorithm>
#include <cmath>

#include "row_population.hpp"
#include "scores/score_conclusions.hpp"
#include "scores/score_premises.hpp"
#include "variation.hpp"
#include "work.hpp"

namespace rulegen {
namespace {

/// The share of children bred from the front's chromosome instead of from their place's own.
constexpr double front_parent_share = 0.35;
/// The chance of one more mutation after each.
constexpr double second_mutation = 0.15;
/// The share of promising children that have all their rules tuned.
constexpr double tuned_share = 0.3;
/// The share of mutations that are of a score: where there is none yet, where there is one, and where rules give
/// numbers. Each costs as much as some thirty others.
constexpr double first_score_share = 0.03;
constexpr double score_share = 0.25;
constexpr double number_score_share = 0.85;
// The next three are losses, measured in what one premise saves at the child's size.
/// How much worse than its place's holder a child is, on average, allowed to be.
constexpr double temperature = 0.08;
/// A child this near to its place's holder is promising.
constexpr double promising_margin = 0.3;
/// Tuning drops premises that save up to this much.
constexpr double tuning_price = 0.5;

/// Makes one generation's children: selection, crossover, mutation and local improvement, as the settings choose them.
class Breeder {
 public:
  Breeder(RowPopulation& population, std::uint64_t allowance)
      : population_(population),
        options_(population.options),
        random_(population.random),
        allowance_(allowance),
        selector_(population) {}

  bool has_work_left() {
    population_.count_work();
    return population_.counts.work < allowance_;
  }

  void breed(std::size_t slot, Individual& child) {
    population_.evaluator.spend(work::child);
    Individual* parent = select(slot);
    child = parent != nullptr ? *parent : from_front(slot);
    child.immigrant = false;
    const bool crossed = random_.chance(options_.crossover_rate);
    const auto joint = crossed ? cross(population_, child.chromosome, choose_mate(slot).chromosome) : std::nullopt;
    const bool mutated = random_.chance(options_.mutation_rate);
    if (mutated && options_.mutation == Mutation::position) {
      mutate_position(child.chromosome, attributes(), population_.problem.rows().classes(), options_.genes, random_);
    }
    const bool guided = mutated && options_.mutation == Mutation::guided;
    if ((guided || options_.improve) && has_work_left()) {
      edit(child, slot, joint, guided);
    } else if (crossed || mutated) {
      population_.evaluate(child);
    }
    if (parent != nullptr) population_.credit(*parent, child);
  }

  /// A slightly worse child may take the place, so that a niche can leave a local optimum.
  void compete(std::size_t slot, Individual& child) {
    Individual& holder = population_.members[slot];
    const Niche niche = population_.niches.of(slot, population_.front);
    const double farther = niche.distance(child.chromosome.size()) - niche.distance(holder.chromosome.size());
    const double slack = -temperature * std::log(1 - random_.unit());
    if (farther > 0 || child.chromosome == holder.chromosome) return;
    if (population_.standing(child) + slack >= population_.standing(holder) + farther) std::swap(holder, child);
  }

 private:
  const Attributes& attributes() const { return population_.problem.attributes(); }

  const Individual& from_front(std::size_t slot) {
    return population_.front.within(population_.niches.of(slot, population_.front).draw_size(random_));
  }

  /// Null stands for a member of the front.
  Individual* select(std::size_t slot) {
    const bool from_front = options_.selection == Selection::niche && random_.chance(front_parent_share);
    return from_front ? nullptr : &selector_.select(slot);
  }

  const Individual& choose_mate(std::size_t slot) {
    if (options_.selection != Selection::niche) return *select(slot);
    if (random_.chance(0.5)) return random_.pick(population_.members);
    return random_.chance(0.5) ? from_front(slot) : random_.pick(population_.front.members());
  }

  bool edits_a_score(const Chromosome& chromosome) {
    if (!population_.problem.uses_scores()) return false;
    if (is_number(chromosome.otherwise)) return random_.chance(number_score_share);
    return random_.chance(chromosome.slots.empty() ? first_score_share : score_share);
  }

  /// The steps that look at rows. `child` still has its parent's scores.
  void edit(Individual& child, std::size_t slot, std::optional<std::size_t> joint, bool guided) {
    const Front& front = population_.front;
    const Niche niche = population_.niches.of(slot, front);
    const Individual& holder = population_.members[slot];
    // A rule from the truth table has a premise for every cut. It breaks the limit on premises anyway, and editing a
    // rule takes time in the square of its length, so it goes first.
    const auto too_long = [&](const Gene& gene) {
      return gene.literals.size() > population_.problem.limits().max_premises;
    };
    if (std::erase_if(child.chromosome.genes, too_long) > 0) joint.reset();
    Draft draft(population_.evaluator, child.chromosome);
    const Editing editing{draft, random_, front.price(child.chromosome.size()), options_.improve};

    if (joint && options_.improve) improve_rule(editing, *joint);
    if (guided && !joint && edits_a_score(draft.chromosome())) {
      const auto size = static_cast<double>(draft.chromosome().size());
      const double change = std::clamp(static_cast<double>(niche.draw_size(random_)) - size, -3.0, 3.0);
      const bool numbers = is_number(draft.chromosome().otherwise);
      (numbers ? mutate_score_conclusions : mutate_score_premises)(editing, std::lround(change * random_.unit()));
    } else if (guided && !joint) {
      do {
        const double shortfall = (niche.size - static_cast<double>(draft.chromosome().size())) / niche.width();
        mutate_guided(editing, (1 + shortfall) / 2);
      } while (random_.chance(second_mutation));
    }
    draft.refit_constants();
    // Tuning every rule costs several mutations, so only a new child with a chance of living gets it.
    const std::size_t size = draft.chromosome().size();
    const double bar = front.regret(holder.chromosome.size(), holder.loss) + promising_margin * editing.price;
    if (options_.improve && draft.loss() != child.loss && front.regret(size, draft.loss()) < bar &&
        random_.chance(tuned_share)) {
      if (front.would_take(size, draft.loss())) take(draft, child);
      tune_all_rules(editing, tuning_price * editing.price * random_.unit());
    }
    if (!take(draft, child)) child = holder;
    child.immigrant = false;
  }

  bool take(Draft& draft, Individual& child) {
    if (!draft.enforce_limits()) return false;
    child.chromosome = draft.chromosome();
    ++population_.counts.evaluations;
    population_.set_loss(child, draft.loss());
    population_.front.offer(child);
    return true;
  }

  RowPopulation& population_;
  const SearchOptions& options_;
  Random& random_;
  std::uint64_t allowance_;
  Selector selector_;
};

}  // namespace

void RowPopulation::breed(std::uint64_t allowance) {
  Breeder breeder(*this, allowance);
  if (!by_front())
    return replace_all_but_elite([&](std::size_t slot, Individual& child) { breeder.breed(slot, child); });
  Individual child;
  while (breeder.has_work_left()) {
    const std::size_t slot = random.below(members.size());
    breeder.breed(slot, child);
    breeder.compete(slot, child);
  }
}

}  // namespace rulegen
