#include "rulegen/data/reading/dictionary.hpp"

#include <algorithm>
#include <functional>

namespace rulegen::reading {

std::uint32_t Dictionary::add(std::string_view text, std::size_t line, std::uint32_t count) {
  if (2 * entries_.size() >= slots_.size()) grow();
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  for (; slots_[slot] != 0; slot = (slot + 1) & mask) {
    Entry& entry = entries_[slots_[slot] - 1];
    if (entry.hash != hash || entry.text != text) continue;
    entry.count += count;
    return slots_[slot] - 1;
  }
  entries_.push_back({std::string(text), line, count, hash});
  text_bytes_ += text.size();
  slots_[slot] = entries_.size();
  return slots_[slot] - 1;
}

void Dictionary::grow() {
  slots_.assign(std::max<std::size_t>(64, 2 * slots_.size()), 0);
  const std::size_t mask = slots_.size() - 1;
  std::uint32_t number = 0;
  for (const Entry& entry : entries_) {
    std::size_t slot = entry.hash & mask;
    while (slots_[slot] != 0) slot = (slot + 1) & mask;
    slots_[slot] = ++number;
  }
}

}  // namespace rulegen::reading
