#include "wording.hpp"

#include <fmt/core.h>

#include "rulegen/core/text.hpp"

namespace rulegen::reading {

std::string printable(std::string_view text) {
  const std::string escaped = fmt::format("{:?}", text);
  return escaped.substr(1, escaped.size() - 2);
}

std::string aligned_text(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text +=
          alignment[i] == 'l' ? fmt::format("{:<{}}  ", row[i], widths[i]) : fmt::format("{:>{}}  ", row[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string excerpt(std::string_view text) {
  std::size_t length = 60;
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;  // Whole UTF-8 characters only.
  return printable(text.substr(0, length)) + (length < text.size() ? "..." : "");
}

std::string cited(std::string_view text) { return "'" + excerpt(text) + "'"; }

std::string cited_list(std::span<const std::string> texts) {
  constexpr std::size_t most = 8;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < texts.size() && i < most; ++i) shown.push_back(cited(texts[i]));
  return joined(shown) + (texts.size() > most ? fmt::format(" and {} more", texts.size() - most) : "");
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace rulegen::reading
