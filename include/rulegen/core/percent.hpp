#pragma once

#include <string>

namespace rulegen {

/// "96.4%". Only 1 is 100%, and only 0 is 0%.
std::string percent_text(double fraction, int decimals = 1);

}  // namespace rulegen
