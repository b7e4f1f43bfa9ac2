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

}  // namespace

TEST_CASE("the text gives each rule's figures and warns of a class that is never predicted") {
  CHECK(rules_text(staircase(3, 3, 1)) == R"(1 rule with 1 premise. The first rule that holds decides.

              then  rows  precision
1  if x < 1   k0       1       100%
   otherwise  k2       2      50.0%

Rows: of the 3 training rows, those that the rule decides.
Precision: the share of them on which the network agrees.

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
  CHECK(page.size() < 2'000'000);
  CHECK_THAT(page, Says("Median of 1,000 islands") && Says("50 rules with 50 premises: fidelity 51.0% (recommended)"));
}
