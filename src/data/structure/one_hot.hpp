#pragma once

#include "rulegen/data/dataset.hpp"

namespace rulegen {

/// Sets `one_hot` and `yes_no` from the columns in use. Dummy columns form a group if no row sets two of them and
/// chance does not explain that; names with a common stem need less evidence. The columns' order plays no part.
void find_dummy_columns(const Table& table, Layout& layout);

}  // namespace rulegen
