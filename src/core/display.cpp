#include "rulegen/core/display.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

struct HiddenCharacter {
  unsigned code = 0;
  std::size_t bytes = 0;
};

/// The character at the start of `text`, if it would move the cursor or turn the direction of writing.
HiddenCharacter hidden_character(std::string_view text) {
  const auto byte = [&](std::size_t i) -> unsigned {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  if (byte(0) < 0x20 || byte(0) == 0x7f) return {byte(0), 1};
  if (byte(0) == 0xc2 && byte(1) >= 0x80 && byte(1) < 0xa0) return {byte(1), 2};
  if (byte(0) != 0xe2 || (byte(1) & byte(2) & 0x80) == 0) return {};
  const unsigned code = 0x2000 | (byte(1) & 0x3f) << 6 | (byte(2) & 0x3f);
  const bool hidden = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return {code, hidden ? 3U : 0U};
}

std::string spelt_out(unsigned code) {
  if (code == '\n') return "\\n";
  if (code == '\r') return "\\r";
  if (code == '\t') return "\\t";
  return code < 0x80 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

/// In characters, not bytes.
std::size_t text_width(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const HiddenCharacter hidden = hidden_character(text);
    if (hidden.bytes == 0) {
      shown += text.front();
    } else {
      shown += spelt_out(hidden.code);
    }
    text.remove_prefix(std::max<std::size_t>(hidden.bytes, 1));
  }
  return shown;
}

std::string count_text(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t left = text.size(); left > 3; left -= 3) text.insert(left - 3, 1, ',');
  return text;
}

std::string count_text(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string abridged(std::vector<std::string> items, std::size_t most) {
  if (items.size() <= most) return joined(items);
  const std::size_t more = items.size() - most;
  items.resize(most);
  return fmt::format("{} and {} more", joined(items), count_text(more));
}

std::string aligned_text(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  constexpr std::size_t widest = 80;  // One very long cell must not push all the others apart.
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], std::min(text_width(row[i]), widest));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - std::min(text_width(row[i]), widths[i]), ' ');
      line += (alignment[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace rulegen
