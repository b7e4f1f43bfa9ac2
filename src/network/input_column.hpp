#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "kernels.hpp"
#include "rulegen/data/table.hpp"
#include "tensor.hpp"

namespace rulegen::importer {

/// The texts that a network tells apart in one column, with the numbers that stand for them.
class Vocabulary {
 public:
  Vocabulary() = default;
  explicit Vocabulary(const std::map<std::string, double>& words);

  /// Allows only for spaces around the network's text: the table's reader settles other spellings.
  double of_text(const std::string& text) const;
  double of_number(double number) const { return std::isnan(number) ? missing_ : by_number_(number); }
  double of_missing() const { return missing_; }
  /// Whether `text`, without the spaces around it, stands for `word` and not for a missing cell.
  bool spells(const std::string& text, double word) const;

 private:
  static constexpr double unknown = -1;

  std::unordered_map<std::string, double> by_text_;
  NumberMap by_number_{{}, unknown};
  double missing_ = unknown;
};

/// What the graph takes for one column of the table.
struct InputColumn {
  std::string name;  ///< Empty when it is one of several columns in an input.
  Type type = Type::float32;
  bool read = false;
  bool imputed = false;
  Vocabulary vocabulary;
  std::vector<std::string> categories;  ///< The texts or the codes that the network tells apart.
  std::vector<double> thresholds;
  bool has_other_categories = false;
};

/// Turns a column of a table into the numbers that the graph takes for it, a block of rows at a time. The two need not
/// be of one kind: categories may spell numbers, and numbers may spell a text input's categories.
class ColumnConverter {
 public:
  ColumnConverter(const InputColumn& input, const Column& column);
  /// `block_rows` numbers, of which those past `rows` are padding. Throws InputError for a cell that does not fit.
  const double* block(std::size_t first, std::size_t rows, Buffer<double>& spare) const;

 private:
  void check(const double* numbers, std::size_t first, std::size_t rows) const;

  const InputColumn& input_;
  const Column& column_;
  std::vector<double> by_code_;  ///< For a missing cell, then for each category.
};

}  // namespace rulegen::importer
