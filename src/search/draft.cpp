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
    evaluator_.cover(chromosome_, gene(i), covers_[i].get());
  }
  return covers_;
}

std::int64_t Draft::loss() {
  if (!loss_) loss_ = objective().loss(evaluator_, {chromosome_, covers(genes())}, nullptr).total;
  assert(*loss_ == full_loss(chromosome_));
  return *loss_;
}

std::int64_t Draft::full_loss(const Chromosome& chromosome) const {
  Evaluator apart(evaluator_.problem());
  return objective().loss(apart, chromosome);
}

bool Draft::has_gain(std::size_t position, const Gene& gene, std::int64_t gain) const {
  Chromosome trial = chromosome_;
  trial.genes[position] = gene;
  const std::int64_t with = full_loss(trial);
  trial.genes.erase(trial.genes.begin() + position);
  const std::int64_t without = full_loss(trial);
  // Where a promise is broken, the gain only says by how much.
  const bool broken = !objective().ordered() && std::max(with, without) > evaluator_.rows().total_weight();
  return broken || gain == without - with;
}

std::unique_ptr<Stake> Draft::stake(std::size_t position) {
  return objective().stake(evaluator_, {chromosome_, covers(position)}, position);
}

std::optional<WrongRow> Draft::wrong_row(Random& random) {
  const Scratch wrong = evaluator_.scratch();
  const Loss now = objective().loss(evaluator_, {chromosome_, covers(genes())}, wrong.get());
  loss_ = now.total;
  if (now.wrong_weight == 0) return std::nullopt;

  const Word* weights = evaluator_.rows().weights();
  Word left = random.below(now.wrong_weight);
  std::size_t word = 0;
  for (Word weight = 0; left >= (weight = std::popcount(wrong.get()[word]) * weights[word]); ++word) left -= weight;
  evaluator_.spend(word);
  Word bits = wrong.get()[word];
  for (Word skip = left / weights[word]; skip > 0; --skip) bits &= bits - 1;

  WrongRow found{word * 64 + std::countr_zero(bits)};
  found.answer = placed(objective().conclusion_for(evaluator_, {chromosome_, covers_}, found.row, random));
  while (found.decider < genes() && !holds(covers_[found.decider].operand(), found.row)) ++found.decider;
  return found;
}

ClassId Draft::best_conclusion(std::size_t position, std::optional<ClassId> barred) {
  return placed(objective().best_conclusion(evaluator_, {chromosome_, covers(genes())}, position, barred));
}

ClassId Draft::placed(NewConclusion conclusion) {
  if (const ClassId* known = std::get_if<ClassId>(&conclusion)) return *known;
  return static_cast<ClassId>(add_slot({{std::get<double>(conclusion)}, 0}));
}

void Draft::conclude(std::size_t position, ClassId conclusion) {
  if (position == genes()) return set_default(conclusion);
  replace(position, {gene(position).literals, conclusion});
}

void Draft::refit_constants() {
  if (!is_number(chromosome_.otherwise)) return;
  for (std::size_t position = 0; position <= genes(); ++position) conclude(position, best_conclusion(position));
}

Literal Draft::add_slot(ScoreSlot slot) {
  chromosome_.slots.push_back(std::move(slot));
  return literal_of_slot(chromosome_.slots.size() - 1);
}

std::int64_t Draft::support(std::size_t position) {
  const auto above = covers(genes()).first(objective().ordered() ? position : 0);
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
  chromosome_.tidy_slots();
  return limits.allow_list(chromosome_.genes);
}

}  // namespace rulegen
