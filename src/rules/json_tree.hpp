#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen {

/// A JSON value that knows its line, for messages about files that people edit. nlohmann's values forget their place.
/// JsonCpp's keep it, but it reads `"value": -` as 0 and lets bytes that are not UTF-8 through, so that a slip in an
/// edit would change a rule in silence.
struct JsonNode {
  enum class Kind { null, flag, number, text, list, object };

  Kind kind = Kind::null;
  std::size_t line = 0;
  std::string key;    ///< In the object that holds it.
  double number = 0;  ///< 0 or 1 for a flag.
  std::string text;   ///< For a number, its spelling.
  std::vector<JsonNode> items;

  /// The member with this key, or null.
  const JsonNode* find(std::string_view name) const;
};

/// Comments are allowed, and a key given twice is not. Throws InputError that names `source`, the line and the cause.
/// The items of the root's list `long_list` go to `take` one by one and are not kept, so that a long file needs no more
/// memory for its tree than its largest item does.
JsonNode parse_json(std::string_view json, std::string_view source, std::string_view long_list,
                    const std::function<void(const JsonNode&)>& take);

/// In quotes, with escapes.
std::string json_string(std::string_view text);

}  // namespace rulegen
