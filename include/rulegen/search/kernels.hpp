#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace rulegen {

/// One bit for each of 64 rows.
using Word = std::uint64_t;
/// The widest vector. Bit columns are aligned to it, and ranges begin and end on its multiples.
constexpr std::size_t words_per_block = 8;

struct WordRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

struct Operand {
  const Word* words = nullptr;
  Word flip = 0;  ///< All ones to negate.
};

/// Sets or clears the rows on which all its operands hold. Its operands begin where the step before ended.
struct Step {
  std::uint32_t operands_end = 0;
  bool sets = true;
};

/// A set of rows: all or none at first, then changed by each step in turn. A rule list, read from the bottom up, is
/// one.
struct BitProgram {
  bool initial = false;
  const Operand* operands = nullptr;
  std::span<const Step> steps;
  std::uint32_t operands_begin = 0;
};

struct Tally {
  std::int64_t rows = 0;
  std::int64_t weight = 0;
};

/// Runs the program with the best vector instructions of this CPU. Stores the set in `out` and tallies it by `weights`,
/// one below 2^32 for each word; either may be null.
Tally run_program(const BitProgram& program, WordRange range, const Word* weights, Word* out);

/// Sets a bit for each of 64 times `words` values that is below the threshold.
void floats_below(const float* values, float threshold, std::size_t words, Word* out);

}  // namespace rulegen
