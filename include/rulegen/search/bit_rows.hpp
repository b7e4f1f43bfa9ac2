#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "rulegen/sample/sample.hpp"
#include "rulegen/search/attributes.hpp"
#include "rulegen/search/kernels.hpp"

namespace rulegen {

struct FreeWords {
  void operator()(Word* words) const { std::free(words); }
};
using AlignedWords = std::unique_ptr<Word, FreeWords>;
/// Not initialised.
AlignedWords allocate_words(std::size_t count);

/// A sample as one bit column for each attribute. Equal rows are merged. The rows of a word share a class and a weight,
/// and each class has one range of words, so weighing a set of rows takes one popcount and one product a word.
class BitRows {
 public:
  BitRows(const Sample& sample, const Attributes& attributes);

  std::size_t words() const { return words_; }
  ClassId classes() const { return static_cast<ClassId>(class_ranges_.size()); }
  WordRange all() const { return {0, words_}; }
  WordRange range_of(ClassId answer) const { return class_ranges_[answer]; }

  Operand operand(Literal literal) const {
    return {columns_.get() + literal / 2 * words_, is_negated(literal) ? ~Word{0} : 0};
  }
  /// The bits that fill up words and stand for no row.
  Operand padding() const { return {occupied_.get(), ~Word{0}}; }
  const Word* weights() const { return weights_.get(); }
  /// Weights that count the table's rows and not the queries.
  const Word* real_counts() const { return real_counts_.get(); }
  const Bin* bins(std::size_t row) const { return reinterpret_cast<const Bin*>(bins_.get()) + row * row_length_; }

  /// The `Sample::values` of a numeric column, for every row. Only a sample drawn for scores has them.
  const float* values(std::size_t column) const {
    return reinterpret_cast<const float*>(values_.get()) + value_places_[column] * words_ * 64;
  }
  /// `Sample::numbers`, for every row; null for classes.
  const float* numbers() const { return numbers_.empty() ? nullptr : numbers_.data(); }
  double typical_number() const { return typical_number_; }
  /// The words of one class among which are those of the table's own rows.
  WordRange real_range_of(ClassId answer) const { return real_ranges_[answer]; }

  std::int64_t total_weight() const { return total_weight_; }
  std::size_t real_rows() const { return real_rows_; }
  std::size_t sample_rows() const { return sample_rows_; }

 private:
  void fill_column(const Attributes& attributes, std::size_t column);
  void fill_values(const Sample& sample, std::span<const RowIndex> origins);
  void find_real_ranges();

  std::size_t words_ = 0;
  std::size_t row_length_;
  std::size_t real_rows_;
  std::size_t sample_rows_;
  std::int64_t total_weight_ = 0;
  std::vector<WordRange> class_ranges_;
  std::vector<WordRange> real_ranges_;
  std::vector<float> numbers_;
  double typical_number_ = 0;
  std::vector<std::size_t> value_places_;  ///< For each column, how many numeric ones come before it.
  AlignedWords bins_;                      ///< As words for their huge pages: the rows are read at random.
  AlignedWords columns_, occupied_, weights_, real_counts_, values_;
};

/// Visits every `stride`th word from a random start. The rows of a kind are in random order, so that is a fair sample.
template <class Visit>
void for_some_words(WordRange range, double stride, Random& random, Visit visit) {
  constexpr std::size_t parts = 256;  // Of a word, so that the stride need not be whole.
  const auto step = static_cast<std::size_t>(stride * parts);
  for (std::size_t at = range.begin * parts + random.below(step); at < range.end * parts; at += step) visit(at / parts);
}

inline bool holds(Operand operand, std::size_t row) {
  return (((operand.words[row / 64] ^ operand.flip) >> (row % 64)) & 1) != 0;
}

}  // namespace rulegen
