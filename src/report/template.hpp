#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rulegen {

using TemplateParts = std::vector<std::pair<std::string, std::string>>;

/// Fills in a Mustache template. It escapes nothing, so each part must be escaped for its language already. A section
/// is shown when its part is not empty.
std::string filled_template(std::string_view text, const TemplateParts& parts);

}  // namespace rulegen
