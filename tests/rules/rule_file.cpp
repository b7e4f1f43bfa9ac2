#include "rulegen/rules/rule_file.hpp"

#include "random_forms.hpp"
#include "rulegen/core/error.hpp"
#include "support/catch.hpp"

using namespace rulegen;

namespace {

const std::string first_release_rules = R"({
  "format": "rulegen-rules",
  "version": 1,
  "rules": [
    {"if": [{"column": "age", "op": ">=", "value": 40, "or_missing": true},
            {"column": "home", "op": "in", "values": ["rent", "parents"]}],
     "then": "bad"}
  ],
  "else": "good",
  "premises": 3,
  "figures": {
    "of_rules": "7862c94f",
    "fidelity": 0.9,
    "rows": [10, 30],
    "precision": [0.6, 1],
    "accuracy": [0.5, null]
  },
  "target": "risk",
  "classes": ["bad", "good"],
  "columns": ["age", "home", "risk"],
  "missing_cells": ["-999"],
  "verbatim_columns": ["home"]
}
)";

const std::string scored_rules = R"({"format": "rulegen-rules", "version": 2,
 "scores": {"risk": {"constant": 0, "terms": [
   {"weight": 3, "if": [{"column": "home", "op": "in", "values": ["rent"]}]},
   {"weight": -0.02, "column": "income", "missing_as": 125},
   {"weight": 0.5, "column": "debt", "above": 10, "missing_as": 0}]}},
 "rules": [
   {"if": [{"score": "risk", "op": ">=", "value": 4}], "then": "bad"},
   {"if": [{"score": "risk", "op": ">=", "value": 1}, {"column": "age", "op": "<", "value": 25}], "then": "bad"}],
 "else": "good"})";

RuleFile parse_edited(const std::string& from, const std::string& to, const std::string& json = first_release_rules) {
  const std::size_t place = json.find(from);
  return parse_rule_file(json.substr(0, place) + to + json.substr(place + from.size()), "rules.json");
}

}  // namespace

TEST_CASE("a file of the first release is read, and written again byte for byte") {
  const RuleFile file = parse_rule_file(first_release_rules, "rules.json");
  const Rule rule{{{"age", Op::at_least, 40, {}, true}, {"home", Op::in, 0, {"rent", "parents"}}}, "bad"};
  CHECK(file.members.at(0) == StoredBase{{{rule}, "good"}, {{10, 0.6, 0.5}, {30, 1, std::nullopt}}, 0.9});
  CHECK(file.layout.target == "risk");
  CHECK(rule_file_json(file) == first_release_rules);
}

TEST_CASE("fronts come back exactly, awkward names and numbers included") {
  Random random(5);
  RuleFile file{.front = true, .unfinished = true};
  for (int i = 0; i < 50; ++i) file.members.push_back({test::random_base(random)});
  for (const double value : {1e-7, 1.0000001e15, -0.30000000000000004, 1.7976931348623157e308, 1e22}) {
    file.members.push_back({{{{{{"a \"b\"\\\n\té", Op::less, value}}, "</script>"}}, "2"}});
  }
  const RuleFile read = parse_rule_file(rule_file_json(file), "front.json");
  CHECK(read.front);
  CHECK(read.unfinished);
  CHECK(read.members == file.members);
}

TEST_CASE("what training saw comes back, and only a date threshold needs version 2") {
  RuleFile file{.members = {{{{{{{"signup", Op::missing}, {"term", Op::in, 0, {"long"}}}, "bad"}}, "good"}}},
                .layout = {.dates = {"signup"},
                           .yes_no = {"member"},
                           .one_hot = {{"plan", {"plan_a", "plan_b"}, {"a", "b"}, true}},
                           .weights = "w",
                           .missing_in = {{"term", {"-9"}}},
                           .encoding = "windows-1252",
                           .date_order = "dmy"},
                .seen = {{"signup", true}, {"term", false, {{"long", "short"}}, 0.02}, {"unused"}}};
  const RuleFile read = parse_rule_file(rule_file_json(file), "");
  CHECK(read.seen == std::vector{file.seen[0], file.seen[1]});
  CHECK(read.layout.one_hot == file.layout.one_hot);
  CHECK(read.layout.missing_in == file.layout.missing_in);
  CHECK(rule_file_json(read) == rule_file_json(file));
  CHECK_THAT(rule_file_json(file), Says(R"("version": 1)") && Says("windows-1252") && Says("dmy") && Says("member"));

  Premise& signup = file.members[0].base.rules[0].premises[0];
  signup = {"signup", Op::at_least, 19372};
  std::string json = rule_file_json(file);
  CHECK_THAT(json, Says(R"("version": 2)") && Says(R"("value": "2023-01-15")"));
  CHECK_THROWS_WITH(parse_rule_file(json.replace(json.find("01-15"), 5, "02-30"), "r"), Says("is not a date"));
  for (const double days : {19372.0, 19372.5, -1.25, 19372.000000001, 1e300}) {
    FlatPremise flat = signup.flat();
    flat.value = days;
    signup = Premise(flat);
    CHECK(parse_rule_file(rule_file_json(file), "").members == file.members);
  }
}

TEST_CASE("figures do not outlive an edit of the rules") {
  CHECK(parse_edited("40", "41").members[0].figures.empty());
  CHECK(parse_edited(R"("else": "good")", R"("else": "bad")").members[0].figures.empty());
  CHECK(parse_edited("40", " 4.0e1").members[0].figures.size() == 2);
}

TEST_CASE("harmless edits are accepted") {
  const RuleBase base = parse_rule_file(first_release_rules, "").members[0].base;
  CHECK(parse_edited("{", "\xef\xbb\xbf{ // checked\r\n").members[0].base == base);
  CHECK(parse_edited(R"("then")", R"("id": 7, "note": "why", "then")").members[0].base == base);
  CHECK(parse_edited(R"("premises")", R"("author": {"x": []}, "premises")").members[0].base == base);
  CHECK(parse_edited(R"("parents")", "2").members[0].base.rules[0].premises[1].flat().values[1] == "2");
}

TEST_CASE("a mistake gets a message with its place") {
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {"or_missing", "or_mising", R"(line 5, rule 1, premise 1: unknown key "or_mising"; did you mean "or_missing"?)"},
      {"or_missing", "negated", R"(line 5, rule 1, premise 1: unknown key "negated"; the keys here are)"},
      {R"("then")", R"("than")", R"(line 7, rule 1: unknown key "than"; did you mean "then"?)"},
      {R"("then")", R"("or_missing": true, "then")", R"(line 7, rule 1: "or_missing" belongs inside a premise)"},
      {R"("target")", R"("traget")", R"(line 18: unknown key "traget")"},
      {R"("else": "good",)", "", R"(line 1: "else" is missing)"},
      {R"("else": "good")", R"("else": "good", "else": "bad")", R"(line 9: "else" is given twice)"},
      {R"("then": "bad")", R"("then": "bda")", R"(line 7, rule 1: "bda" is not among the file's "classes")"},
      {R"("age")", R"("aeg")", R"(line 5, rule 1, premise 1: "aeg" is not among the file's "columns")"},
      {R"("home")", R"("age")", R"(line 6, rule 1, premise 2: "age" is compared with a number in one premise)"},
      {">=", ">", R"(line 5, rule 1, premise 1: unknown op ">")"},
      {">=", "missing", R"(line 5, rule 1, premise 1: "value" goes only with)"},
      {"40", R"("40")", R"(line 5, rule 1, premise 1: "value" must be a number)"},
      {"40", "1e999", "line 5: not valid JSON"},
      {"true", R"("yes")", R"(line 5, rule 1, premise 1: "or_missing" must be true or false)"},
      {R"("rent", "parents")", "", R"(line 6, rule 1, premise 2: "values" is empty)"},
      {R"("bad"})", R"("bad"},)", "line 8: not valid JSON"},
      {R"("rent")", "“rent”", "line 6: a curly quote"},
      {" 40", "\xc2\xa0 40", "line 5: a no-break space"},
      {"{", "\xff\xfe{", "it is saved as UTF-16"},
      {"[10, 30]", "[10]", "line 14: needs a figure for each rule"},
      {R"("version": 1)", R"("version": 3)", "line 3: version 3 is from a newer rulegen"},
      {"rulegen-rules", "rulegen-metrics", "line 2: not a rule file"},
      {"3,", std::string(100, '['), "line 10: nested more than"},
  }));
  CHECK_THROWS_AS(parse_edited(from, to), InputError);
  CHECK_THROWS_WITH(parse_edited(from, to), Says("rules.json: " + message));
}

TEST_CASE("scores are read, and one that no rule uses has no size") {
  const RuleBase base = parse_rule_file(scored_rules, "").members.at(0).base;
  CHECK(base.size() == 6);
  CHECK(base.scores.at(0).terms.at(2) == ScoreTerm{0.5, {}, ScoreTerm::Shape::above, "debt", 10, 0});
  CHECK(base.rules.at(0).premises.at(0) == ScoreTest{"risk", false, 4});
  const std::string spare = R"("spare": {"terms": [{"weight": 1, "column": "age", "missing_as": 0}]}, "risk")";
  CHECK(parse_edited(R"("risk")", spare, scored_rules).members[0].base == base);
}

TEST_CASE("each form of rule base comes back exactly, in the lowest version that holds it") {
  Random random(8);
  RuleFile front{.front = true, .layout = {.dates = {"n1"}}};
  for (int trial = 0; trial < 200; ++trial) {
    const RuleBase base = test::random_form(random);
    const std::string json = rule_file_json({.members = {{base}}});
    const bool plain = base.scores.empty() && !base.standalone() && !base.gives_numbers();
    REQUIRE_THAT(json, Says(plain ? R"("version": 1)" : R"("version": 2)"));
    StoredBase member{base, std::vector<RuleFigures>(base.rules.size() + 1, {7, 0.5, {}, 0.25, -1, 2.5, 3}), 1, 40};
    member.figures.front().needs_rules_above = !base.rules.empty();
    if (base.gives_numbers()) member.model_range = {-2, 9.5};
    front.members.push_back(member);
  }
  CHECK(parse_rule_file(rule_file_json(front), "").members == front.members);
}

TEST_CASE("figures do not outlive an edit of a score") {
  RuleFile file = parse_rule_file(scored_rules, "");
  file.members[0].figures.resize(3);
  const std::string json = rule_file_json(file);
  CHECK(parse_edited("-0.02", "-2e-2", json).members[0].figures.size() == 3);
  CHECK(parse_edited("-0.02", "-0.03", json).members[0].figures.empty());
  CHECK(parse_edited("125", "126", json).members[0].figures.empty());
  CHECK(parse_edited("above", "below", json).members[0].figures.empty());
  CHECK(parse_edited(R"("constant": 0)", R"("constant": 1)", json).members[0].figures.empty());
}

TEST_CASE("the decision is kept, and needs no new version") {
  RuleFile file = parse_rule_file(first_release_rules, "");
  file.decision =
      GENERATE(Decision{"bad", 0.1, true}, Decision{.class_name = "bad", .number = true},
               Decision{.bands = {1, 2.5}, .band_names = {"a", "b", "c"}, .outcome_of_label = {{"x", "a"}}});
  CHECK(parse_rule_file(rule_file_json(file), "").decision == file.decision);
  CHECK_THAT(rule_file_json(file), Says(R"("version": 1)"));
}

TEST_CASE("version 1 still leaves the new keys to people") {
  const std::string own = R"("decision": "approved", "revision": 2, "scores": [1], "standalone": "no", "premises")";
  CHECK(parse_edited(R"("premises")", own).members == parse_rule_file(first_release_rules, "").members);
}

TEST_CASE("a bare number is a label in version 1, and where the file lists it as a class") {
  const auto otherwise = [](const std::string& more) {
    return parse_rule_file(R"({"format": "rulegen-rules", "rules": [], "else": 4, )" + more + '}', "")
        .members[0]
        .base.otherwise;
  };
  CHECK(otherwise(R"("version": 1)") == "4");
  CHECK(otherwise(R"("version": 2, "classes": ["2", "4"])") == "4");
  CHECK(otherwise(R"("version": 2)") == Conclusion(4.0));
  CHECK(otherwise(R"("version": 2, "classes": ["2", "4"], "decision": {"number": true})") == Conclusion(4.0));
}

TEST_CASE("a mistake in version 2 gets a message with its place") {
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {R"("score": "risk")", R"("score": "rsik")",
       R"(line 7, rule 1, premise 1: "rsik" is not among the file's "scores")"},
      {R"("scores")", R"("sums_of_mine")", R"(line 7, rule 1, premise 1: "risk" is no score)"},
      {R"("scores")", R"("score")", R"(line 2: unknown key "score"; did you mean "scores"?)"},
      {R"("version": 2)", R"("version": 1)", R"(line 7, rule 1, premise 1: scores need "version": 2)"},
      {R"("column": "home")", R"("score": "risk")",
       R"(line 3, score "risk", term 1, premise 1: a term can use columns, but not)"},
      {R"("column": "income")", R"("score": "risk")",
       R"(line 4, score "risk", term 2: a term can use columns, but not)"},
      {R"(, "missing_as": 125)", "", R"(line 4, score "risk", term 2: "missing_as" is missing)"},
      {R"("column": "debt", )", "", R"(line 5, score "risk", term 3: "above" goes only with a "column")"},
      {R"("above")", R"("below": 3, "above")",
       R"(line 5, score "risk", term 3: a term has "above" or "below", not both)"},
      {R"("income")", R"("home")", R"(line 4, score "risk", term 2: "home" is compared with a number)"},
      {R"("weight": 3)", R"("wieght": 3)", R"(line 3, score "risk", term 1: unknown key "wieght")"},
      {">=", "in", "line 7, rule 1, premise 1: the ops on a score are < and >="},
      {R"("value": 4)", R"("value": 4, "or_missing": true)", R"(line 7, rule 1, premise 1: unknown key "or_missing")"},
      {R"("bad")", "2.5", "line 7, rule 1: classes and numbers cannot be mixed"},
      {R"("good")", R"({"score": "risk"})", "line 7, rule 1: classes and numbers cannot be mixed"},
      {R"("good")", "null", R"(line 9: "else" can be null only with "standalone": true)"},
      {R"("else")", R"("standalone": true, "else")", R"(line 9: "else" must be null)"},
      {"-0.02", "NaN", "line 4: not valid JSON: a number must be finite"},
      {"-0.02", "-Infinity", "line 4: not valid JSON: a number must be finite"},
      {"-0.02", "nan", "line 4: not valid JSON: a number must be finite"},
      {"-0.02", "1e999", "line 4: not valid JSON: number overflow"},
      {R"("else")", R"("decision": {"bands": [2, 1]}, "else")", "line 9: the cut points must rise"},
      {R"("else")", R"("decision": {"threshold": 0.1}, "else")", R"(line 9: "threshold" needs the "class")"},
  }));
  CHECK_THROWS_WITH(parse_edited(from, to, scored_rules), Says("rules.json: " + message));
}

TEST_CASE("the largest rule bases are read, and those far beyond are refused") {
  RuleFile file{.front = true, .members = {{{{}, "a"}}, {{{}, "a"}}}};
  std::vector<Rule>& rules = file.members[1].base.rules;
  for (int i = 0; i < 16'384; ++i) rules.push_back({{{"x", Op::less, i * 0.5}}, "b"});
  CHECK(parse_rule_file(rule_file_json(file), "").members == file.members);
  rules = {{{{"x", Op::in, 0, std::vector<std::string>(100'001, "v")}}, "b"}};
  CHECK_THROWS_WITH(parse_rule_file(rule_file_json(file), ""), Says("member 2: more than the limit of 100000"));
}
