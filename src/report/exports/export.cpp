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
  const std::vector<std::string> premises = language.premises(rule);
  return premises.empty() ? std::string(language.always) : joined(premises, language.conjunction);
}

std::string exported_figures(const StoredBase& member, RuleIndex rule, const Language& language) {
  if (member.figures.empty()) return "";
  const RuleFigures& figures = member.figures[rule];
  return fmt::format(fmt::runtime(language.figures), count_text(figures.rows),
                     figures.precision ? percent_text(*figures.precision) : "-");
}

template <Language (*language_of)(const RuleFile&)>
std::string written_in(const RuleFile& file) {
  const Language language = language_of(file);
  const StoredBase& member = file.members.front();
  const auto line = [&](std::string_view pattern, RuleIndex rule, const std::string& condition) {
    return fmt::format(fmt::runtime(pattern), rule + 1, condition, language.label(class_of(member.base, rule)),
                       exported_figures(member, rule, language));
  };
  std::string rules;
  for (RuleIndex rule = 0; rule < member.base.rules.size(); ++rule) {
    rules += line(language.rule, rule, exported_condition(member.base.rules[rule], language));
  }
  TemplateParts parts = language.parts;
  parts.emplace_back("rules", rules);
  parts.emplace_back("otherwise", line(language.otherwise, member.base.rules.size(), ""));
  parts.emplace_back("size", size_text(member.base));
  parts.emplace_back("has_figures", member.figures.empty() ? "" : "yes");
  parts.emplace_back("unfinished", file.unfinished ? "yes" : "");
  return filled_template(language.frame, parts);
}

std::string as_rules_json(const RuleFile& file) {
  RuleFile single = file;
  single.front = false;
  return rule_file_json(single);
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
                                                     {"json", as_rules_json}}};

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
  for (const ExportFormat& known : known_formats) {
    if (lower_case(format) == known.name) return known.write(file);
  }
  throw InputError("no export to '{}'; there are {}", printable(format), joined(export_formats()));
}

}  // namespace rulegen
