#pragma once

#include "rulegen/data/reading/table_source.hpp"
#include "rulegen/data/table.hpp"

/// A table in memory, in the form in which a file's cells arrive.
namespace rulegen::reading {

TableHead head_of(const Table& table);

RawColumn raw_column_of(Column column, std::size_t position, char decimal = '.');

}  // namespace rulegen::reading
