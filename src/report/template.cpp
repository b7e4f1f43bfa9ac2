#include "template.hpp"

#include <mustache.hpp>
#include <stdexcept>

namespace rulegen {

std::string filled_template(std::string_view text, const TemplateParts& parts) {
  kainjow::mustache::mustache parsed{std::string(text)};
  if (!parsed.is_valid()) throw std::logic_error("a template is faulty: " + parsed.error_message());
  parsed.set_custom_escape([](const std::string& part) { return part; });
  kainjow::mustache::data values;
  for (const auto& [name, part] : parts) {
    if (!part.empty()) values.set(name, part);
  }
  std::string filled;
  parsed.render(values, [&](const std::string& piece) { filled += piece; });
  return filled;
}

}  // namespace rulegen
