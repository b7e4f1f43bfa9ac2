#pragma once

#include <cstddef>
#include <cstdint>

/// The work model. Results must not depend on the clock, so a search's budget is counted in units of work, and each
/// step is charged by a formula in its sizes. The constants are timings on one core with AVX2, in nanoseconds. They
/// need only be roughly right, but to change one changes how many children fit a generation, and so the rules.
namespace rulegen::work {

/// One bit program over `words` words. Putting it together takes 25, and 3 an operand. An operand's words are read at
/// 7 a nanosecond, and a quarter slower in all because a long list's columns fall out of the nearer caches. Storing a
/// word costs as much as reading one, and tallying it three times that.
constexpr std::uint64_t pass(std::size_t words, std::size_t operands, bool tallied) {
  return 25 + 3 * operands + words * (operands + operands / 4 + (tallied ? 3 : 1)) / 7;
}

/// One histogram: 500 to choose from it, 8 to fetch a row, a half for each of its cells, and 8 to scan a bin.
constexpr std::uint64_t histogram(std::size_t rows, std::size_t columns, std::size_t bins) {
  return 500 + rows * (8 + columns / 2) + bins * 8;
}

/// Going once over a matrix of single-precision features, at 6 cells a nanosecond, with an exponential for each row.
constexpr std::uint64_t features_pass(std::size_t rows, std::size_t features) { return rows * (12 + features) / 6; }

/// The products of all pairs of features, at 25 a nanosecond, and two passes to prepare them.
constexpr std::uint64_t feature_pairs(std::size_t rows, std::size_t features) {
  return rows * features * features / 25 + 2 * features_pass(rows, features);
}

/// Fetching a feature for scattered rows, at 1.5 for each part of it.
constexpr std::uint64_t feature_values(std::size_t rows, std::size_t parts) { return rows * parts * 3 / 2; }

/// Judging all features on one column: a histogram of rows that are `width` numbers wide, and two sweeps over its bins.
constexpr std::uint64_t feature_search(std::size_t rows, std::size_t bins, std::size_t width) {
  return (rows + 4 * bins) * (5 + width / 6);
}

/// A score on all rows, at 8 cells a nanosecond.
constexpr std::uint64_t sums(std::size_t words, std::size_t parts) { return words * 8 * (parts + 1); }

/// One step on the 64 numbers of a word.
constexpr std::uint64_t number_word = 7;

/// Selecting and copying a child, apart from its scoring.
constexpr std::uint64_t child = 300;

/// Probing a chromosome: mostly hashing its genes, since the network has seen nearly all of them before.
constexpr std::uint64_t probe(std::size_t genes) { return 100 + 50 * genes; }

/// What a generation grants for each place in the population when children are edited against the rows: about one
/// child, which takes some hundred short passes and a few histograms.
constexpr std::uint64_t guided_child(std::size_t words) { return 20000 + 100 * words; }

/// Scores get as much work again as the plain premises that they compete with. Numbers are slower to score, and their
/// sample is a quarter of the size.
constexpr std::uint64_t times_for(bool scores, bool numbers) { return numbers ? 5 : scores ? 2 : 1; }

}  // namespace rulegen::work
