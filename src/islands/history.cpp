#include "rulegen/islands/history.hpp"

#include <algorithm>
#include <bit>

namespace rulegen {

bool history_keeps(std::uint64_t generation, std::size_t islands) {
  constexpr std::size_t dense_records = 1 << 15;
  const std::uint64_t dense = std::max<std::size_t>(dense_records / std::bit_ceil(islands), 8);
  if (generation <= dense) return true;
  // Each doubling of the generations adds an eighth as many records again.
  const std::uint64_t stride = std::bit_floor(generation) / (dense / 8);
  return generation % stride == 0;
}

}  // namespace rulegen
