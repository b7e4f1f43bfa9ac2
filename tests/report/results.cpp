#include "rulegen/report/results.hpp"

#include "rulegen/rules/rule_file.hpp"
#include "support/catch.hpp"

using namespace rulegen;

namespace {

/// Row `i` has x = i, and the network gives it class i. Member `n` of the front tells the first `n` rows apart.
RunResults staircase(std::size_t classes, std::size_t members, std::size_t recommended) {
  Table table{"t", {{"x"}}, classes};
  std::vector<std::string> names;
  std::vector<ClassId> answers;
  for (std::size_t i = 0; i < classes; ++i) {
    table.columns[0].numbers.push_back(static_cast<double>(i));
    names.push_back(std::string("k").append(std::to_string(i)));
    answers.push_back(static_cast<ClassId>(i));
  }
  RunResults results{.data_name = "t.csv", .recommended = recommended};
  RuleBase base{{}, names.back()};
  for (std::size_t i = 0; i < members; ++i) {
    results.front.push_back({base, score_rules(base, table, names, {answers, {}})});
    base.rules.push_back({{{"x", Op::less, static_cast<double>(i + 1)}}, names[i % classes]});
  }
  return results;
}

/// Results for one rule base, on 100 rows where x runs from 0 to 99. The model gives "bad" from `bad_from` on.
RunResults hundred_rows(const RuleBase& base, int bad_from, int labelled_from = 0) {
  Table table{"t", {{"x"}}, 100};
  std::vector<ClassId> answers, labels;
  std::vector<double> probabilities;
  for (int x = 0; x < 100; ++x) {
    table.columns[0].numbers.push_back(x);
    answers.push_back(x >= bad_from ? 1 : 0);
    if (labelled_from > 0) labels.push_back(x >= labelled_from ? 1 : 0);
    probabilities.push_back(x / 100.0);
  }
  const Reference reference{
      .answers = answers, .labels = labels, .of_interest = labels, .probabilities = probabilities};
  return {.class_of_interest = "bad",
          .front = {{base, score_rules(base, table, std::vector<std::string>{"good", "bad"}, reference)}}};
}

Rule from(double least, const char* then) { return {{{"x", Op::at_least, least}}, then}; }

}  // namespace

TEST_CASE("the text gives each rule's figures and warns of a class that is never predicted") {
  CHECK(rules_text(staircase(3, 3, 1)) == R"(1 rule with 1 premise. The first rule that holds decides.

              then  rows  precision
1  if x < 1   k0       1       100%
   otherwise  k2       2      50.0%

Rows: of the 3 training rows, those that the rule decides.
Precision: the share of them on which the network agrees.

Other sizes, on the training rows
  premises  rules  fidelity
         1      1     66.7%  recommended
         2      2      100%
To take one: rulegen export front.json --premises N --to json

On 3 training rows                95% interval
  fidelity to the network  66.7%    20.8-93.9%

  class  by the rules  by the network  fidelity
  k0                1               1      100%
  k1                0               1        0%
  k2                2               1      100%

Warning: The rules never predict class 'k1'.
)");
}

TEST_CASE("without labels, nothing speaks of accuracy") {
  const RunResults results = staircase(3, 3, 2);
  CHECK_THAT(rules_text(results), !Says("ccuracy") && !Says("Warning"));
  CHECK_THAT(metrics_json(results), !Says("ccuracy") && Says(R"("fidelity": 1.0)") && Says(R"("test": null)"));
  CHECK_THAT(report_html(results), !Says(">Accuracy") && !Says(" accuracy"));
}

TEST_CASE("an unfinished run is marked in every file") {
  RunResults results = staircase(3, 3, 1);
  results.unfinished = true;
  CHECK(parse_rule_file(rules_json(results), "").unfinished);
  CHECK(parse_rule_file(front_json(results), "").unfinished);
  CHECK_THAT(metrics_json(results), Says(R"("unfinished": true)"));
  CHECK_THAT(rules_text(results), Says("unfinished"));
  CHECK_THAT(report_html(results), Says("unfinished"));
}

TEST_CASE("the page stays small for 100 classes, 1,000 islands and a long front") {
  RunResults results = staircase(100, 300, 50);
  Curve island{"island"};
  for (int generation = 0; generation < 500; ++generation) {
    island.x.push_back(generation);
    island.y.push_back(generation / 500.0);
  }
  results.fitness.assign(1000, island);
  const std::string page = report_html(results);
  CHECK_THAT(page, Says("rules folded") && Says("<button>Show all"));
  CHECK(page.size() < 2'000'000);
  CHECK_THAT(page, Says("Median of 1,000 islands") && Says("50 rules with 50 premises: fidelity 51.0% (recommended)"));
}

TEST_CASE("a rare class is judged by its flags, and its model by AUC") {
  RunResults results = hundred_rows({{from(98, "bad")}, "good"}, 90, 97);
  results.decision = {.class_name = "bad", .threshold = 0.9, .automatic = true};
  const std::string text = rules_text(results);
  CHECK(text.starts_with("Decision: 'bad' from a probability of 0.9.\nrulegen chose this cut-off"));
  CHECK_THAT(text, Says("'bad' that the rules reproduce  20.0%") && Says("'bad' that the network confirms     100%"));
  CHECK_THAT(text, Says("fidelity of always answering 'good'           90.0%") && Says("AUC of the network"));
  CHECK_THAT(text, !Says("accuracy of the network") && !Says("Warning"));  // Its accuracy is below the 97% of 'good'.
  CHECK_THAT(metrics_json(results), Says(R"("chosen_by_rulegen": true)") && Says(R"("reproduced": 0.2,)"));
  CHECK_THAT(rules_text(hundred_rows({{from(52, "bad")}, "good"}, 50, 50)), !Says("reproduce") && !Says("AUC"));
}

TEST_CASE("a rule that is right only below the others is marked") {
  const std::string text = rules_text(hundred_rows({{from(40, "bad"), from(20, "good")}, "good"}, 40));
  CHECK_THAT(text, Says("good    20       100%  * 25.0%") && Says("Do not quote"));
  CHECK_THAT(rules_text(hundred_rows({{from(60, "bad"), from(40, "bad")}, "good"}, 40)), !Says("*"));
}

TEST_CASE("standalone rules are measured on all that they cover, against the agreement asked for") {
  RunResults results = hundred_rows({{from(80, "bad"), from(50, "bad")}, {}, Reading::standalone}, 60);
  results.min_agreement = 0.98;
  CHECK_THAT(rules_text(results), Says("bad          50      80.0%") && Says("undecided    50") &&
                                      Says("rules.min_agreement for all decided rows (80.0%), rule 2 (80.0%)."));
  CHECK_THAT(rules_text(results) + report_html(results), !Says("first rule") && !Says("from the top"));
  results.min_agreement = 0.85;
  CHECK_THAT(rules_text(results), !Says("clearly short"));
}

TEST_CASE("scores stand above the rules, and hints below them") {
  RunResults results = hundred_rows({{{{ScoreTest{"risk", false, 3}}, "bad"}},
                                     "good",
                                     Reading::first_match,
                                     {{"risk", 0, {{3, from(50, "").premises}}}}},
                                    50);
  results.hints = {"Try <this>."};
  const std::string text = rules_text(results);
  CHECK(text.find("risk = +3 if x >= 50") < text.find("if risk >= 3"));
  CHECK(text.find("if risk >= 3") < text.rfind("Try <this>."));
  CHECK_THAT(text, Says("if risk >= 3") && Says("Try <this>."));
  CHECK_THAT(report_html(results), Says("class=scorecard") && Says("Try &lt;this&gt;."));
}
