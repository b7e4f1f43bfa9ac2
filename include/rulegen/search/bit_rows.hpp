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

  std::int64_t total_weight() const { return total_weight_; }
  std::size_t real_rows() const { return real_rows_; }

 private:
  void fill_column(const Attributes& attributes, std::size_t column);

  std::size_t words_ = 0;
  std::size_t row_length_;
  std::size_t real_rows_;
  std::int64_t total_weight_ = 0;
  std::vector<WordRange> class_ranges_;
  AlignedWords bins_;  ///< As words for their huge pages: the rows are read at random.
  AlignedWords columns_, occupied_, weights_, real_counts_;
};

inline bool holds(Operand operand, std::size_t row) {
  return (((operand.words[row / 64] ^ operand.flip) >> (row % 64)) & 1) != 0;
}

}  // namespace rulegen
