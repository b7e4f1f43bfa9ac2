#pragma once

#include <optional>
#include <span>

#include "rulegen/pipeline/stages.hpp"
#include "running/study_folder.hpp"

namespace rulegen {

/// Does this process's share of a study. Runs are independent, so each thread does whole runs and needs no MPI. Each is
/// saved as it ends, so a stop loses only those under way.
class Runner {
 public:
  Runner(const Study& study, const StudyFolder& folder) : study_(study), folder_(folder) {}

  /// Reads the dataset and gets its network, unless it was the last one opened. False when it was stopped. Throws
  /// InputError.
  bool open(std::size_t dataset);
  /// `runs` are in rising order. A run that throws is saved as failed; a fault in a dataset throws InputError.
  void run(std::span<const StudyRun> runs);

 private:
  std::optional<TrainedNetwork> network_of(std::size_t dataset, const Inputs& inputs) const;

  const Study& study_;
  const StudyFolder& folder_;
  std::optional<std::size_t> opened_;
  Subject subject_;  ///< Only one at a time, so that memory does not grow with the number of datasets.
};

}  // namespace rulegen
