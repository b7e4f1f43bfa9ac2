#pragma once

#include "rule_editor.hpp"

namespace rulegen {

/// One change to the structure of the rule list, aimed by the rows. `growth` is the chance to prefer more premises.
void mutate_guided(const Editing& editing, double growth);

/// Takes a rule, or the rules from some point down, from another chromosome. Returns where they went.
std::size_t cross_rules(Chromosome& child, const Chromosome& mate, Random& random);

/// Looks for better premises and thresholds for one rule, and drops it if it does no good.
void improve_rule(const Editing& editing, std::size_t position);

/// Tunes every rule and the default, and drops what is worth at most `least` a premise.
void tune_all_rules(const Editing& editing, double least);

/// The position nearest to `wanted` that keeps each class's rules together, if the user asks for that.
std::size_t permitted_position(const Draft& draft, ClassId then, std::size_t wanted);

}  // namespace rulegen
