#include <cctype>

#include "embedded/markdown_mustache.hpp"
#include "embedded/text_mustache.hpp"
#include "exports/language.hpp"
#include "rulegen/core/text.hpp"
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

std::vector<std::string> phrase_texts(const std::vector<Premise>& premises, const RuleFile& file) {
  std::vector<std::string> texts;
  for (const Phrase& phrase : phrases_of({premises}, file.layout, file.members.front().base.scores)) {
    texts.push_back(phrase_text(phrase));
  }
  return texts;
}

std::string text_scores(const RuleFile& file) {
  std::string text;
  for (const Scorecard& score : file.members.front().base.scores) {
    text += joined(score_lines(score, file.layout, file.seen), "\n") + "\n\n";
  }
  return text;
}

/// A table for each score.
std::string markdown_scores(const RuleFile& file) {
  std::string text;
  for (const Scorecard& score : file.members.front().base.scores) {
    const ScoreWords words = score_words(score, file.layout, file.seen);
    text += "| " + markdown_text(printable(score.name) + " = " + words.start) + " |\n|---|\n";
    for (const std::string& term : words.terms) text += "| " + markdown_text(term) + " |\n";
    text += '\n';
  }
  return text;
}

}  // namespace

Language text_language(const RuleFile& file) {
  return {.frame = embedded::text_mustache,
          .parts = {{"target", printable(file.layout.target)}, {"scores", text_scores(file)}},
          .rule = "{0}. if {1} then {2}{3}\n",
          .otherwise = "{1} {2}{3}",
          .figures = "  (training rows {0}, {1} {2})",
          .conjunction = " and ",
          .always = "always",
          .premises = [&file](const std::vector<Premise>& premises) { return phrase_texts(premises, file); },
          .conclusion = conclusion_text,
          .remark = printable};
}

Language markdown_language(const RuleFile& file) {
  const auto name = [](std::string_view text) { return markdown_text(printable(text)); };
  const auto premises = [&file](const std::vector<Premise>& all) {
    std::vector<std::string> texts = phrase_texts(all, file);
    for (std::string& text : texts) text = markdown_text(text);
    return texts;
  };
  return {.frame = embedded::markdown_mustache,
          .parts = {{"target", name(file.layout.target)}, {"scores", markdown_scores(file)}},
          .rule = "| {0} | {1} | {2} |{3}\n",
          .otherwise = "| | *{1}* | {2} |{3}",
          .figures = " {0} | {2} |",
          .conjunction = " **and** ",
          .always = "*always*",
          .premises = premises,
          .conclusion = [](const Conclusion& conclusion) { return markdown_text(conclusion_text(conclusion)); },
          .remark = name};
}

}  // namespace rulegen
