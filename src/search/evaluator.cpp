#include "rulegen/search/evaluator.hpp"

#include "work.hpp"

namespace rulegen {
namespace {

/// One pool a thread, not one an island, so that a thread's islands reuse the same cache lines.
struct ScratchPool {
  std::size_t size = 0;
  std::vector<AlignedWords> spare;
};
thread_local ScratchPool scratch_pool;

}  // namespace

Scratch::Scratch(std::size_t words) : size_(words) {
  ScratchPool& pool = scratch_pool;
  if (pool.size != words) pool = {words, {}};
  if (pool.spare.empty()) pool.spare.push_back(allocate_words(words));
  words_ = std::move(pool.spare.back());
  pool.spare.pop_back();
}

Scratch& Scratch::operator=(Scratch&& other) noexcept {
  std::swap(words_, other.words_);
  std::swap(size_, other.size_);
  return *this;
}

Scratch::~Scratch() {
  if (words_ && scratch_pool.size == size_) scratch_pool.spare.push_back(std::move(words_));
}

void Evaluator::start() {
  operands_.clear();
  steps_.clear();
  sets_.clear();
}

void Evaluator::add(const Chromosome& owner, std::span<const Literal> literals) {
  attributes().for_each_term(literals, [&](GeneTerm term) {
    if (term.size() == 1) return add(operand(owner, term.front()));
    for (const Literal literal : term) (is_negated(literal) ? operands_ : listed_).push_back(rows().operand(literal));
    if (!listed_.empty()) add(any_listed());
  });
}

Operand Evaluator::any_listed() {
  Operand any = listed_.front();
  if (listed_.size() > 1) {
    // All rows, less those that are in none.
    for (Operand& category : listed_) category.flip = ~category.flip;
    const Step none{static_cast<std::uint32_t>(listed_.size()), false};
    any = sets_.emplace_back(scratch()).operand();
    run_program({true, listed_.data(), {&none, 1}}, rows().all(), nullptr, sets_.back().get());
    spend((listed_.size() - 1) * work::pass(rows().words(), 2, false));
  }
  listed_.clear();
  return any;
}

Tally Evaluator::run(bool initial, WordRange range, const Word* weights, Word* out) {
  if (range.size() == 0) return {};
  // Steps that only repeat the initial value change nothing. With many classes that is most of the list.
  BitProgram program{initial, operands_.data(), steps_};
  while (!program.steps.empty() && program.steps.front().sets == initial) {
    program.operands_begin = program.steps.front().operands_end;
    program.steps = program.steps.subspan(1);
  }
  spend(work::pass(range.size(), operands_.size() - program.operands_begin, weights != nullptr));
  return run_program(program, range, weights, out);
}

void Evaluator::cover(const Chromosome& owner, const Gene& gene, Word* out) {
  start();
  add(owner, gene.span());
  end_step(!gene.literals.empty());
  run(false, rows().all(), nullptr, out);
}

std::vector<Scratch> Evaluator::covers(const Chromosome& chromosome) {
  std::vector<Scratch> all;
  all.reserve(chromosome.genes.size());
  for (const Gene& gene : chromosome.genes) cover(chromosome, gene, all.emplace_back(scratch()).get());
  return all;
}

std::int64_t Evaluator::weigh_reaching(std::span<const Scratch> above, const Scratch* within, WordRange range,
                                       const Word* weights, Word* out) {
  start();
  operands_.push_back({rows().padding().words, 0});
  if (within != nullptr) operands_.push_back(within->operand());
  for (const Scratch& cover : above) operands_.push_back({cover.get(), ~Word{0}});
  end_step(true);
  return run(false, range, weights, out).weight;
}

}  // namespace rulegen
