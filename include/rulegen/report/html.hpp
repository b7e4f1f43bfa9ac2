#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace rulegen {

/// Markup that is safe in a page. Text becomes markup only by being escaped, so users' names stay text.
class Html {
 public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  /// For the program's own markup.
  static Html trusted(std::string markup);

  const std::string& markup() const { return markup_; }
  bool empty() const { return markup_.empty(); }
  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }

 private:
  std::string markup_;
};

/// What `html` hands to fmt for an argument.
template <class Value>
decltype(auto) html_argument(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else if constexpr (std::is_same_v<Value, Html>) {
    return value.markup();
  } else {
    return std::string(Html(value).markup());
  }
}

/// Like fmt::format, with every argument escaped unless it is Html already: `html("<b>{}</b>", name)`.
template <class... Arguments>
Html html(const char* pattern, const Arguments&... arguments) {
  return Html::trusted(fmt::format(fmt::runtime(pattern), html_argument(arguments)...));
}

/// A Mustache template with each `{{name}}` filled in. `{{#name}}...{{/name}}` shows when that part is not empty.
/// CMake's `rulegen_embed` turns a template file into a string.
Html render_html(std::string_view page_template, const std::vector<std::pair<std::string, Html>>& parts);

/// A table that scrolls sideways on a narrow screen. `alignment` has an `l` or an `r` for each column.
Html html_table(const std::vector<Html>& head, const std::vector<std::vector<Html>>& rows, std::string_view alignment);

/// Names and values in two columns.
Html html_facts(const std::vector<std::pair<std::string, std::string>>& facts);

/// A whole page with the project's style, for screen and print. It may load nothing from anywhere. `body` is a run of
/// `<section>`s; src/report/templates/style.css has the classes `note`, `warning`, `tiles` and `pair`.
std::string html_page(std::string_view title, std::string_view subtitle, const Html& body,
                      std::string_view script = {});

}  // namespace rulegen
