#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "encoding.hpp"
#include "number_scale.hpp"
#include "rulegen/training/training.hpp"

namespace rulegen::training {

/// The encoded table, row after row so that shuffled rows are quick to fetch, in four bytes a cell.
class Examples {
 public:
  Examples(const Encoding& encoding, const TrainingData& data, const NumberScale& scale);

  const Encoding& encoding() const { return encoding_; }
  Target target(RowIndex row) const {
    return labels_.empty() ? Target{0, weight(row), label_numbers_[row]} : Target{labels_[row], weight(row)};
  }
  /// Scaled to a mean of 1, so that the rate and the penalties mean the same with any weights.
  float weight(RowIndex row) const { return weights_.empty() ? 1 : weights_[row]; }
  double total_weight(std::span<const RowIndex> rows) const;
  /// Writes the row's `encoding().dense()` inputs and, for each categorical column, the position of its value or
  /// `none`.
  void fetch(RowIndex row, float* dense, std::int32_t* values) const;

 private:
  void encode(std::size_t begin, std::size_t end);

  const Encoding& encoding_;
  std::span<const ClassId> labels_;
  std::vector<float> label_numbers_;
  std::vector<float> weights_;
  std::vector<float> numbers_;
  std::vector<std::int32_t> values_;
};

}  // namespace rulegen::training
