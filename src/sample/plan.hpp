#pragma once

#include <vector>

#include "rulegen/sample/draw.hpp"

namespace rulegen {

/// Which rows and columns a sample takes, and how many queries.
struct SamplePlan {
  SamplePlan(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
             std::uint64_t seed);

  /// For each class, how many times its share of the queries its rows give rise to. A rare class needs as many queries
  /// as any to show where it ends; they then weigh less.
  std::vector<double> class_boosts(const AnsweredRows& rows) const;
  /// The most cuts or categories that a column can have before the bit columns grow too large.
  std::size_t affordable_tests(const Column& column) const;

  std::vector<std::size_t> columns;
  std::vector<RowIndex> real;      ///< In random order, but for a few rows of every class at the start.
  std::vector<double> stands_for;  ///< For each class: how many times its share of `real` it has of the table.
  std::vector<RowIndex> held_out;  ///< Rows kept for validation: when there are no queries, or the rows come in groups.
  std::size_t queries = 0;
  double kept_share = 1;  ///< Of the queries.
  std::size_t validation_queries = 0;

 private:
  void choose_rows(const AnsweredRows& rows, std::size_t most, std::size_t most_held_out, std::uint64_t seed);

  double bytes_per_test_ = 0;
};

}  // namespace rulegen
