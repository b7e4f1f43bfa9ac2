#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "rulegen/core/error.hpp"
#include "rulegen/logic/pla.hpp"

namespace {

constexpr std::uint64_t steps = 300'000;

/// The number that follows `words` in the summary.
unsigned long number_after(const std::string& pla, std::string_view words) {
  return std::strtoul(pla.c_str() + pla.find(words) + words.size(), nullptr, 10);
}

}  // namespace

/// Any bytes give an InputError, or a PLA that is no larger, reads back, and cannot shrink if it was proven minimal.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string once;
  try {
    once = rulegen::simplify_pla({reinterpret_cast<const char*>(data), size}, "input", steps);
  } catch (const rulegen::InputError&) {
    return 0;
  }
  const std::string twice = rulegen::simplify_pla(once, "output", steps);
  const unsigned long cubes = number_after(once, "before, ");
  const bool proven = once.find("proven minimal") < once.find('\n');
  if (cubes > number_after(once, "cubes: ") || cubes != number_after(twice, "cubes: ")) std::abort();
  if (proven && number_after(twice, "before, ") != cubes) std::abort();
  return 0;
}
