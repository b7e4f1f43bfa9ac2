#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen::reading {

/// Numbers distinct texts in the order in which they first come, so that a column stores each text once. Every text
/// cell is looked up here, so it is a flat hash table that needs no string to be made for a lookup.
class Dictionary {
 public:
  struct Entry {
    std::string text;
    std::size_t line = 0;  ///< Where it first came.
    std::uint32_t count = 0;
    std::uint32_t hash = 0;
  };

  std::uint32_t add(std::string_view text, std::size_t line, std::uint32_t count);
  const std::deque<Entry>& entries() const { return entries_; }
  /// The memory that it takes, roughly.
  std::size_t bytes() const { return text_bytes_ + entries_.size() * (sizeof(Entry) + 32); }

 private:
  void grow();

  std::deque<Entry> entries_;
  std::vector<std::uint32_t> slots_;  ///< Open addressing: an entry's number plus one, or 0.
  std::size_t text_bytes_ = 0;
};

}  // namespace rulegen::reading
