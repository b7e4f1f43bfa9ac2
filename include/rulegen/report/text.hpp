#pragma once

#include <string>

#include "rulegen/core/display.hpp"
#include "rulegen/core/percent.hpp"
#include "rulegen/rules/rule_base.hpp"
#include "rulegen/rules/score.hpp"

namespace rulegen {

/// "96.4%", or "-" when not known. Only all rows are 100%, and only none are 0%.
std::string percent_text(Share share);

/// On the column as the table has it: "plan_plus >= 1", "(age < 30 or missing)". For readers, see wording.hpp.
std::string premise_text(const Premise& premise);

}  // namespace rulegen
