#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backprop.hpp"
#include "optimizer.hpp"
#include "rulegen/data/split.hpp"
#include "rulegen/training/training.hpp"

namespace rulegen::training {

/// Small random weights, before the first batch.
TrainingState first_state(const Plan& plan, const Encoding& encoding, std::uint64_t seed);

/// The loop over epochs and batches: it shuffles the rows, has Backprop and WeightUpdater take each step, validates,
/// and keeps the best weights. All that changes is in one TrainingState, so training can stop between any two batches.
class Trainer {
 public:
  /// The test side of `rows` validates. Throws InputError when `state` belongs to another network or table.
  Trainer(const Plan& plan, const Examples& examples, Split rows, TrainingState state);

  /// The last state, or nothing when the observer interrupted. Throws InputError when the loss diverges.
  std::optional<TrainingState> run(const TrainingObserver& observer) &&;

 private:
  bool run_batches(const TrainingObserver& observer);
  void record_epoch();
  double largest_move() const;
  void check_convergence(double loss) const;

  const Plan& plan_;
  Split rows_;
  double training_weight_;
  double validation_weight_;
  std::vector<RowIndex> shuffled_;
  Backprop backprop_;
  WeightUpdater updater_;
  TrainingState state_;
  std::size_t work_since_poll_ = 0;
};

}  // namespace rulegen::training
