#pragma once

#include "identity.hpp"

namespace rulegen {

/// `given`, and what the run in its output folder implies: one that release 0.1.0 began keeps that release's split and
/// reading. The first time, this finds those settings and stores them in the run's identity. A command that asks for
/// another run changes nothing here, and is left for RunFolder to judge.
Settings with_implied_settings(const Settings& given, Goal goal, bool overwrite);

}  // namespace rulegen
