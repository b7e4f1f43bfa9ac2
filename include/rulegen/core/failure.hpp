#pragma once

#include <exception>
#include <string>

namespace rulegen {

/// What the process is doing, for the message that it gives should memory run out.
struct MemoryUse {
  const char* activity;  ///< Follows the word "while".
  const char* advice;    ///< A sentence on the settings that decide how much it takes.
};

/// `use` is a constant, and holds for the whole process until the next call.
void note_memory_use(const MemoryUse& use);

/// The message for the user: the error's own, unless memory ran out, of which that says nothing useful.
std::string failure_text(const std::exception& error);

}  // namespace rulegen
