#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "rulegen/search/problem.hpp"

namespace rulegen {

/// A bit column for temporary use, from the calling thread's pool.
class Scratch {
 public:
  Scratch() = default;
  explicit Scratch(std::size_t words);
  Scratch(Scratch&&) noexcept = default;
  Scratch& operator=(Scratch&& other) noexcept;
  ~Scratch();

  Word* get() const { return words_.get(); }
  Operand operand() const { return {words_.get(), 0}; }

 private:
  AlignedWords words_;
  std::size_t size_ = 0;
};

/// What a rule would change: the rows that it would put right and those that it would put wrong.
struct Effect {
  Tally fixed;
  Tally broken;

  std::int64_t gain() const { return fixed.weight - broken.weight; }
};

/// Builds bit programs from genes, runs them, and counts the work.
class Workbench {
 public:
  explicit Workbench(const Problem& problem) : problem_(problem) {}

  const Problem& problem() const { return problem_; }
  const BitRows& rows() const { return problem_.rows(); }
  const Attributes& attributes() const { return problem_.attributes(); }
  Scratch scratch() const { return Scratch(rows().words()); }

  /// The weight of the rows on which the chromosome and the network differ. A gene with no literal is no rule.
  std::int64_t errors(const Chromosome& chromosome);
  /// The same from the genes' covers. Stores those rows in `out`, unless it is null.
  std::int64_t errors(const Chromosome& chromosome, std::span<const Scratch> covers, Word* out);
  /// Stores the rows whose verdict the gene at `position` decides: they reach it, and it is right where the genes below
  /// are wrong, or the reverse.
  void stake(const Chromosome& chromosome, std::span<const Scratch> covers, std::size_t position, Word* out);
  void cover(const Gene& gene, Word* out);
  /// The effect of concluding `then` on the rows of `among` that satisfy `literals`. Stores them unless `out` is null.
  Effect effect(const Scratch& among, std::span<const Literal> literals, ClassId then, Word* out);
  /// Weighs the rows that none of `above` covers and that `within` does, unless it is null.
  std::int64_t weigh_reaching(std::span<const Scratch> above, const Scratch* within, WordRange range,
                              const Word* weights);

  void spend(std::uint64_t work) { work_ += work; }
  /// The work since the last call.
  std::uint64_t take_work() { return std::exchange(work_, 0); }
  /// The work of one pass over `words` words.
  static std::uint64_t pass_work(std::size_t words, std::size_t operands, bool tallied);

 private:
  void clear();
  void add_literals(std::span<const Literal> literals);
  /// The rows that have one of the categories in `listed_`, which it empties.
  Operand any_listed();
  void end_step(bool sets, ClassId then = 0);
  Tally run(bool initial, WordRange range, const Word* weights, Word* out);
  /// With the first `rules` steps as a rule list: the rows of one class that it gets right, or wrong.
  Tally run_verdicts(std::size_t rules, ClassId otherwise, ClassId answer, bool right, const Word* weights, Word* out);
  std::int64_t run_errors(ClassId otherwise, Word* out);

  const Problem& problem_;
  std::vector<Operand> operands_;
  std::vector<Step> steps_;
  std::vector<ClassId> step_classes_;
  std::vector<Operand> listed_;
  std::vector<Scratch> sets_;
  std::uint64_t work_ = 0;
};

}  // namespace rulegen
