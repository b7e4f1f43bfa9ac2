#pragma once

#include <span>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen::importer {

using Names = std::vector<std::string>;

/// A table's labels, beside the network's answers for the same rows.
struct LabelledAnswers {
  std::span<const ClassId> answers;
  std::span<const ClassId> labels;
  std::span<const std::string> label_names;
};

// Both return the names in the labels' spelling, and throw InputError when the labels speak against them.

/// The file's own names if it is `named`, else the obvious ones.
Names fitting_own_names(const Names& own, bool named, const LabelledAnswers& rows);
Names fitting_given_names(const Names& given, const LabelledAnswers& rows);

}  // namespace rulegen::importer
