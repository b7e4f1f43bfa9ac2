#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace rulegen {

/// A fault in the user's files or settings. Its message names the file, the place and the cause; the program exits 2.
class InputError : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit InputError(fmt::format_string<Arguments...> message, Arguments&&... arguments)
      : std::runtime_error(fmt::format(message, std::forward<Arguments>(arguments)...)) {}
};

}  // namespace rulegen
