#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "file_format.hpp"
#include "json_tree.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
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

/// A date column's threshold as an ISO date, unless that would not read back as exactly the same number.
std::optional<std::string> threshold_date(const Premise& premise, const Layout& layout) {
  const auto* test = premise.as<NumberTest>();
  if (test == nullptr || std::ranges::count(layout.dates, test->column) == 0) return {};
  std::string text = date_text(test->threshold);
  return parse_iso_date(text) == test->threshold ? std::optional(std::move(text)) : std::nullopt;
}

int version_for(std::span<const StoredBase> members, const Layout& layout) {
  for (const StoredBase& member : members) {
    for (const Rule& rule : member.base.rules) {
      for (const Premise& premise : rule.premises) {
        if (threshold_date(premise, layout)) return rule_format::version_with_dates;
      }
    }
  }
  return rule_format::first_version;
}

std::string premise_json(const Premise& premise, const Layout& layout) {
  const FlatPremise flat = premise.flat();
  std::string text = fmt::format(R"({{"column": {}, "op": "{}")", json_string(flat.column),
                                 rule_format::op_names.at(static_cast<std::size_t>(flat.op)));
  const auto kind = premise_kind(premise);
  const auto date = threshold_date(premise, layout);
  if (kind == ColumnKind::numeric) text += R"(, "value": )" + (date ? json_string(*date) : number_text(flat.value));
  if (kind == ColumnKind::categorical) text += R"(, "values": )" + inline_list(flat.values, json_string);
  if (kind && flat.or_missing) text += R"(, "or_missing": true)";
  return text + '}';
}

JsonMembers rules_json_items(const RuleBase& base, const Layout& layout) {
  const auto spell = [&](const Premise& premise) { return premise_json(premise, layout); };
  JsonMembers items;
  for (const Rule& rule : base.rules) {
    items.push_back(fmt::format("{{\"if\": [{}],\n \"then\": {}}}",
                                spelt_and_joined(rule.premises, spell, ",\n        "), json_string(rule.then.name())));
  }
  return items;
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

JsonMembers format_members(std::string_view format, int version) {
  return {R"("format": )" + json_string(format), fmt::format(R"("version": {})", version)};
}

void add_base(JsonMembers& members, const StoredBase& member, const Layout& layout) {
  members.push_back(R"("rules": )" + json_block(rules_json_items(member.base, layout), "[]"));
  members.push_back(R"("else": )" + json_string(member.base.otherwise.name()));
  members.push_back(fmt::format(R"("premises": {})", member.base.size()));
  if (!member.figures.empty()) members.push_back(R"("figures": )" + figures_json(member));
}

std::string members_json(const RuleFile& file) {
  JsonMembers objects;
  for (const StoredBase& member : file.members) {
    JsonMembers members = format_members(rule_format::rules_name, version_for({&member, 1}, file.layout));
    add_base(members, member, file.layout);
    objects.push_back(json_block(members, "{}"));
  }
  return json_block(objects, "[]");
}

JsonMembers one_hot_items(const Layout& layout) {
  JsonMembers items;
  for (const OneHotGroup& group : layout.one_hot) {
    items.push_back(fmt::format(R"({{"name": {}, "columns": {}, "values": {}, "complete": {}}})",
                                json_string(group.name), inline_list(group.columns, json_string),
                                inline_list(group.values, json_string), group.complete));
  }
  return items;
}

JsonMembers missing_in_items(const Layout& layout) {
  JsonMembers items;
  for (auto [column, cells] : layout.missing_in) {
    std::erase(cells, "");  // An empty cell is missing anyway.
    items.push_back(
        fmt::format(R"({{"column": {}, "cells": {}}})", json_string(column), inline_list(cells, json_string)));
  }
  return items;
}

JsonMembers seen_items(const RuleFile& file) {
  std::set<std::string> used;
  for (const StoredBase& member : file.members) {
    for (ColumnUse& use : columns_of(member.base)) used.insert(std::move(use.name));
  }
  JsonMembers items;
  for (const SeenCells& seen : file.seen) {
    if (!used.contains(seen.column)) continue;
    std::string text = fmt::format(R"({{"column": {}, "blanks": {})", json_string(seen.column), seen.blanks);
    if (seen.categories) text += R"(, "categories": )" + inline_list(*seen.categories, json_string);
    if (seen.rare_share > 0) text += R"(, "rare_share": )" + number_text(seen.rare_share);
    items.push_back(text + '}');
  }
  return items;
}

}  // namespace

std::string rule_format::fingerprint(const RuleBase& base) {
  return fmt::format("{:08x}", checksum(base.otherwise.name(), checksum(joined(rules_json_items(base, {}), ""))));
}

std::string rule_file_json(const RuleFile& file) {
  JsonMembers members = format_members(file.front ? rule_format::front_name : rule_format::rules_name,
                                       version_for(file.members, file.layout));
  const auto add_name = [&](std::string_view key, const std::string& name) {
    if (!name.empty()) members.push_back(fmt::format(R"("{}": {})", key, json_string(name)));
  };
  const auto add_names = [&](std::string_view key, const std::vector<std::string>& names) {
    if (!names.empty()) members.push_back(fmt::format(R"("{}": {})", key, inline_list(names, json_string)));
  };
  const auto add_objects = [&](std::string_view key, const JsonMembers& items) {
    if (!items.empty()) members.push_back(fmt::format(R"("{}": {})", key, json_block(items, "[]")));
  };
  if (file.unfinished) members.emplace_back(R"("unfinished": true)");
  if (file.front) {
    members.push_back(R"("members": )" + members_json(file));
  } else {
    add_base(members, file.members.at(0), file.layout);
  }
  add_name("target", file.layout.target);
  add_name("weights_column", file.layout.weights);
  add_names("classes", file.layout.classes);
  add_names("columns", file.layout.columns);
  add_names("numeric_columns", file.layout.numeric);
  add_names("date_columns", file.layout.dates);
  add_names("yes_no_columns", file.layout.yes_no);
  add_objects("one_hot_groups", one_hot_items(file.layout));
  add_names("left_out_columns", file.layout.left_out);
  add_names("missing_cells", file.layout.missing);
  add_objects("missing_cells_by_column", missing_in_items(file.layout));
  add_names("verbatim_columns", file.layout.verbatim);
  add_name("decimal_mark", file.layout.decimal);
  add_name("date_order", file.layout.date_order);
  add_name("encoding", file.layout.encoding);
  add_objects("seen_cells", seen_items(file));
  return json_block(members, "{}") + '\n';
}

}  // namespace rulegen
