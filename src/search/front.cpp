#include "front.hpp"

#include <algorithm>
#include <cassert>

namespace rulegen {

std::size_t Front::index_within(std::size_t size) const {
  return std::ranges::upper_bound(sizes_, size) - sizes_.begin() - 1;
}

bool Front::would_take(std::size_t size, std::int64_t loss) const {
  return members_.empty() || loss < within(size).loss;
}

bool Front::offer(const Individual& individual) {
  const std::size_t size = individual.chromosome.size();
  if (!would_take(size, individual.loss)) return false;
  const auto first = std::ranges::lower_bound(sizes_, size) - sizes_.begin();
  auto last = first;
  while (last < std::ssize(members_) && members_[last].loss >= individual.loss) ++last;
  members_.insert(members_.erase(members_.begin() + first, members_.begin() + last), individual);
  sizes_.insert(sizes_.erase(sizes_.begin() + first, sizes_.begin() + last), size);
  assert(std::ranges::adjacent_find(members_, std::less_equal(), &Individual::loss) == members_.end());
  assert(std::ranges::adjacent_find(sizes_, std::greater_equal()) == sizes_.end());
  return true;
}

double Front::price(std::size_t size) const {
  const std::size_t reach = 2 + size / 4;
  const std::size_t high = std::min(size + reach, largest_size());
  const std::size_t low = high - std::min(high, 2 * reach);
  if (low == high) return 1;
  return std::max(1.0, static_cast<double>(within(low).loss - within(high).loss) / static_cast<double>(high - low));
}

}  // namespace rulegen
