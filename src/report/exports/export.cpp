#include <algorithm>
#include <array>

#include "exports/language.hpp"
#include "findings.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/export.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

std::string exported_condition(const Rule& rule, const Language& language) {
  const std::vector<std::string> premises = language.premises(rule.premises);
  return premises.empty() ? std::string(language.always) : joined(premises, language.conjunction);
}

std::string_view measure_name(const RuleBase& base) {
  return base.gives_numbers() ? "typical difference" : "precision";
}

std::string measure_text(const RuleBase& base, const RuleFigures& figures) {
  if (base.gives_numbers()) {
    std::string text = figures.difference ? fmt::format("{:.3g}", *figures.difference) : "-";
    if (!figures.lowest || !figures.highest || *figures.lowest == *figures.highest) return text;
    return fmt::format("{}; it gave {} to {}", text, number_text(*figures.lowest), number_text(*figures.highest));
  }
  std::string text = figures.precision ? percent_text(*figures.precision) : "-";
  if (!figures.needs_rules_above) return text;
  if (figures.alone) text += fmt::format(", but {} alone", percent_text(*figures.alone));
  return text + "; do not quote it without the rules above";
}

std::string exported_figures(const StoredBase& member, RuleIndex rule, const Language& language) {
  if (member.figures.empty()) return "";
  const RuleFigures& figures = member.figures[rule];
  return fmt::format(fmt::runtime(language.figures), count_text(figures.rows), measure_name(member.base),
                     measure_text(member.base, figures));
}

const char* reading_text(const RuleBase& base) {
  if (base.standalone())
    return "Each rule holds alone. A row is undecided if none holds, or if rules of two classes do.";
  return base.rules.empty() ? "" : "The first rule that holds decides.";
}

template <Language (*language_of)(const RuleFile&)>
std::string written_in(const RuleFile& file) {
  const Language language = language_of(file);
  const StoredBase& member = file.members.front();
  const RuleBase& base = member.base;
  const auto line = [&](std::string_view pattern, RuleIndex rule, const std::string& condition) {
    return fmt::format(fmt::runtime(pattern), rule + 1, condition, language.conclusion(conclusion_of(base, rule)),
                       exported_figures(member, rule, language));
  };
  std::vector<std::string> rules;
  for (RuleIndex rule = 0; rule < base.rules.size(); ++rule) {
    rules.push_back(line(language.rule, rule, exported_condition(base.rules[rule], language)));
  }
  TemplateParts parts = language.parts;
  parts.insert(parts.end(), {{"rules", language.arrange ? language.arrange(rules) : joined(rules, "")},
                             {"otherwise", line(language.otherwise, base.rules.size(), default_word(base))},
                             {"size", size_text(base)},
                             {"reading", reading_text(base)},
                             {"decision", file.decision.text().empty() ? "" : language.remark(file.decision.text())},
                             {"standalone", shown_if(base.standalone())},
                             {"gives_numbers", shown_if(base.gives_numbers())},
                             {"has_figures", shown_if(!member.figures.empty())},
                             {"unfinished", shown_if(file.unfinished)}});
  return filled_template(language.frame, parts);
}

struct ExportFormat {
  const char* name;
  std::string (*write)(const RuleFile&);
};

constexpr std::array<ExportFormat, 6> known_formats{{{"text", written_in<text_language>},
                                                     {"markdown", written_in<markdown_language>},
                                                     {"sql", written_in<sql_language>},
                                                     {"python", written_in<python_language>},
                                                     {"c", written_in<c_language>},
                                                     {"json", rule_file_json}}};

}  // namespace

const std::vector<std::string>& export_formats() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(known_formats.size());
    std::ranges::transform(known_formats, all.begin(), &ExportFormat::name);
    return all;
  }();
  return names;
}

std::string exported(const RuleFile& file, std::string_view format) {
  RuleFile single = file;
  single.front = false;
  single.members.front().base.drop_unused_scores();
  for (const ExportFormat& known : known_formats) {
    if (lower_case(format) == known.name) return known.write(single);
  }
  throw InputError("no export to '{}'; there are {}", printable(format), joined(export_formats()));
}

}  // namespace rulegen
