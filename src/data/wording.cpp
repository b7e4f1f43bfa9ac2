#include "rulegen/data/reading/wording.hpp"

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

void append_column_notes(Notes& notes, const Notes& of_columns) {
  constexpr std::size_t most = 20;
  notes.insert(notes.end(), of_columns.begin(), of_columns.begin() + std::min(most, of_columns.size()));
  if (of_columns.size() > most) notes.push_back(count_text(of_columns.size() - most, "more note") + " of these kinds");
}

}  // namespace rulegen::reading
