#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/model/decision.hpp"
#include "rulegen/sample/sample.hpp"

namespace rulegen {

enum class CutPlacement { learned, mean };

/// The `sample.` settings.
struct SampleOptions {
  CutPlacement cuts;
  std::size_t max_cuts;
  std::size_t queries;
  std::size_t max_rows;
  bool balance_classes;

  void declare(SettingTable& table);
};

/// Asks the model about made-up rows, which have the training rows' columns.
using Oracle = std::function<Outcomes(const Table&)>;

/// The model to explain, as seen on the training rows.
struct AnsweredRows {
  const Table& table;
  const Outcomes& answers;
  const std::vector<std::string>& classes;  ///< None for numbers.
  Oracle oracle;                            ///< Empty when the answers come from a column, and no queries can be made.
  std::span<const OneHotGroup> one_hot;
  std::span<const std::int32_t> groups;  ///< Rows with the same entry are not independent. May be empty.
  std::span<const double> weights;       ///< May be empty.
  /// For some columns, the values at which the model's answer may jump.
  std::map<std::string, std::span<const double>> thresholds;
  bool thread_safe = true;   ///< Whether several threads may call the oracle at once.
  bool keep_values = false;  ///< Whether the sample holds the numbers beside their bins, as scores need.
};

/// To score a rule base on either, make a Problem of it and call its `fidelity`.
struct Samples {
  Sample fit;       ///< For the search, on every rank.
  Sample held_out;  ///< Rows that the search does not fit, to choose among its results. Stays on rank 0.

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& fit& held_out;
  }
};

/// Throws the InputError that `draw_samples` would, so that a bad setting is known before training.
void check_sample(const Table& table, std::size_t classes, const SampleOptions& options,
                  std::span<const std::string> exclude);

/// Bins a bounded sample of the rows and of queries near them. Columns left out or named in `exclude` get no bins.
Samples draw_samples(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
                     std::uint64_t seed);

}  // namespace rulegen
