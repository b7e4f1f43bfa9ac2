#pragma once

#include "rule_editor.hpp"

namespace rulegen {

/// One change to a score that rules conclude, or a score in place of a constant. `wanted` is how many premises the
/// chromosome should gain, or lose when negative.
void mutate_score_conclusions(const Editing& editing, std::ptrdiff_t wanted);

}  // namespace rulegen
