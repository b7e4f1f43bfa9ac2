#include "rulegen/search/workbench.hpp"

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

std::uint64_t Workbench::pass_work(std::size_t words, std::size_t operands, bool tallied) {
  // A long list's columns no longer fit the nearer caches.
  return 25 + 3 * operands + words * (operands + operands / 4 + (tallied ? 3 : 1)) / 7;
}

void Workbench::clear() {
  operands_.clear();
  steps_.clear();
  step_classes_.clear();
  sets_.clear();
}

void Workbench::add_literals(std::span<const Literal> literals) {
  const auto in_list = [&](Literal literal) { return !attributes().on_number(literal) && !is_negated(literal); };
  for (auto literal = literals.begin(); literal != literals.end();) {
    if (!in_list(*literal)) {
      operands_.push_back(rows().operand(*literal++));
      continue;
    }
    const std::uint32_t column = attributes().of(*literal).column;
    for (; literal != literals.end() && attributes().of(*literal).column == column; ++literal)
      (in_list(*literal) ? listed_ : operands_).push_back(rows().operand(*literal));
    operands_.push_back(any_listed());
  }
}

Operand Workbench::any_listed() {
  Operand any = listed_.front();
  if (listed_.size() > 1) {
    // All rows, less those that are in none.
    for (Operand& category : listed_) category.flip = ~category.flip;
    const Step none{static_cast<std::uint32_t>(listed_.size()), false};
    any = sets_.emplace_back(scratch()).operand();
    run_program({true, listed_.data(), {&none, 1}}, rows().all(), nullptr, sets_.back().get());
    spend((listed_.size() - 1) * pass_work(rows().words(), 2, false));
  }
  listed_.clear();
  return any;
}

void Workbench::end_step(bool sets, ClassId then) {
  steps_.push_back({static_cast<std::uint32_t>(operands_.size()), sets});
  step_classes_.push_back(then);
}

Tally Workbench::run(bool initial, WordRange range, const Word* weights, Word* out) {
  if (range.size() == 0) return {};
  // Steps that only repeat the initial value change nothing. With many classes that is most of the list.
  BitProgram program{initial, operands_.data(), steps_};
  while (!program.steps.empty() && program.steps.front().sets == initial) {
    program.operands_begin = program.steps.front().operands_end;
    program.steps = program.steps.subspan(1);
  }
  spend(pass_work(range.size(), operands_.size() - program.operands_begin, weights != nullptr));
  return run_program(program, range, weights, out);
}

Tally Workbench::run_verdicts(std::size_t rules, ClassId otherwise, ClassId answer, bool right, const Word* weights,
                              Word* out) {
  for (std::size_t i = 0; i < rules; ++i) steps_[i].sets = (step_classes_[i] == answer) == right;
  return run((otherwise == answer) == right, rows().range_of(answer), weights, out);
}

std::int64_t Workbench::run_errors(ClassId otherwise, Word* out) {
  const std::size_t rules = steps_.size();
  operands_.push_back(rows().padding());
  end_step(false);
  std::int64_t errors = 0;
  for (ClassId answer = 0; answer < static_cast<ClassId>(rows().classes()); ++answer) {
    errors += run_verdicts(rules, otherwise, answer, false, rows().weights(), out).weight;
  }
  return errors;
}

std::int64_t Workbench::errors(const Chromosome& chromosome) {
  clear();
  // This pass also loads all the genes at once; the backward one would wait for each in turn.
  std::size_t literals = 0;
  for (const Gene& gene : chromosome.genes) literals += gene.literals.size();
  operands_.reserve(literals + 1);
  for (std::size_t i = chromosome.genes.size(); i-- > 0;) {
    const Gene& gene = chromosome.genes[i];
    if (gene.literals.empty()) continue;
    add_literals({gene.literals.data(), gene.literals.size()});
    end_step(true, gene.then);
  }
  return run_errors(chromosome.otherwise, nullptr);
}

std::int64_t Workbench::errors(const Chromosome& chromosome, std::span<const Scratch> covers, Word* out) {
  clear();
  for (std::size_t i = covers.size(); i-- > 0;) {
    operands_.push_back(covers[i].operand());
    end_step(true, chromosome.genes[i].then);
  }
  return run_errors(chromosome.otherwise, out);
}

void Workbench::stake(const Chromosome& chromosome, std::span<const Scratch> covers, std::size_t position, Word* out) {
  clear();
  for (std::size_t i = covers.size(); i-- > 0;) {
    operands_.push_back(i == position ? rows().padding() : covers[i].operand());
    end_step(false, chromosome.genes[i].then);
  }
  const ClassId then = chromosome.genes[position].then;
  for (ClassId answer = 0; answer < static_cast<ClassId>(rows().classes()); ++answer) {
    run_verdicts(covers.size() - position - 1, chromosome.otherwise, answer, answer != then, nullptr, out);
  }
}

void Workbench::cover(const Gene& gene, Word* out) {
  clear();
  add_literals({gene.literals.data(), gene.literals.size()});
  end_step(!gene.literals.empty());
  run(false, rows().all(), nullptr, out);
}

Effect Workbench::effect(const Scratch& among, std::span<const Literal> literals, ClassId then, Word* out) {
  clear();
  operands_.push_back(among.operand());
  add_literals(literals);
  end_step(true);
  const WordRange own = rows().range_of(then);
  const Tally before = run(false, {0, own.begin}, rows().weights(), out);
  const Tally fixed = run(false, own, rows().weights(), out);
  const Tally after = run(false, {own.end, rows().words()}, rows().weights(), out);
  return {fixed, {before.rows + after.rows, before.weight + after.weight}};
}

std::int64_t Workbench::weigh_reaching(std::span<const Scratch> above, const Scratch* within, WordRange range,
                                       const Word* weights) {
  clear();
  operands_.push_back({rows().padding().words, 0});
  if (within != nullptr) operands_.push_back(within->operand());
  for (const Scratch& cover : above) operands_.push_back({cover.get(), ~Word{0}});
  end_step(true);
  return run(false, range, weights, nullptr).weight;
}

}  // namespace rulegen
