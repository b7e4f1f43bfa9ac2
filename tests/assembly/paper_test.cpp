#include "rule_worlds.hpp"
#include "rulegen/assembly/assemble.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/reader/read.hpp"
#include "rulegen/rules/score.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace rulegen;
using namespace rulegen::test;

namespace {

/// The Wisconsin data in the paper's split. The labels stand in for the network's answers.
struct PaperSplit {
  PaperSplit() {
    auto files = defaults<DataOptions>();
    files.file = source_path("configs/data/wisconsin-paper-train.csv");
    files.test = source_path("configs/data/wisconsin-paper-test.csv");
    train = read_dataset(files);
    held_out = read_test_dataset(files, train);
    options.selection = RuleSelection::paper;
  }

  static Share accuracy(const RuleBase& base, const Dataset& rows) {
    return score_rules(base, rows.features, rows.classes, {.labels = rows.labels}).accuracy;
  }

  Assembly assembled(const std::vector<Rule>& rules) const {
    const auto fidelity = [&](const RuleBase& base) { return accuracy(base, train).value(); };
    return assemble(std::vector<RuleBase>{{rules}}, {train.features, train.labels, train.classes}, {fidelity, fidelity},
                    limits, options);
  }

  Dataset train;
  Dataset held_out;
  RuleLimits limits = defaults<RuleLimits>();
  AssemblyOptions options = defaults<AssemblyOptions>();

  Rule benign_nucleoli{{below("normal_nucleoli", 2.77, true)}, "benign"};
  Rule benign_nuclei{{below("bare_nuclei", 3.45, true)}, "benign"};
  Rule malignant_nucleoli{{from("normal_nucleoli", 2.77)}, "malignant"};
  Rule malignant_nuclei{{from("bare_nuclei", 3.45)}, "malignant"};
  Rule malignant_adhesion{{from("marginal_adhesion", 3)}, "malignant"};
  std::vector<Rule> published{benign_nucleoli, benign_nuclei, malignant_nucleoli, malignant_nuclei, malignant_adhesion};
};

}  // namespace

TEST_CASE_METHOD(PaperSplit, "The paper's five rules cover 100% of each class, and are 88.5% right as a classifier") {
  const ClassifiedRows rows{held_out.features, held_out.labels, held_out.classes};
  const PaperFigures figures = paper_figures(published, rows);
  CHECK(figures.coverage == std::vector{1.0, 1.0});
  CHECK(figures.generalisation == Approx(1 - 5.0 / 349));
  CHECK(paper_figures({&benign_nucleoli, 1}, rows).coverage[0] == Approx(224.0 / 229));

  const Share malignant_wins =
      accuracy({{malignant_nucleoli, malignant_nuclei, malignant_adhesion}, "benign"}, held_out);
  const Share benign_wins = accuracy({published, "benign"}, held_out);
  CHECK(malignant_wins.value() == Approx(0.885).margin(0.0005));
  CHECK(benign_wins.value() == Approx(0.883).margin(0.0005));
  CHECK((malignant_wins.rows - malignant_wins.hits) + (benign_wins.rows - benign_wins.hits) == 81);
}

TEST_CASE_METHOD(PaperSplit, "Rules are combined until their class is covered, and ordered by precision") {
  const Assembly assembly = assembled(published);
  CHECK(assembly.warnings.empty());
  for (const double coverage :
       paper_figures(assembly.paper_rules, {train.features, train.labels, train.classes}).coverage) {
    CHECK(coverage >= options.maxaccuracy);
  }
  double above = 1;
  for (const Rule& rule : assembly.paper_rules) {
    const Score score = score_rules({{rule}, "benign"}, train.features, train.classes, {.answers = train.labels});
    CHECK(score.rules[0].precision.value() <= std::exchange(above, score.rules[0].precision.value()));
  }
  CHECK(assembly.front.front().base == RuleBase{{}, "benign"});
  CHECK(assembly.recommended == assembly.front.size() - 1);
  CHECK(accuracy(assembly.front.back().base, held_out).value() > 0.9);
}

TEST_CASE_METHOD(PaperSplit, "A rule that covers enough alone is not combined") {
  options.maxaccuracy = 0.8;
  CHECK(assembled({malignant_nuclei, {{from("mitoses", 2)}, "malignant"}}).paper_rules ==
        std::vector{malignant_nuclei});
}

TEST_CASE_METHOD(PaperSplit, "The rules of a class are simplified before their length is judged") {
  options.prem = 2;
  const Rule high{{from("bare_nuclei", 3.45), from("cell_size", 3)}, "malignant"};
  const Rule low{{from("bare_nuclei", 3.45), below("cell_size", 3, true)}, "malignant"};
  const Assembly assembly = assembled({high, low});
  CHECK(assembly.front.back().base == RuleBase{{malignant_nuclei}, "benign"});
  CHECK(assembly.paper_changes.added == std::vector{malignant_nuclei});
  CHECK(assembled({high}).paper_rules.empty());
}

TEST_CASE_METHOD(PaperSplit, "Rules that are no better than chance do not absorb the good ones") {
  const Assembly assembly = assembled({{{}, "malignant"}, {benign_nuclei.premises, "malignant"}, malignant_nuclei});
  CHECK(assembly.front.back().base == RuleBase{{malignant_nuclei}, "benign"});
}

TEST_CASE_METHOD(PaperSplit, "A class without rules becomes the default, with a warning") {
  const Assembly assembly = assembled({benign_nuclei});
  CHECK(assembly.front.back().base == RuleBase{{benign_nuclei}, "malignant"});
  CHECK_THAT(assembly.warnings.back(), Says("\"malignant\"") && Says("cover 0.0%"));
  CHECK(assembled({}).front.size() == 1);
}

TEST_CASE_METHOD(PaperSplit, "The paper's selection keeps the user's limits") {
  options.maxaccuracy = 1;
  limits.grouped = true;
  limits.max_rules = GENERATE(1, 2, 5);
  const Assembly assembly = assembled(published);
  CHECK(assembly.front.size() > 1);
  for (const Simplified& member : assembly.front) CHECK(limits.allow(member.base));
}
