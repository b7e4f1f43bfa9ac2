#pragma once

#include "rulegen/data/dataset.hpp"

namespace rulegen {

/// `names`, with all the columns of a one-hot group in place of the group's name or of any one of them, since the
/// others would tell it. A name that means nothing stays, for the caller to refuse.
std::vector<std::string> with_whole_groups(std::span<const std::string> names, const Table& table,
                                           std::span<const OneHotGroup> groups);

}  // namespace rulegen
