#include "rulegen/core/percent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rulegen {

std::string percent_text(double fraction, int decimals) {
  if (fraction == 0 || fraction == 1) return fraction == 0 ? "0%" : "100%";
  const double step = std::pow(10.0, -decimals);
  return fmt::format("{:.{}f}%", std::clamp(100 * fraction, step, 100 - step), decimals);
}

}  // namespace rulegen
