#pragma once

#include <optional>
#include <string>
#include <utility>

#include "running/judge.hpp"

namespace rulegen {

/// What the runs on one dataset share: the budget, the judge, and the latest samples and bit columns.
class Workshop {
 public:
  /// Equal for settings that can share samples, and then bit columns.
  using Needs = std::pair<std::string, std::string>;
  static Needs needs_of(const Settings& settings);

  /// `base` are the dataset's settings.
  Workshop(const Subject& subject, const Settings& base);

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
  Judge judge_;
  Conditions conditions_;
  Needs held_;
  Samples samples_;
  std::optional<Problem> problem_;
};

}  // namespace rulegen
