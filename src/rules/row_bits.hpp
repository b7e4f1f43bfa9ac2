#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace rulegen {

/// A set of rows within one block, as a bit for each row, so that a rule is evaluated on 64 rows or more in one step.
/// A block is short enough for the bits of all a front's premises to stay in the processor's cache.
class RowBits {
 public:
  static constexpr std::size_t capacity = 2048;

  /// The cells that pass `test`.
  template <class Cell, class Test>
  static RowBits where(std::span<const Cell> cells, Test test) {
    RowBits bits;
    const std::size_t whole = cells.size() / 64;
    for (std::size_t word = 0; word < whole; ++word) bits.words_[word] = pack(&cells[word * 64], 64, test);
    if (cells.size() % 64 != 0) bits.words_[whole] = pack(&cells[whole * 64], cells.size() % 64, test);
    return bits;
  }
  static RowBits first(std::size_t rows) {
    RowBits bits;
    for (std::size_t word = 0; word < rows / 64; ++word) bits.words_[word] = ~std::uint64_t{0};
    if (rows % 64 != 0) bits.words_[rows / 64] = (std::uint64_t{1} << (rows % 64)) - 1;
    return bits;
  }

  std::uint64_t word(std::size_t index) const { return words_[index]; }
  void set(std::size_t row) { words_[row / 64] |= std::uint64_t{1} << (row % 64); }
  RowBits operator&(const RowBits& other) const {
    return combined(other, [](auto mine, auto theirs) { return mine & theirs; });
  }
  RowBits operator|(const RowBits& other) const {
    return combined(other, [](auto mine, auto theirs) { return mine | theirs; });
  }
  RowBits without(const RowBits& other) const {
    return combined(other, [](auto mine, auto theirs) { return mine & ~theirs; });
  }

  std::uint64_t count() const {
    std::uint64_t total = 0;
    for (const std::uint64_t word : words_) total += std::popcount(word);
    return total;
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t left = words_[word]; left != 0; left &= left - 1) visit(word * 64 + std::countr_zero(left));
    }
  }

 private:
  /// Without a branch, so that the compiler turns it into vector compares and shifts.
  template <class Cell, class Test>
  static std::uint64_t pack(const Cell* cells, std::uint64_t count, Test test) {
    std::uint64_t word = 0;
    for (std::uint64_t i = 0; i < count; ++i) word |= static_cast<std::uint64_t>(test(cells[i])) << i;
    return word;
  }
  template <class Combine>
  RowBits combined(const RowBits& other, Combine combine) const {
    RowBits result;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      result.words_[word] = combine(words_[word], other.words_[word]);
    }
    return result;
  }

  std::array<std::uint64_t, capacity / 64> words_{};
};

}  // namespace rulegen
