#include <algorithm>

#include <fmt/format.h>

#include "file_format.hpp"
#include "json_tree.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {
namespace {

using JsonMembers = std::vector<std::string>;

template <class Items, class Spell>
std::string spelt_and_joined(const Items& items, Spell spell, std::string_view separator) {
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), spell);
  return joined(texts, separator);
}

template <class Items, class Spell>
std::string inline_list(const Items& items, Spell spell) {
  return "[" + spelt_and_joined(items, spell, ", ") + "]";
}

/// The parts between `brackets`, each on its own lines and indented.
std::string json_block(const JsonMembers& parts, std::string_view brackets) {
  if (parts.empty()) return std::string(brackets);
  const std::string lines = joined(parts, ",\n");
  std::string text(1, brackets.front());
  for (std::size_t start = 0; start < lines.size();) {
    const std::size_t end = std::min(lines.find('\n', start), lines.size());
    text.append("\n  ").append(lines, start, end - start);
    start = end + 1;
  }
  return std::move(text) + '\n' + brackets.back();
}

std::string premise_json(const Premise& premise) {
  std::string text = fmt::format(R"({{"column": {}, "op": "{}")", json_string(premise.column),
                                 rule_format::op_names.at(static_cast<std::size_t>(premise.op)));
  const auto kind = premise_kind(premise);
  if (kind == ColumnKind::numeric) text += R"(, "value": )" + number_text(premise.value);
  if (kind == ColumnKind::categorical) text += R"(, "values": )" + inline_list(premise.values, json_string);
  if (kind && premise.or_missing) text += R"(, "or_missing": true)";
  return text + '}';
}

std::string rule_json(const Rule& rule) {
  return fmt::format("{{\"if\": [{}],\n \"then\": {}}}", spelt_and_joined(rule.premises, premise_json, ",\n        "),
                     json_string(rule.then));
}

std::string fraction_json(std::optional<double> fraction) { return fraction ? number_text(*fraction) : "null"; }

std::string figures_json(const StoredBase& member) {
  const auto each_rule = [&](auto spell) { return inline_list(member.figures, spell); };
  return json_block({R"("of_rules": )" + json_string(rule_format::fingerprint(member.base)),
                     R"("fidelity": )" + fraction_json(member.fidelity),
                     R"("rows": )" + each_rule([](const RuleFigures& of) { return std::to_string(of.rows); }),
                     R"("precision": )" + each_rule([](const RuleFigures& of) { return fraction_json(of.precision); }),
                     R"("accuracy": )" + each_rule([](const RuleFigures& of) { return fraction_json(of.accuracy); })},
                    "{}");
}

JsonMembers format_members(std::string_view format) {
  return {R"("format": )" + json_string(format), fmt::format(R"("version": {})", rule_format::version)};
}

void add_base(JsonMembers& members, const StoredBase& member) {
  JsonMembers rules(member.base.rules.size());
  std::ranges::transform(member.base.rules, rules.begin(), rule_json);
  members.push_back(R"("rules": )" + json_block(rules, "[]"));
  members.push_back(R"("else": )" + json_string(member.base.otherwise));
  members.push_back(fmt::format(R"("premises": {})", member.base.size()));
  if (!member.figures.empty()) members.push_back(R"("figures": )" + figures_json(member));
}

std::string members_json(const std::vector<StoredBase>& front) {
  JsonMembers objects;
  for (const StoredBase& member : front) {
    JsonMembers members = format_members(rule_format::rules_name);
    add_base(members, member);
    objects.push_back(json_block(members, "{}"));
  }
  return json_block(objects, "[]");
}

}  // namespace

std::string rule_format::fingerprint(const RuleBase& base) {
  return fmt::format("{:08x}", checksum(base.otherwise, checksum(spelt_and_joined(base.rules, rule_json, ""))));
}

std::string rule_file_json(const RuleFile& file) {
  JsonMembers members = format_members(file.front ? rule_format::front_name : rule_format::rules_name);
  const auto add_names = [&](std::string_view key, const std::vector<std::string>& names) {
    if (!names.empty()) members.push_back(fmt::format(R"("{}": {})", key, inline_list(names, json_string)));
  };
  if (file.unfinished) members.emplace_back(R"("unfinished": true)");
  if (file.front) {
    members.push_back(R"("members": )" + members_json(file.members));
  } else {
    add_base(members, file.members.at(0));
  }
  if (!file.layout.target.empty()) members.push_back(R"("target": )" + json_string(file.layout.target));
  add_names("classes", file.layout.classes);
  add_names("columns", file.layout.columns);
  add_names("numeric_columns", file.layout.numeric);
  add_names("left_out_columns", file.layout.left_out);
  add_names("missing_cells", file.layout.missing);
  add_names("verbatim_columns", file.layout.verbatim);
  if (!file.layout.decimal.empty()) members.push_back(R"("decimal_mark": )" + json_string(file.layout.decimal));
  return json_block(members, "{}") + '\n';
}

}  // namespace rulegen
