#pragma once

#include <functional>
#include <iosfwd>
#include <string_view>

namespace rulegen {

/// Gives `write` the standard output. When its reader leaves, as `head` does, `write` ends quietly; any other failure,
/// such as a full disk, throws std::system_error.
void to_standard_output(const std::function<void(std::ostream&)>& write);

void print_result(std::string_view text);

}  // namespace rulegen
