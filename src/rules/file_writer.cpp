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

/// A date column's value as an ISO date, unless that would not read back as exactly the same number.
std::optional<std::string> exact_date(const std::string& column, double value, const Layout& layout) {
  if (std::ranges::count(layout.dates, column) == 0) return {};
  std::string text = date_text(value);
  return parse_iso_date(text) == value ? std::optional(std::move(text)) : std::nullopt;
}

std::string cell_json(const std::string& column, double value, const Layout& layout) {
  const auto date = exact_date(column, value, layout);
  return date ? json_string(*date) : number_text(value);
}

/// The scores that the base uses; the others are not written.
std::vector<Scorecard> used_scores(const RuleBase& base) {
  if (base.scores.empty()) return {};
  RuleBase copy = base;
  copy.drop_unused_scores();
  return std::move(copy.scores);
}

bool needs_second_version(const StoredBase& member, const Layout& layout) {
  const RuleBase& base = member.base;
  const auto is_new = [&](const Premise& premise) {
    const auto* test = premise.as<NumberTest>();
    return test != nullptr ? exact_date(test->column, test->threshold, layout).has_value()
                           : premise.as<ScoreTest>() != nullptr;
  };
  return base.standalone() || base.gives_numbers() || member.model_range ||
         std::ranges::any_of(base.rules, [&](const Rule& rule) { return std::ranges::any_of(rule.premises, is_new); });
}

int version_for(std::span<const StoredBase> members, const Layout& layout) {
  return std::ranges::any_of(members, [&](const StoredBase& member) { return needs_second_version(member, layout); })
             ? rule_format::second_version
             : rule_format::first_version;
}

std::string conclusion_json(const Conclusion& conclusion) {
  return conclusion.visit([](Conclusion::Undecided) { return std::string("null"); },
                          [](const std::string& name) { return json_string(name); },
                          [](double number) { return number_text(number); },
                          [](const Conclusion::OfScore& of) { return R"({"score": )" + json_string(of.score) + '}'; });
}

/// The key "if" with a premise on each line, for the start of an object.
std::string condition_json(const std::vector<Premise>& premises, const Layout& layout) {
  const auto spell = [&](const Premise& premise) { return premise_json(premise, layout); };
  return R"("if": [)" + spelt_and_joined(premises, spell, ",\n        ") + ']';
}

JsonMembers rules_json_items(const RuleBase& base, const Layout& layout) {
  JsonMembers items;
  for (const Rule& rule : base.rules) {
    items.push_back(
        fmt::format("{{{},\n \"then\": {}}}", condition_json(rule.premises, layout), conclusion_json(rule.then)));
  }
  return items;
}

std::string term_json(const ScoreTerm& term, const Layout& layout) {
  std::string text = R"({"weight": )" + number_text(term.weight);
  if (term.shape != ScoreTerm::Shape::points) {
    text += R"(, "column": )" + json_string(term.column);
    if (term.shape == ScoreTerm::Shape::above) text += R"(, "above": )" + cell_json(term.column, term.knot, layout);
    if (term.shape == ScoreTerm::Shape::below) text += R"(, "below": )" + cell_json(term.column, term.knot, layout);
    text += R"(, "missing_as": )" + cell_json(term.column, term.missing_as, layout);
  }
  if (!term.premises.empty())
    text += (term.premises.size() == 1 ? ", " : ",\n ") + condition_json(term.premises, layout);
  return text + '}';
}

JsonMembers scores_json_items(const std::vector<Scorecard>& scores, const Layout& layout) {
  JsonMembers items;
  for (const Scorecard& score : scores) {
    JsonMembers terms;
    for (const ScoreTerm& term : score.terms) terms.push_back(term_json(term, layout));
    items.push_back(fmt::format(R"({}: {{"constant": {}, "terms": {}}})", json_string(score.name),
                                number_text(score.constant), json_block(terms, "[]")));
  }
  return items;
}

std::string figure_json(std::optional<double> figure) { return figure ? number_text(*figure) : "null"; }

std::string figures_json(const StoredBase& member) {
  JsonMembers members{
      R"("of_rules": )" + json_string(rule_format::fingerprint(member.base)),
      R"("fidelity": )" + figure_json(member.fidelity),
      R"("rows": )" + inline_list(member.figures, [](const RuleFigures& of) { return std::to_string(of.rows); })};
  for (const rule_format::FigureKey& key : rule_format::figure_keys) {
    const auto known = [&](const RuleFigures& of) { return (of.*key.figure).has_value(); };
    const auto spell = [&](const RuleFigures& of) { return figure_json(of.*key.figure); };
    if (key.required || std::ranges::any_of(member.figures, known)) {
      members.push_back(fmt::format(R"("{}": {})", key.key, inline_list(member.figures, spell)));
    }
  }
  JsonMembers marked;
  for (std::size_t rule = 0; rule < member.figures.size(); ++rule) {
    if (member.figures[rule].needs_rules_above) marked.push_back(std::to_string(rule + 1));
  }
  if (!marked.empty()) members.push_back(R"("needs_rules_above": [)" + joined(marked) + ']');
  if (member.rows) members.push_back(fmt::format(R"("all_rows": {})", *member.rows));
  return json_block(members, "{}");
}

std::string decision_json(const Decision& decision) {
  JsonMembers members;
  if (!decision.class_name.empty()) members.push_back(R"("class": )" + json_string(decision.class_name));
  if (decision.threshold) members.push_back(R"("threshold": )" + number_text(*decision.threshold));
  if (decision.threshold && decision.automatic) members.emplace_back(R"("automatic": true)");
  if (!decision.bands.empty()) members.push_back(R"("bands": )" + inline_list(decision.bands, number_text));
  if (!decision.band_names.empty())
    members.push_back(R"("band_names": )" + inline_list(decision.band_names, json_string));
  if (decision.number) members.emplace_back(R"("number": true)");
  const auto spell = [](const auto& pair) { return json_string(pair.first) + ": " + json_string(pair.second); };
  if (!decision.outcome_of_label.empty()) {
    members.push_back(R"("outcome_of_label": {)" + spelt_and_joined(decision.outcome_of_label, spell, ", ") + '}');
  }
  return members.empty() ? "" : '{' + joined(members) + '}';
}

JsonMembers format_members(std::string_view format, int version) {
  return {R"("format": )" + json_string(format), fmt::format(R"("version": {})", version)};
}

void add_base(JsonMembers& members, const StoredBase& member, const Layout& layout) {
  const RuleBase& base = member.base;
  const std::vector<Scorecard> scores = used_scores(base);
  if (base.standalone()) members.emplace_back(R"("standalone": true)");
  if (!scores.empty()) members.push_back(R"("scores": )" + json_block(scores_json_items(scores, layout), "{}"));
  members.push_back(R"("rules": )" + json_block(rules_json_items(base, layout), "[]"));
  members.push_back(R"("else": )" + conclusion_json(base.otherwise));
  members.push_back(fmt::format(R"("premises": {})", RuleBase{base.rules, {}, base.reading, scores}.size()));
  if (!member.figures.empty()) members.push_back(R"("figures": )" + figures_json(member));
  if (const auto& range = member.model_range) {
    members.push_back(fmt::format(R"("model_range": [{}, {}])", number_text(range->first), number_text(range->second)));
  }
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
  std::set<std::string> used, weighted;
  for (const StoredBase& member : file.members) {
    for (ColumnUse& use : columns_of(member.base)) used.insert(std::move(use.name));
    for (const Scorecard& score : member.base.scores) {
      for (const ScoreTerm& term : score.terms) weighted.insert(term.column);
    }
  }
  JsonMembers items;
  for (const SeenCells& seen : file.seen) {
    if (!used.contains(seen.column)) continue;
    std::string text = fmt::format(R"({{"column": {}, "blanks": {})", json_string(seen.column), seen.blanks);
    if (seen.categories) text += R"(, "categories": )" + inline_list(*seen.categories, json_string);
    if (seen.rare_share > 0) text += R"(, "rare_share": )" + number_text(seen.rare_share);
    // Only a weighted column can be changed to a value far from any that the rules name.
    if (seen.range && weighted.contains(seen.column)) {
      text += fmt::format(R"(, "range": [{}, {}])", cell_json(seen.column, seen.range->first, file.layout),
                          cell_json(seen.column, seen.range->second, file.layout));
    }
    items.push_back(text + '}');
  }
  return items;
}

}  // namespace

std::string premise_json(const Premise& whole, const Layout& layout) {
  const FlatPremise premise = whole.flat();
  std::string text =
      fmt::format(R"({{"{}": {}, "op": "{}")", premise.on_score ? "score" : "column", json_string(premise.column),
                  rule_format::op_names.at(static_cast<std::size_t>(premise.op)));
  const auto kind = premise_kind(whole);
  if (premise.on_score) text += R"(, "value": )" + number_text(premise.value);
  if (kind == ColumnKind::numeric) text += R"(, "value": )" + cell_json(premise.column, premise.value, layout);
  if (kind == ColumnKind::categorical) text += R"(, "values": )" + inline_list(premise.values, json_string);
  if (kind && premise.or_missing) text += R"(, "or_missing": true)";
  return text + '}';
}

std::string rule_format::fingerprint(const RuleBase& base) {
  const std::string parts =
      joined(rules_json_items(base, {}), "") + joined(scores_json_items(used_scores(base), {}), "");
  const std::string* name = base.otherwise.as<std::string>();
  return fmt::format("{:08x}", checksum(name != nullptr ? *name : conclusion_json(base.otherwise), checksum(parts)));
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
  if (const std::string decision = decision_json(file.decision); !decision.empty()) {
    members.push_back(R"("decision": )" + decision);
  }
  add_name("target", file.layout.target);
  add_name("weights_column", file.layout.weights);
  // The reader would take a number that is among the classes for a label.
  if (file.decision.number || !file.members.at(0).base.gives_numbers()) add_names("classes", file.layout.classes);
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
