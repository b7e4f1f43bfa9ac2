#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rulegen {

using TemplateParts = std::vector<std::pair<std::string, std::string>>;

/// A Mustache template with the parts as they are: each was escaped for its language. An empty part counts as false.
std::string filled_template(std::string_view text, const TemplateParts& parts);

}  // namespace rulegen
