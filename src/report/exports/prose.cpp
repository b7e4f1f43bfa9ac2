#include <cctype>

#include "embedded/markdown_mustache.hpp"
#include "embedded/text_mustache.hpp"
#include "exports/language.hpp"
#include "rulegen/report/text.hpp"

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

}  // namespace

Language text_language(const RuleFile& file) {
  return {.frame = embedded::text_mustache,
          .parts = {{"target", printable(file.layout.target)}},
          .rule = "{0}. if {1} then {2}{3}\n",
          .otherwise = "otherwise {2}{3}",
          .figures = "  (rows {0}, precision {1})",
          .conjunction = " and ",
          .always = "always",
          .premise = premise_text,
          .label = printable};
}

Language markdown_language(const RuleFile& file) {
  const auto name = [](std::string_view text) { return markdown_text(printable(text)); };
  return {.frame = embedded::markdown_mustache,
          .parts = {{"target", name(file.layout.target)}},
          .rule = "| {0} | {1} | {2} |{3}\n",
          .otherwise = "| | *otherwise* | {2} |{3}",
          .figures = " {0} | {1} |",
          .conjunction = " **and** ",
          .always = "*always*",
          .premise = [](const Premise& premise) { return markdown_text(premise_text(premise)); },
          .label = name};
}

}  // namespace rulegen
