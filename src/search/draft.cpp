#include "draft.hpp"

#include <bit>
#include <cassert>

namespace rulegen {

Draft::Draft(Evaluator& evaluator, Chromosome chromosome)
    : evaluator_(evaluator), chromosome_(std::move(chromosome)), covers_(chromosome_.genes.size()) {}

void Draft::insert(std::size_t position, Gene gene) {
  chromosome_.genes.insert(chromosome_.genes.begin() + position, std::move(gene));
  covers_.emplace(covers_.begin() + position);
  loss_.reset();
}

void Draft::replace(std::size_t position, Gene gene) {
  if (gene == chromosome_.genes[position]) return;
  if (gene.literals != chromosome_.genes[position].literals) covers_[position] = Scratch();
  chromosome_.genes[position] = std::move(gene);
  loss_.reset();
}

void Draft::erase(std::size_t position) {
  chromosome_.genes.erase(chromosome_.genes.begin() + position);
  covers_.erase(covers_.begin() + position);
  loss_.reset();
}

void Draft::set_default(ClassId otherwise) {
  if (std::exchange(chromosome_.otherwise, otherwise) != otherwise) loss_.reset();
}

std::span<const Scratch> Draft::covers(std::size_t except) {
  for (std::size_t i = 0; i < covers_.size(); ++i) {
    if (i == except || covers_[i].get() != nullptr) continue;
    covers_[i] = evaluator_.scratch();
    evaluator_.cover(gene(i), covers_[i].get());
  }
  return covers_;
}

std::int64_t Draft::loss() {
  if (!loss_) loss_ = objective().loss(evaluator_, {chromosome_, covers(genes())}, nullptr);
  assert(*loss_ == full_loss(chromosome_));
  return *loss_;
}

std::int64_t Draft::full_loss(const Chromosome& chromosome) const {
  Evaluator apart(evaluator_.problem());
  return objective().loss(apart, chromosome);
}

std::int64_t Draft::full_gain(std::size_t position, const Gene& gene) const {
  Chromosome trial = chromosome_;
  trial.genes[position] = gene;
  const std::int64_t with = full_loss(trial);
  trial.genes.erase(trial.genes.begin() + position);
  return full_loss(trial) - with;
}

std::unique_ptr<Stake> Draft::stake(std::size_t position) {
  return objective().stake(evaluator_, {chromosome_, covers(position)}, position);
}

std::optional<WrongRow> Draft::wrong_row(Random& random) {
  const Scratch wrong = evaluator_.scratch();
  loss_ = objective().loss(evaluator_, {chromosome_, covers(genes())}, wrong.get());
  if (*loss_ == 0) return std::nullopt;

  const Word* weights = evaluator_.rows().weights();
  Word left = random.below(*loss_);
  std::size_t word = 0;
  for (Word weight = 0; left >= (weight = std::popcount(wrong.get()[word]) * weights[word]); ++word) left -= weight;
  evaluator_.spend(word);
  Word bits = wrong.get()[word];
  for (Word skip = left / weights[word]; skip > 0; --skip) bits &= bits - 1;

  WrongRow found{word * 64 + std::countr_zero(bits)};
  while (evaluator_.rows().range_of(found.answer).end <= word) ++found.answer;
  while (found.decider < genes() && !holds(covers_[found.decider].operand(), found.row)) ++found.decider;
  return found;
}

ClassId Draft::majority(std::size_t position, std::optional<ClassId> barred) {
  const auto above = covers(genes()).first(position);
  const Scratch* own = position < genes() ? &covers_[position] : nullptr;
  std::pair<std::int64_t, ClassId> best{-1, 0};
  for (ClassId answer = 0; answer < evaluator_.rows().classes(); ++answer) {
    if (answer == barred) continue;
    const auto weight =
        evaluator_.weigh_reaching(above, own, evaluator_.rows().range_of(answer), evaluator_.rows().weights());
    if (weight > best.first) best = {weight, answer};
  }
  return best.second;
}

std::int64_t Draft::support(std::size_t position) {
  const auto above = covers(genes()).first(position);
  return evaluator_.weigh_reaching(above, &covers_[position], evaluator_.rows().all(), evaluator_.rows().real_counts());
}

bool Draft::enforce_limits() {
  const RuleLimits& limits = evaluator_.problem().limits();
  const double least_rows = limits.min_support * static_cast<double>(evaluator_.rows().real_rows());
  // From the top, since dropping a rule only adds to the rows of those below.
  for (std::size_t position = 0; position < genes();) {
    const std::size_t size = gene(position).literals.size();
    if (size == 0 || size > limits.max_premises || (least_rows > 0 && support(position) < least_rows)) {
      erase(position);
    } else {
      ++position;
    }
  }
  return limits.allow_list(chromosome_.genes);
}

}  // namespace rulegen
