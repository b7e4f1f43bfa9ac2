#include <cctype>

#include "embedded/markdown_mustache.hpp"
#include "embedded/text_mustache.hpp"
#include "exports/language.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/report/wording.hpp"

namespace rulegen {
namespace {

/// Printable text with a backslash before whatever Markdown would act on.
std::string markdown_text(std::string_view text) {
  const auto in_word = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool marks = std::string_view("\\`*[]|&~$:@#").find(text[i]) != std::string_view::npos;
    const bool opens_tag = text[i] == '<' && !text.substr(i).starts_with("< ");
    const bool stresses = text[i] == '_' && !(in_word(i - 1) && in_word(i + 1));
    if (marks || opens_tag || stresses) escaped += '\\';
    escaped += text[i];
  }
  return escaped;
}

std::vector<std::string> phrase_texts(const Rule& rule, const Layout& layout) {
  std::vector<std::string> texts;
  for (const Phrase& phrase : phrases_of(rule, layout)) texts.push_back(phrase_text(phrase));
  return texts;
}

}  // namespace

Language text_language(const RuleFile& file) {
  return {.frame = embedded::text_mustache,
          .parts = {{"target", printable(file.layout.target)}},
          .rule = "{0}. if {1} then {2}{3}\n",
          .otherwise = "otherwise {2}{3}",
          .figures = "  (training rows {0}, precision {1})",
          .conjunction = " and ",
          .always = "always",
          .premises = [&file](const Rule& rule) { return phrase_texts(rule, file.layout); },
          .label = printable};
}

Language markdown_language(const RuleFile& file) {
  const auto name = [](std::string_view text) { return markdown_text(printable(text)); };
  const auto premises = [&file](const Rule& rule) {
    std::vector<std::string> texts = phrase_texts(rule, file.layout);
    for (std::string& text : texts) text = markdown_text(text);
    return texts;
  };
  return {.frame = embedded::markdown_mustache,
          .parts = {{"target", name(file.layout.target)}},
          .rule = "| {0} | {1} | {2} |{3}\n",
          .otherwise = "| | *otherwise* | {2} |{3}",
          .figures = " {0} | {1} |",
          .conjunction = " **and** ",
          .always = "*always*",
          .premises = premises,
          .label = name};
}

}  // namespace rulegen
