#pragma once

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace rulegen {

/// The number that the sample gives to something that a rule names.
template <class Items, class Item, class Projection = std::identity>
std::size_t index_in(const Items& items, const Item& item, Projection projection = {}) {
  const auto found = std::ranges::find(items, item, projection);
  if (found == items.end())
    throw std::runtime_error("a rule uses a column, cut, category or class that the sample lacks");
  return found - items.begin();
}

}  // namespace rulegen
