#include "rulegen/report/html.hpp"

#include "embedded/page_html.hpp"
#include "embedded/style_css.hpp"
#include "rulegen/report/text.hpp"
#include "template.hpp"

namespace rulegen {
namespace {

std::string_view html_entity(char letter) {
  switch (letter) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    case '\'':
      return "&#39;";
    default:
      return {};
  }
}

void add_table_row(std::string& markup, const std::vector<Html>& cells, std::string_view tag,
                   std::string_view alignment) {
  markup += "<tr>";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    markup.append("<").append(tag).append(alignment[i] == 'r' ? " class=r>" : ">");
    markup.append(cells[i].markup()).append("</").append(tag).append(">");
  }
  markup += "</tr>\n";
}

}  // namespace

Html::Html(std::string_view text) {
  markup_.reserve(text.size());
  for (const char letter : text) {
    if (const std::string_view entity = html_entity(letter); entity.empty()) {
      markup_ += letter;
    } else {
      markup_ += entity;
    }
  }
}

Html Html::trusted(std::string markup) {
  Html safe;
  safe.markup_ = std::move(markup);
  return safe;
}

Html render_html(std::string_view page_template, const std::vector<std::pair<std::string, Html>>& parts) {
  TemplateParts markup;
  for (const auto& [name, part] : parts) markup.emplace_back(name, part.markup());
  return Html::trusted(filled_template(page_template, markup));
}

Html html_table(const std::vector<Html>& head, const std::vector<std::vector<Html>>& rows, std::string_view alignment) {
  std::string markup = "<div class=scroll><table><thead>";
  add_table_row(markup, head, "th", alignment);
  markup += "</thead><tbody>";
  for (const std::vector<Html>& row : rows) add_table_row(markup, row, "td", alignment);
  markup += "</tbody></table></div>\n";
  return Html::trusted(std::move(markup));
}

Html html_facts(const std::vector<std::pair<std::string, std::string>>& facts) {
  Html items;
  for (const auto& [name, value] : facts) items += html("<dt>{}</dt><dd>{}</dd>\n", printable(name), printable(value));
  return facts.empty() ? items : html("<dl class=facts>{}</dl>", items);
}

std::string html_page(std::string_view title, std::string_view subtitle, const Html& body, std::string_view script) {
  return filled_template(embedded::page_html, {{"title", Html(printable(title)).markup()},
                                               {"subtitle", Html(printable(subtitle)).markup()},
                                               {"style", std::string(embedded::style_css)},
                                               {"body", body.markup()},
                                               {"script", std::string(script)}});
}

}  // namespace rulegen
