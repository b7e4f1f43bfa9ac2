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

/// Computes sets of rows from genes. Nearly all of the search's time goes here, so it turns each question into one
/// bit program that the CPU's widest vectors run in a single pass, and it counts the work of each.
///
/// A program is put together step by step: `start`, then for each step its operands and `end_step`, then `run`.
class Evaluator {
 public:
  explicit Evaluator(const Problem& problem) : problem_(problem) {}

  const Problem& problem() const { return problem_; }
  const BitRows& rows() const { return problem_.rows(); }
  const Attributes& attributes() const { return problem_.attributes(); }
  Scratch scratch() const { return Scratch(rows().words()); }

  /// Stores the rows on which the gene holds: none if it has no literal.
  void cover(const Chromosome& owner, const Gene& gene, Word* out);
  std::vector<Scratch> covers(const Chromosome& chromosome);
  Operand operand(const Chromosome& owner, Literal literal) const {
    if (!on_score(literal)) return rows().operand(literal);
    return {owner.slots[slot_of(literal)].rows_below(problem_), is_negated(literal) ? ~Word{0} : 0};
  }

  /// Weighs the rows that none of `above` covers and that `within` does, unless it is null.
  std::int64_t weigh_reaching(std::span<const Scratch> above, const Scratch* within, WordRange range,
                              const Word* weights, Word* out = nullptr);

  void start();
  void add(Operand operand) { operands_.push_back(operand); }
  /// Adds the cover of each of their terms.
  void add(const Chromosome& owner, std::span<const Literal> literals);
  /// The step adds the rows on which all its operands hold to the set, or takes them out.
  void end_step(bool sets) { steps_.push_back({static_cast<std::uint32_t>(operands_.size()), sets}); }
  /// To run the same program again with other steps setting.
  std::span<Step> steps() { return steps_; }
  /// Starts from all rows of `range` or none. Tallies the set by `weights` and stores it in `out`; either may be null.
  Tally run(bool initial, WordRange range, const Word* weights, Word* out);

  void spend(std::uint64_t work) { work_ += work; }
  /// The work since the last call.
  std::uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  /// The rows that have one of the categories in `listed_`, which it empties.
  Operand any_listed();

  const Problem& problem_;
  std::vector<Operand> operands_;
  std::vector<Step> steps_;
  std::vector<Operand> listed_;
  std::vector<Scratch> sets_;
  std::uint64_t work_ = 0;
};

}  // namespace rulegen
