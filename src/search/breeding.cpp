#include <algorithm>
#include <cmath>
#include <numeric>

#include "guided.hpp"
#include "population.hpp"
#include "rulegen/search/classic.hpp"

namespace rulegen {
namespace {

constexpr double front_parent_share = 0.35;
constexpr double second_mutation = 0.15;
constexpr double polish_share = 0.3;
// These three are in premises' worth of errors.
constexpr double temperature = 0.08;
constexpr double polish_margin = 0.3;
constexpr double polish_price = 0.5;

/// Selection, crossover, mutation and local improvement, as the settings choose them.
class Breeder {
 public:
  Breeder(Population& population, std::uint64_t allowance)
      : population_(population), options_(population.options), random_(population.random), allowance_(allowance) {
    if (options_.selection != Selection::roulette) return;
    std::vector<double> fitness;
    fitness.reserve(population.members.size());
    for (const Individual& member : population.members) fitness.push_back(member.fitness);
    roulette_.emplace(fitness);
  }

  bool has_work_left() {
    population_.count_work();
    return population_.counts.work < allowance_;
  }

  void breed(std::size_t slot, Individual& child) {
    population_.bench.spend(child_work);
    Individual* parent = select(slot);
    child = parent != nullptr ? *parent : from_front(slot);
    child.immigrant = false;
    const bool crossed = random_.chance(options_.crossover_rate);
    const std::optional<std::size_t> joint = crossed ? cross(child.chromosome, slot) : std::nullopt;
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
    auto& members = population_.members;
    if (roulette_) return &members[roulette_->spin(random_)];
    if (options_.selection == Selection::tournament) {
      Individual& one = random_.pick(members);
      Individual& other = random_.pick(members);
      return population_.standing(one) >= population_.standing(other) ? &one : &other;
    }
    return !population_.by_probe() && random_.chance(front_parent_share) ? nullptr : &members[slot];
  }

  const Individual& choose_mate(std::size_t slot) {
    if (options_.selection != Selection::niche) return *select(slot);
    if (population_.by_probe() || random_.chance(0.5)) return random_.pick(population_.members);
    return random_.chance(0.5) ? from_front(slot) : random_.pick(population_.front.members());
  }

  /// Returns the first gene that came from the mate, if any did.
  std::optional<std::size_t> cross(Chromosome& child, std::size_t slot) {
    const Chromosome& mate = choose_mate(slot).chromosome;
    const std::size_t joint = options_.crossover == Crossover::one_point
                                  ? cross_at_one_point(child, mate, attributes(), random_)
                                  : cross_rules(child, mate, random_);
    if (!population_.by_front() && child.genes.size() > options_.genes) child.genes.resize(options_.genes);
    return joint < child.genes.size() ? std::optional(joint) : std::nullopt;
  }

  /// The steps that look at rows. `child` still has its parent's scores.
  void edit(Individual& child, std::size_t slot, std::optional<std::size_t> joint, bool guided) {
    const Front& front = population_.front;
    const Niche niche = population_.niches.of(slot, front);
    const Individual& holder = population_.members[slot];
    // A line of the truth table has a premise for every cut. It could not stay, and to edit it takes their square.
    const auto too_long = [&](const Gene& gene) {
      return gene.literals.size() > population_.problem.limits().max_premises;
    };
    if (std::erase_if(child.chromosome.genes, too_long) > 0) joint.reset();
    Draft draft(population_.bench, child.chromosome);
    const Editing editing{draft, random_, front.price(child.chromosome.size()), options_.improve};

    if (joint && options_.improve) improve_rule(editing, *joint);
    if (guided && !joint) {
      do {
        const double shortfall = (niche.size - static_cast<double>(draft.chromosome().size())) / niche.width();
        mutate_guided(editing, (1 + shortfall) / 2);
      } while (random_.chance(second_mutation));
    }
    // Tuning every rule costs several mutations, so only a new child with a chance of living gets it.
    const std::size_t size = draft.chromosome().size();
    const double bar = front.regret(holder.chromosome.size(), holder.errors) + polish_margin * editing.price;
    if (options_.improve && draft.errors() != child.errors && front.regret(size, draft.errors()) < bar &&
        random_.chance(polish_share)) {
      if (front.would_take(size, draft.errors())) take(draft, child);
      polish(editing, polish_price * editing.price * random_.unit());
    }
    if (!take(draft, child)) child = holder;
    child.immigrant = false;
  }

  bool take(Draft& draft, Individual& child) {
    if (!draft.enforce_limits()) return false;
    child.chromosome = draft.chromosome();
    population_.score(child, draft.errors());
    population_.front.offer(child);
    return true;
  }

  Population& population_;
  const SearchOptions& options_;
  Random& random_;
  std::uint64_t allowance_;
  std::optional<Roulette> roulette_;
};

void breed_into_niches(Population& population, Breeder& breeder) {
  Individual child;
  while (breeder.has_work_left()) {
    const std::size_t slot = population.random.below(population.members.size());
    breeder.breed(slot, child);
    breeder.compete(slot, child);
  }
}

void replace_all_but_elite(Population& population, Breeder& breeder) {
  auto& members = population.members;
  // Kept between generations, so that children reuse the memory of their grandparents.
  thread_local std::vector<Individual> next;
  next.resize(members.size());
  const std::size_t elite = population.options.elite;
  for (std::size_t slot = elite; slot < members.size(); ++slot) breeder.breed(slot, next[slot]);

  std::vector<std::size_t> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::partial_sort(order, order.begin() + elite, {},
                            [&](std::size_t i) { return std::pair(-members[i].fitness, i); });
  for (std::size_t slot = 0; slot < elite; ++slot) next[slot] = members[order[slot]];
  members.swap(next);
}

}  // namespace

void breed_generation(Population& population, std::uint64_t allowance) {
  Breeder breeder(population, allowance);
  if (population.by_front()) {
    breed_into_niches(population, breeder);
  } else {
    replace_all_but_elite(population, breeder);
  }
}

}  // namespace rulegen
