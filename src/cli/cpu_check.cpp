// Turns the SIGILL of a CPU below RULEGEN_ARCH into a message.

#include <cstdio>
#include <cstdlib>

#include "rulegen/core/cpu.hpp"

namespace {

// Run before any other initialiser, since those may use the newer instructions already.
__attribute__((constructor(101))) RULEGEN_ON_ANY_CPU void refuse_older_cpu() {
  const char* lacking = rulegen::lacking_instructions();
  if (lacking == nullptr) return;
  std::fputs("rulegen: this CPU lacks ", stderr);
  std::fputs(lacking, stderr);
  std::fputs(", which this build needs. Build for it with: cmake -B build -DRULEGEN_ARCH=x86-64\n", stderr);
  std::_Exit(1);
}

}  // namespace
