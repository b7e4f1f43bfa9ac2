#pragma once

#include <string>

#include "rulegen/data/options.hpp"

namespace rulegen {

/// How `options.file` is read: its format, each column's type, missing cells and role, the classes and the notes. A
/// target that cannot be learnt is reported in the text. Throws InputError when the table itself cannot be read.
std::string inspect_table(const DataOptions& options);

}  // namespace rulegen
