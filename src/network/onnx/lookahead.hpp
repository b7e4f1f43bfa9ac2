#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kernels.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen::importer {

/// Starts the columns that a program will load next on their way to the cache, since the processor follows only a few
/// by itself. Most programs load theirs in order, block after block. Layers call `advance` between their tiles, so that
/// the wait for memory hides behind arithmetic.
class Lookahead {
 public:
  /// Columns that are not read are null.
  Lookahead(std::span<const Column* const> columns, std::size_t first_row) : row_(first_row) {
    for (const Column* column : columns) {
      if (column != nullptr) columns_.emplace_back(column->numbers);
    }
  }

  void note_load() {
    constexpr std::size_t least_lead = 4;
    while (lead_ <= least_lead) fetch();
    --lead_;
  }

  void advance() {
    if (lead_ < std::min(columns_.size(), inputs_per_step)) fetch();
  }

 private:
  void fetch() {
    constexpr std::size_t line = 64 / sizeof(double);
    constexpr int second_level = 2;
    if (const std::span numbers = columns_[next_]; row_ + block_rows < numbers.size()) {
      for (std::size_t row = 0; row <= block_rows; row += line)
        __builtin_prefetch(&numbers[row_ + row], 0, second_level);
    }
    ++lead_;
    if (++next_ < columns_.size()) return;
    next_ = 0;
    row_ += block_rows;
  }

  std::vector<std::span<const double>> columns_;
  std::size_t row_;
  std::size_t next_ = 0;
  std::size_t lead_ = 0;  ///< The columns fetched and not yet loaded.
};

}  // namespace rulegen::importer
