#include "wording.hpp"

#include <algorithm>

namespace rulegen::reading {

std::string excerpt(std::string_view text) {
  std::size_t length = 60;
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;  // Whole UTF-8 characters only.
  return printable(text.substr(0, length)) + (length < text.size() ? "..." : "");
}

std::string cited(std::string_view text) { return "'" + excerpt(text) + "'"; }

std::string cited_list(std::span<const std::string> texts) {
  std::vector<std::string> shown(texts.size());
  std::ranges::transform(texts, shown.begin(), cited);
  return abridged(std::move(shown), 8);
}

}  // namespace rulegen::reading
