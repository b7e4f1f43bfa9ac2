#pragma once

#include "commands.hpp"

namespace rulegen {

struct CommandLine {
  Command command = nullptr;  ///< Null when the help or the version was asked for.
  Arguments arguments;
  std::string text;  ///< That help or version.
};

/// Throws InputError.
CommandLine parse_command_line(int count, const char* const* words);

}  // namespace rulegen
