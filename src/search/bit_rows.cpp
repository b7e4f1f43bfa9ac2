#include "rulegen/search/bit_rows.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <new>
#include <string_view>
#include <tuple>

#include "rulegen/core/parallel.hpp"

namespace rulegen {
namespace {

std::size_t rounded_up(std::size_t count, std::size_t multiple) { return (count + multiple - 1) / multiple * multiple; }

/// What the rows of one word share.
struct RowKind {
  ClassId answer = 0;
  Word weight = 0;
  Word real_count = 0;

  auto key() const { return std::tie(answer, weight, real_count); }
  bool operator<(const RowKind& other) const { return key() < other.key(); }
  bool operator==(const RowKind&) const = default;
};

RowKind kind_of(const Sample& sample, std::size_t row, Word copies) {
  return {sample.answers[row], sample.weights[row] * copies, row < sample.real_rows ? copies : 0};
}

/// For the first of each set of equal rows their number, and 0 for the others.
std::vector<std::uint32_t> count_copies(const Sample& sample) {
  const std::size_t length = sample.columns.size();
  const auto bins = [&](std::size_t row) {
    return std::string_view(reinterpret_cast<const char*>(sample.bins.data()) + row * length, length);
  };
  const auto values = [&, width = sample.values_per_row() * sizeof(float)](std::size_t row) {
    return std::string_view(reinterpret_cast<const char*>(sample.values.data()) + row * width, width);
  };
  constexpr RowIndex vacant = ~RowIndex{0};
  std::vector<RowIndex> firsts(std::bit_ceil(2 * sample.rows()), vacant);
  std::vector<std::uint32_t> copies(sample.rows());
  for (RowIndex row = 0; row < sample.rows(); ++row) {
    const auto differs = [&](RowIndex other) {
      const bool too_heavy = Word{sample.weights[row]} * (copies[other] + 1) >> 32 != 0;
      return bins(other) != bins(row) || values(other) != values(row) ||
             (!sample.numbers.empty() && sample.numbers[other] != sample.numbers[row]) ||
             kind_of(sample, other, 1) != kind_of(sample, row, 1) || too_heavy;
    };
    const std::hash<std::string_view> hash;
    std::size_t slot = (hash(bins(row)) ^ hash(values(row)) ^ scramble(sample.answers[row])) & (firsts.size() - 1);
    while (firsts[slot] != vacant && differs(firsts[slot])) slot = (slot + 1) & (firsts.size() - 1);
    if (firsts[slot] == vacant) firsts[slot] = row;
    ++copies[firsts[slot]];
  }
  return copies;
}

/// A row with 5 copies becomes one of weight 1 and one of weight 4, so that few different weights arise.
std::map<RowKind, std::vector<RowIndex>> rows_by_kind(const Sample& sample) {
  std::map<RowKind, std::vector<RowIndex>> kinds;
  const std::vector<std::uint32_t> copies = count_copies(sample);
  for (RowIndex row = 0; row < sample.rows(); ++row) {
    for (std::uint32_t left = copies[row]; left != 0; left &= left - 1) {
      kinds[kind_of(sample, row, Word{1} << std::countr_zero(left))].push_back(row);
    }
  }
  return kinds;
}

AlignedWords zero_words(std::size_t count) {
  AlignedWords words = allocate_words(count);
  std::fill_n(words.get(), count, 0);
  return words;
}

}  // namespace

AlignedWords allocate_words(std::size_t count) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t alignment = count * sizeof(Word) >= huge_page ? huge_page : words_per_block * sizeof(Word);
  const std::size_t bytes = rounded_up(count * sizeof(Word) + 1, alignment);
  AlignedWords words(static_cast<Word*>(std::aligned_alloc(alignment, bytes)));
  if (!words) throw std::bad_alloc();
  if (alignment == huge_page) madvise(words.get(), bytes, MADV_HUGEPAGE);
  return words;
}

BitRows::BitRows(const Sample& sample, const Attributes& attributes)
    : row_length_(sample.columns.size()),
      real_rows_(sample.real_rows),
      sample_rows_(sample.rows()),
      class_ranges_(sample.classes.size()) {
  const auto kinds = rows_by_kind(sample);
  for (const auto& [kind, rows] : kinds) class_ranges_[kind.answer].end += rounded_up(rows.size(), 64) / 64;
  std::vector<std::size_t> next_word;
  for (WordRange& range : class_ranges_) {
    range = {words_, words_ + rounded_up(range.end, words_per_block)};
    next_word.push_back(range.begin);
    words_ = range.end;
  }

  occupied_ = zero_words(words_);
  weights_ = zero_words(words_);
  real_counts_ = zero_words(words_);
  bins_ = zero_words(words_ * 64 * row_length_ / sizeof(Word));
  std::vector<RowIndex> origins(sample.values.empty() && sample.numbers.empty() ? 0 : words_ * 64);
  for (const auto& [kind, rows] : kinds) {
    std::size_t place = next_word[kind.answer] * 64;
    for (const RowIndex row : rows) {
      std::copy_n(sample.bins.data() + row * row_length_, row_length_,
                  reinterpret_cast<Bin*>(bins_.get()) + place * row_length_);
      occupied_.get()[place / 64] |= Word{1} << (place % 64);
      weights_.get()[place / 64] = kind.weight;
      real_counts_.get()[place / 64] = kind.real_count;
      if (!origins.empty()) origins[place] = row;
      ++place;
    }
    next_word[kind.answer] = rounded_up(place, 64) / 64;
    total_weight_ += static_cast<std::int64_t>(kind.weight * rows.size());
  }

  columns_ = allocate_words(attributes.size() * words_);
  parallel_for(row_length_, [&](std::size_t column) { fill_column(attributes, column); });
  fill_values(sample, origins);
  find_real_ranges();
}

void BitRows::fill_values(const Sample& sample, std::span<const RowIndex> origins) {
  for (std::size_t place = 0; const Binning& column : sample.columns)
    value_places_.push_back(column.numeric() ? place++ : 0);
  typical_number_ = sample.typical_number;
  for (std::size_t row = 0; row < origins.size() && !sample.numbers.empty(); ++row)
    numbers_.push_back(sample.numbers[origins[row]]);
  const std::size_t width = sample.values_per_row();
  values_ = allocate_words(width * origins.size() * sizeof(float) / sizeof(Word));
  auto* const values = reinterpret_cast<float*>(values_.get());
  parallel_for(origins.size() / 512, [&](std::size_t block) {
    for (std::size_t column = 0; column < width; ++column) {
      for (std::size_t row = block * 512; row < (block + 1) * 512; ++row) {
        values[column * origins.size() + row] = sample.values[origins[row] * width + column];
      }
    }
  });
}

void BitRows::find_real_ranges() {
  const auto has_real_rows = [&](std::size_t word) {
    return std::ranges::any_of(std::span(real_counts() + word, words_per_block), std::identity());
  };
  for (WordRange range : class_ranges_) {
    while (range.size() > 0 && !has_real_rows(range.begin)) range.begin += words_per_block;
    while (range.size() > 0 && !has_real_rows(range.end - words_per_block)) range.end -= words_per_block;
    real_ranges_.push_back(range);
  }
}

void BitRows::fill_column(const Attributes& attributes, std::size_t column) {
  using Block = std::array<Word, words_per_block>;
  const Binning& binning = attributes.columns()[column];
  std::vector<Block> in_bin(binning.missing_bin() + 1);
  for (std::size_t word = 0; word < words_; word += words_per_block) {
    std::ranges::fill(in_bin, Block{});
    // Across the words first, so that neighbouring writes do not wait for each other.
    for (std::size_t bit = 0; bit < 64; ++bit) {
      for (std::size_t i = 0; i < words_per_block; ++i)
        in_bin[bins((word + i) * 64 + bit)[column]][i] |= Word{1} << bit;
    }
    Block passing{};
    for (std::size_t test = 0; test <= attributes.tests(column); ++test) {
      Word* plain = columns_.get() + attributes.literal(column, test, false, false) / 2 * words_ + word;
      for (std::size_t i = 0; i < words_per_block; ++i) {
        plain[i] = passing[i];
        if (binning.has_missing) plain[words_ + i] = passing[i] | in_bin.back()[i];
        passing[i] = (binning.numeric() ? passing[i] : 0) | in_bin[test][i];
      }
    }
  }
}

}  // namespace rulegen
