#pragma once

#include "rule_editor.hpp"

namespace rulegen {

/// One change to the scores that a rule base's premises test, or a new score. `wanted` is how many premises the
/// chromosome should gain, or lose when negative.
void mutate_score_premises(const Editing& editing, std::ptrdiff_t wanted);

}  // namespace rulegen
