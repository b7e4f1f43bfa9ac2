#include "file_base_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "file_format.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen {
namespace {

/// Well above the largest rule base that a search makes.
constexpr std::size_t max_stored_premises = 100'000;

Op read_op(const JsonPlace& place) {
  const std::string name = place.name();
  const auto* const found = std::ranges::find(rule_format::op_names, name);
  if (found == rule_format::op_names.end()) {
    place.fail(fmt::format("unknown op {}; the ops are <, >=, in, not_in, missing and present", json_string(name)));
  }
  return static_cast<Op>(found - rule_format::op_names.begin());
}

void read_operand(const JsonPlace& place, FlatPremise& premise, Layout& layout) {
  const auto kind = premise_kind(Premise(premise));
  const auto operand = [&](std::string_view key, ColumnKind of, std::string_view ops) {
    if (kind == of) return std::optional(place.at(key));
    if (const auto stray = place.find(key)) stray->fail(fmt::format(R"("{}" goes only with the ops {})", key, ops));
    return std::optional<JsonPlace>();
  };
  if (const auto value = operand("value", ColumnKind::numeric, "< and >=")) {
    premise.value = read_threshold(*value, premise.column, layout);
  }
  if (const auto values = operand("values", ColumnKind::categorical, "in and not_in")) {
    premise.values = values->names();
    if (premise.values.empty()) values->fail(R"("values" is empty)");
  }
  if (const auto flag = place.find("or_missing")) {
    premise.or_missing = flag->flag();
    if (premise.or_missing && !kind) flag->fail(R"("or_missing" does not go with the ops missing and present)");
  }
}

std::uint64_t read_row_count(const JsonPlace& place) {
  if (place.number() < 0 || place.number() > 0x1p53) place.fail("not a count of rows");
  return static_cast<std::uint64_t>(place.number());
}

void read_figures(const JsonPlace& place, StoredBase& member) {
  if (place.at("of_rules").name() != rule_format::fingerprint(member.base)) return;
  const auto each_rule = [&](std::string_view key) {
    std::vector<JsonPlace> items = place.at(key).items("figure");
    if (items.size() != member.base.rules.size() + 1)
      place.at(key).fail("needs a figure for each rule and the default");
    return items;
  };
  for (const JsonPlace& rows : each_rule("rows")) member.figures.push_back({read_row_count(rows)});
  for (const auto& [key, figure, is_share, required] : rule_format::figure_keys) {
    if (!required && !place.find(key)) continue;
    const std::vector<JsonPlace> items = each_rule(key);
    for (std::size_t rule = 0; rule < items.size(); ++rule) {
      if (!items[rule].is_null())
        member.figures[rule].*figure = is_share ? read_fraction(items[rule]) : items[rule].number();
    }
  }
  if (const auto marked = place.find("needs_rules_above")) {
    for (const JsonPlace& rule : marked->items("item")) {
      if (rule.number() < 1 || rule.number() > static_cast<double>(member.base.rules.size()))
        rule.fail("not the number of a rule");
      member.figures[static_cast<std::size_t>(rule.number()) - 1].needs_rules_above = true;
    }
  }
  if (const auto rows = place.find("all_rows")) member.rows = read_row_count(*rows);
  member.fidelity = read_fraction(place.at("fidelity"));
}

std::pair<double, double> read_model_range(const JsonPlace& place) {
  const std::vector<JsonPlace> ends = place.items("end");
  if (ends.size() != 2 || ends[0].number() > ends[1].number()) place.fail("needs the lowest number and the highest");
  return {ends[0].number(), ends[1].number()};
}

void check_base_limits(const JsonPlace& place, const RuleBase& base) {
  std::size_t terms = 0;
  for (const Scorecard& score : base.scores) terms += score.terms.size();
  if (std::max({base.size(), base.rules.size(), terms}) > max_stored_premises) {
    place.fail(fmt::format("more than the limit of {} premises, rules or terms", max_stored_premises));
  }
  if (classes_of(base).size() > table_limits::classes) {
    place.fail(fmt::format("more than the limit of {} classes", table_limits::classes));
  }
}

}  // namespace

double read_threshold(const JsonPlace& place, const std::string& column, Layout& layout) {
  if (!place.is_text()) return place.number();
  const auto days = parse_iso_date(place.name());
  if (std::ranges::count(layout.dates, column) > 0) {
    if (!days) place.fail(fmt::format(R"({} is not a date such as "2023-01-15")", json_string(place.name())));
  } else {
    if (!days || std::ranges::count(layout.numeric, column) > 0) return place.number();  // Which refuses the text.
    layout.dates.push_back(column);
  }
  return *days;
}

std::string KnownNames::read(const JsonPlace& place) const {
  std::string name = place.name();
  if (empty() || contains(name)) return name;
  const std::vector<std::string> names(names_.begin(), names_.end());
  place.fail(fmt::format(R"({} is not among the file's "{}"; did you mean {}? If it is new, add it there)",
                         json_string(name), key_, json_string(nearest_word(name, names))));
}

std::optional<double> read_fraction(const JsonPlace& place) {
  if (place.is_null()) return std::nullopt;
  if (place.number() < 0 || place.number() > 1) place.fail("a share must be between 0 and 1");
  return place.number();
}

StoredBase BaseReader::read(const JsonPlace& place) {
  kinds_.clear();
  place.refuse_misspelt({"rules", "else"});
  StoredBase member;
  RuleBase& base = member.base;
  // Version 1 leaves other keys to people, so there these names may mean anything.
  const bool has_new_keys = version_ >= rule_format::second_version;
  if (has_new_keys) {
    place.refuse_misspelt({"scores", "standalone", "model_range"});
    read_scores(place, base);
    if (const auto range = place.find("model_range")) member.model_range = read_model_range(*range);
  }
  if (const auto flag = place.find("standalone"); flag && (has_new_keys || flag->is_flag()) && flag->flag()) {
    need_second_version(*flag, "standalone rules");
    base.reading = Reading::standalone;
  }
  base.otherwise = read_otherwise(place.at("else"), base);
  for (const JsonPlace& rule : place.at("rules").items("rule")) base.rules.push_back(read_rule(rule, base));
  base.drop_unused_scores();
  check_base_limits(place, base);
  if (const auto figures = place.find("figures")) read_figures(*figures, member);
  return member;
}

void BaseReader::read_scores(const JsonPlace& place, RuleBase& base) {
  std::vector<std::string> names;
  if (const auto scores = place.find("scores")) {
    for (const auto& [name, body] : scores->entries("score")) {
      body.allow_only({"constant", "terms", "note", "comment"});
      Scorecard& score = base.scores.emplace_back(Scorecard{name});
      if (const auto constant = body.find("constant")) score.constant = constant->number();
      for (const JsonPlace& term : body.at("terms").items("term")) score.terms.push_back(read_term(term));
      names.push_back(name);
    }
  }
  scores_ = KnownNames(names, "scores");
}

ScoreTerm BaseReader::read_term(const JsonPlace& place) {
  const auto refuse_score = [](const JsonPlace& part) {
    if (const auto score = part.find("score")) score->fail("a term can use columns, but not a score");
  };
  refuse_score(place);
  place.allow_only({"weight", "if", "column", "above", "below", "missing_as", "note", "comment"});
  ScoreTerm term{place.at("weight").number()};
  if (const auto premises = place.find("if")) {
    for (const JsonPlace& premise : premises->items("premise")) {
      refuse_score(premise);
      term.premises.push_back(read_column_premise(premise));
    }
  }
  const auto column = place.find("column");
  if (!column) {
    for (const char* key : {"above", "below", "missing_as"}) {
      if (const auto stray = place.find(key)) stray->fail(fmt::format(R"("{}" goes only with a "column")", key));
    }
    return term;
  }
  term.column = columns_.read(*column);
  note_kind(place, term.column, ColumnKind::numeric);
  const auto above = place.find("above"), below = place.find("below");
  if (above && below) below->fail(R"(a term has "above" or "below", not both)");
  term.shape = above ? ScoreTerm::Shape::above : below ? ScoreTerm::Shape::below : ScoreTerm::Shape::value;
  if (const auto& knot = above ? above : below) term.knot = read_threshold(*knot, term.column, file_.layout);
  if (!place.find("missing_as"))
    place.fail(R"("missing_as" is missing; it is the number that a missing cell reads as)");
  term.missing_as = read_threshold(place.at("missing_as"), term.column, file_.layout);
  return term;
}

Rule BaseReader::read_rule(const JsonPlace& place, const RuleBase& base) {
  place.refuse_misspelt({"if", "then"});
  if (const auto stray = place.find("or_missing")) stray->fail(R"("or_missing" belongs inside a premise)");
  if (const auto stray = place.find("else")) stray->fail(R"("else" belongs after the list of rules)");
  Rule rule;
  for (const JsonPlace& premise : place.at("if").items("premise")) {
    rule.premises.push_back(premise.find("score") ? read_score_premise(premise) : read_column_premise(premise));
  }
  const JsonPlace then = place.at("then");
  rule.then = read_conclusion(then);
  if (rule.then.is_number() && base.standalone()) then.fail("standalone rules give classes, in quotes, not numbers");
  if (rule.then.is_number() != base.gives_numbers()) {
    then.fail(fmt::format(R"(classes and numbers cannot be mixed: this is a {}, and "else" is a {})",
                          base.gives_numbers() ? "class" : "number", base.gives_numbers() ? "number" : "class"));
  }
  return rule;
}

Conclusion BaseReader::read_otherwise(const JsonPlace& place, const RuleBase& base) {
  if (place.is_null() == base.standalone()) return base.standalone() ? Conclusion() : read_conclusion(place);
  place.fail(base.standalone() ? R"("else" must be null, since standalone rules leave the other rows undecided)"
                               : R"("else" can be null only with "standalone": true)");
}

Conclusion BaseReader::read_conclusion(const JsonPlace& place) {
  if (place.is_object()) {
    place.allow_only({"score", "note", "comment"});
    return Conclusion::OfScore{read_score_name(place.at("score"))};
  }
  // People leave the quotes off a label such as 4.
  const bool is_label = !place.is_number() || version_ < rule_format::second_version ||
                        (!file_.decision.number && classes_.contains(place.name()));
  return is_label ? Conclusion(classes_.read(place)) : Conclusion(place.number());
}

Premise BaseReader::read_column_premise(const JsonPlace& place) {
  // A key that was ignored here could only be meant to change what the premise says.
  place.allow_only({"column", "op", "value", "values", "or_missing", "note", "comment"});
  FlatPremise premise{.column = columns_.read(place.at("column")), .op = read_op(place.at("op"))};
  read_operand(place, premise, file_.layout);
  if (const auto kind = premise_kind(Premise(premise))) note_kind(place, premise.column, *kind);
  return Premise(std::move(premise));
}

Premise BaseReader::read_score_premise(const JsonPlace& place) {
  std::string name = read_score_name(place.at("score"));
  const Op op = read_op(place.at("op"));
  if (op != Op::less && op != Op::at_least) place.at("op").fail("the ops on a score are < and >=");
  place.allow_only({"score", "op", "value", "note", "comment"});
  return ScoreTest{std::move(name), op == Op::less, place.at("value").number()};
}

std::string BaseReader::read_score_name(const JsonPlace& place) const {
  need_second_version(place, "scores");
  if (scores_.empty()) place.fail(json_string(place.name()) + R"( is no score: the rule base has no "scores")");
  return scores_.read(place);
}

void BaseReader::note_kind(const JsonPlace& place, const std::string& column, ColumnKind kind) {
  if (kinds_.emplace(column, kind).first->second == kind) return;
  place.fail(json_string(column) + " is compared with a number in one premise or term, and with a list in another");
}

void BaseReader::need_second_version(const JsonPlace& place, std::string_view what) const {
  if (version_ < rule_format::second_version) place.fail(fmt::format(R"({} need "version": 2)", what));
}

}  // namespace rulegen
