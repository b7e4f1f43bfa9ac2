#include "rulegen/rules/rule_file.hpp"

#include "examples.hpp"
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

RuleFile parse_edited(const std::string& from, const std::string& to) {
  std::string json = first_release_rules;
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
