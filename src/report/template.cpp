#include "template.hpp"

#include <algorithm>
#include <stdexcept>

namespace rulegen {
namespace {

std::string_view part_named(const TemplateParts& parts, std::string_view name) {
  const auto found = std::ranges::find(parts, name, &TemplateParts::value_type::first);
  return found == parts.end() ? std::string_view() : found->second;
}

}  // namespace

// Names and sections are all of Mustache that the templates use, and no library for it is packaged by both Debian and
// conda-forge.
std::string filled_template(std::string_view text, const TemplateParts& parts) {
  std::string filled;
  std::vector<bool> shown = {true};  // For the whole, and each open section.
  std::size_t next = 0;
  for (auto open = text.find("{{"); open != std::string_view::npos; open = text.find("{{", next)) {
    const auto close = text.find("}}", open);
    if (close == std::string_view::npos) throw std::logic_error("a template has an unclosed tag");
    if (shown.back()) filled += text.substr(next, open - next);
    next = close + 2;
    const std::string_view tag = text.substr(open + 2, close - open - 2);
    if (tag.starts_with('#') || tag.starts_with('^')) {
      shown.push_back(shown.back() && part_named(parts, tag.substr(1)).empty() == tag.starts_with('^'));
    } else if (tag.starts_with('/') && shown.size() > 1) {
      shown.pop_back();
    } else {
      if (shown.back()) filled += part_named(parts, tag);
      continue;
    }
    // A section's tag that has a line to itself leaves no empty line.
    if ((open == 0 || text[open - 1] == '\n') && text.substr(next).starts_with('\n')) ++next;
  }
  if (shown.size() > 1) throw std::logic_error("a template has an unclosed section");
  return filled.append(text.substr(next));
}

}  // namespace rulegen
