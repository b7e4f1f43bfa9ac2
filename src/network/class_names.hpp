#pragma once

#include <span>
#include <string>
#include <vector>

#include "evidence.hpp"

namespace rulegen::importer {

using Names = std::vector<std::string>;

// Both return the names in the labels' spelling, and throw InputError when the labels speak against them.

/// The file's own names if it is `named`, else the obvious ones.
Names fitting_own_names(const Names& own, bool named, const LabelledAnswers& rows);
Names fitting_given_names(const Names& given, const LabelledAnswers& rows);

}  // namespace rulegen::importer
