#pragma once

#include "rulegen/pipeline/settings.hpp"

namespace rulegen {

/// Tells `table`, which is that of `settings`, which keys most users need and when a key has no effect. That often
/// depends on another module's keys, so it is said here and not where each key is declared.
void declare_relevance(SettingTable& table, const Settings& settings);

}  // namespace rulegen
