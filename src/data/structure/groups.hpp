#pragma once

#include <span>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"

namespace rulegen {

/// Whether `data.group` is "none", and no column has that name.
bool turns_groups_off(const DataOptions& options, std::span<const std::string> columns);

/// Sets `groups` and `group_columns` from the identifiers that repeat and the rows that are copies, with notes.
void find_groups(Dataset& data);

/// For each test row, whether a training row has its value of this column. `named` says that the user chose the column;
/// otherwise none has, unless the column surely stands for the same things in both tables.
std::vector<bool> rows_of_known_groups(const Column& train, const Column& test, bool named);

}  // namespace rulegen
