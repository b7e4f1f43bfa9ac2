#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "kernels.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen::importer {

/// Starts the columns that a program will load next on their way to the cache, since the processor follows only a few
/// by itself. Most programs load theirs in order, block after block. Each tile of a layer takes one column and fetches
/// it bit by bit, so that the wait for memory hides behind arithmetic.
class Lookahead {
 public:
  static constexpr std::size_t line_bytes = 64;
  /// A block of one column, which seldom begins with a line.
  static constexpr std::size_t window_bytes = block_rows * sizeof(double) + line_bytes;

  /// Columns that are not read are null.
  Lookahead(std::span<const Column* const> columns, std::size_t first_row) : row_(first_row) {
    for (const Column* column : columns) {
      if (column != nullptr) columns_.push_back(std::as_bytes(std::span(column->numbers)));
    }
  }

  static void fetch(const std::byte* address) {
    constexpr int second_level = 2;
    __builtin_prefetch(address, 0, second_level);
  }

  void note_load() {
    constexpr std::size_t least_lead = 4;
    while (lead_ <= least_lead) {
      const std::byte* window = next_window();
      for (std::size_t at = 0; at < window_bytes; at += line_bytes) fetch(window + at);
    }
    --lead_;
  }

  /// The start of `window_bytes` that the caller should fetch.
  const std::byte* take() { return lead_ < std::min(columns_.size(), inputs_per_step) ? next_window() : idle.data(); }

 private:
  /// Fetched when nothing is due, which spares the layers' innermost loop a branch.
  static constexpr std::array<std::byte, window_bytes> idle{};

  const std::byte* next_window() {
    const std::span column = columns_[next_];
    const std::size_t start = row_ * sizeof(double);
    ++lead_;
    if (++next_ == columns_.size()) {
      next_ = 0;
      row_ += block_rows;
    }
    return column.size() < window_bytes ? idle.data() : &column[std::min(start, column.size() - window_bytes)];
  }

  std::vector<std::span<const std::byte>> columns_;
  std::size_t row_;
  std::size_t next_ = 0;
  std::size_t lead_ = 0;  ///< The columns fetched and not yet loaded.
};

}  // namespace rulegen::importer
