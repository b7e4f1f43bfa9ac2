#pragma once

#include <cstddef>
#include <string_view>

#include "rulegen/core/settings.hpp"

namespace rulegen {

/// `run.threads`, `run.time_limit` and `run.checkpoint_interval`. None of them changes a result.
struct JobOptions {
  std::size_t threads;         ///< Per rank; 0 for `auto`.
  double time_limit;           ///< Seconds; 0 for none.
  double checkpoint_interval;  ///< Seconds; 0 for no periodic checkpoints.

  void declare(SettingTable& table);
};

/// The seconds in `90`, `90s`, `15m`, `1h30m`, `2d`, or SLURM's `MM:SS`, `HH:MM:SS` and `D-HH:MM:SS`; 0 for `none`.
/// Throws InputError.
double parse_duration(std::string_view text);

}  // namespace rulegen
