#pragma once

#include <optional>
#include <string>
#include <utility>

#include "running/run_scorer.hpp"

namespace rulegen {

/// Does a study's runs on one dataset. They must be comparable, so all get the same budget of work and the same scorer.
/// Making the samples and bit columns can take longer than a search, so the latest are kept for the next run.
class DatasetRuns {
 public:
  /// Settings with an equal first text can share samples. With an equal second too, they can share bit columns.
  using SharingKey = std::pair<std::string, std::string>;
  static SharingKey sharing_key(const Settings& settings);

  /// `base` are the dataset's settings.
  DatasetRuns(const Subject& subject, const Settings& base);

  /// Makes what these settings need, unless it is at hand.
  void prepare(const Settings& settings);
  /// One run with settings that were prepared for. It stays missing when the process is asked to stop. Several
  /// threads may call this at once.
  RunRecord run(Settings settings, std::uint64_t seed) const;

 private:
  std::uint64_t generation_work(const Settings& settings) const;
  std::uint64_t budget(const Settings& base) const;

  const Subject& subject_;
  std::size_t size_limit_;
  RunScorer scorer_;
  Conditions conditions_;
  SharingKey held_;
  Samples samples_;
  std::optional<Problem> problem_;
};

}  // namespace rulegen
