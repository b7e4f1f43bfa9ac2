#include "rulegen/study/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "rulegen/core/random.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

/// Runs whose quality is their configuration's level plus noise of up to 0.01. They are named a, b, c and so on.
struct MadeStudy {
  MadeStudy(const std::vector<double>& levels, std::size_t seeds, std::size_t datasets = 1, std::uint64_t noise = 1) {
    study.datasets.resize(datasets, {"table"});
    for (std::size_t i = 0; i < levels.size(); ++i) study.configurations.push_back({std::string(1, 'a' + i)});
    for (std::size_t seed = 1; seed <= seeds; ++seed) study.seeds.push_back(seed);
    Random random(noise);
    for (std::size_t number = 0; number < study.run_count(); ++number) {
      const double quality = levels[study.run(number).configuration] + 0.01 * random.unit();
      runs.push_back({.status = RunRecord::Status::done,
                      .conditions = {.work = 100},
                      .measures = {.front_quality = quality, .fitted_quality = quality, .generations = 9, .work = 100},
                      .trace = {{0, 0.5}, {40, quality - 0.1}, {100, quality}},
                      .classes = {0, 1, 1, 0}});
    }
  }

  Analysis analysed() { return analyse(study, runs); }
  std::string verdict() {
    const Analysis analysis = analysed();
    return dataset_verdict(analysis, analysis.datasets[0]);
  }
  std::string overall() {
    const Analysis analysis = analysed();
    return overall_verdict(analysis, analysis.overall.value());
  }

  Study study;
  std::vector<RunRecord> runs;
};

}  // namespace

TEST_CASE("The verdict says who wins, or why nobody does") {
  CHECK_THAT(MadeStudy({0.7, 0.9, 0.8}, 10).verdict(), Says("'b' is the winner"));
  CHECK_THAT(MadeStudy({0.9, 0.7, 0.9}, 10).verdict(), Says("No single winner") && Says("better than 'b', but not"));
  CHECK_THAT(MadeStudy({0.9, 0.9, 0.9}, 10).verdict(), Says("No difference is shown"));
  CHECK_THAT(MadeStudy({0.9}, 10).verdict(), Says("Nothing to compare"));
}

TEST_CASE("The seeds that a verdict asks for are just enough") {
  CHECK_THAT(MadeStudy({0.7, 0.9, 0.8}, 4).verdict(), Says("Too few seeds") && Says("at least 5 seeds"));
  CHECK_THAT(MadeStudy({0.7, 0.9, 0.8}, 5).verdict(), Says("'b' is the winner"));
}

TEST_CASE("Among equal configurations, a difference is shown in at most one study in twenty") {
  int false_alarms = 0;
  for (std::uint64_t noise = 0; noise < 400; ++noise) {
    MadeStudy made(std::vector<double>(6, 0.9), 10, 1, noise);
    false_alarms += std::ranges::any_of(made.analysed().datasets[0].pairs, &PairTest::shown) ? 1 : 0;
  }
  CHECK(false_alarms <= 20);
}

TEST_CASE("Datasets are combined by their ranks") {
  MadeStudy made({0.7, 0.9, 0.8}, 6, 12);
  const OverallAnalysis overall = made.analysed().overall.value();
  CHECK(overall.ranking[0].configuration == 1);
  CHECK(overall.ranking[1].mean_rank == 2);
  CHECK(overall.ranking[1].mean_gap == Approx(0.1).margin(0.01));
  CHECK(overall.ranking[1].wins == 12);
  CHECK(overall.ranking[2].losses == 24);
  CHECK_THAT(made.overall(), Says("'b' is the winner"));
  CHECK_THAT(MadeStudy({0.7, 0.9, 0.8}, 6, 2).overall(), Says("Too few datasets"));
  CHECK_THAT(MadeStudy({0.9, 0.9, 0.9}, 6, 12).overall(), Says("No difference is shown"));
}

TEST_CASE("The target is what most runs of the weakest configuration reach") {
  MadeStudy made({0.7, 0.9}, 5);
  const DatasetAnalysis dataset = made.analysed().datasets[0];
  CHECK(dataset.target == dataset.ranking[1].median.fitted_quality);
  CHECK(dataset.ranking[0].median.work_to_target == 40);
  CHECK(dataset.ranking[1].median.work_to_target == 100);
  CHECK(std::isinf(dataset.ranking[1].high.work_to_target));
}

TEST_CASE("A run's agreement is its mean with each other seed") {
  MadeStudy made({0.9}, 3);
  made.runs[1].classes = {0, 1, 0, 1};
  made.runs[0].premises = made.runs[2].premises = {"x", "y"};
  made.runs[1].premises = {"w", "y", "z"};
  made.analysed();
  CHECK(made.runs[0].measures.class_agreement == 0.75);
  CHECK(made.runs[1].measures.class_agreement == 0.5);
  CHECK(made.runs[0].measures.premise_agreement == 0.625);
}

TEST_CASE("Failed and missing runs and unequal work are warned of") {
  MadeStudy made({0.9, 0.8}, 3);
  CHECK(study_warnings(made.analysed()).empty());
  made.runs[0] = {RunRecord::Status::failed, "out of memory"};
  made.runs[4] = made.runs[5] = {};
  made.runs[3].measures.work = 60;
  const std::vector<std::string> warnings = study_warnings(made.analysed());
  REQUIRE(warnings.size() == 3);
  CHECK(warnings[0] == "'a' on 'table', seed 1: failed: out of memory.");
  CHECK(warnings[1] == "'b' on 'table', seeds 2, 3: not run yet.");
  CHECK_THAT(warnings[2], Says("'b' on 'table' did only 60% of the work of 'a'"));
}

}  // namespace rulegen
