#include "rulegen/core/error.hpp"
#include "rulegen/study/study.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace rulegen {
namespace {

using Names = std::vector<std::string>;

const std::string one_dataset = "datasets: [{file: t.csv}]\n";

Study study_from(const std::string& text, const std::vector<Assignment>& overrides = {}) {
  const test::TempFolder folder;
  return read_study(folder.write("study.yaml", text), overrides);
}

Names configuration_names(const std::string& text) {
  const Study study = study_from(one_dataset + "baselines: false\n" + text);
  Names names;
  for (const Configuration& one : study.configurations) names.push_back(one.name);
  return names;
}

}  // namespace

TEST_CASE("A study's settings come from the base, set, the dataset, the command line and the configuration") {
  const test::TempFolder folder;
  folder.write("base.yaml", "islands: {count: 3, migrants: 1, degree: 4, interval: 2}\nsearch.population: 5\n");
  const auto file = folder.write("study.yaml", R"(
base: base.yaml
datasets:
  - {name: churn, file: churn.csv, target: class, network: churn.onnx, set: {islands.degree: 6, search.genes: 3}}
  - {file: tables/other.csv}
set: {islands.migrants: 2, islands.degree: 5}
grid:
  islands.topology: [ring, complete]
  islands.interval: [5, 50]
seeds: [7, 3]
)");
  const Study study = read_study(file, {parse_assignment("search.genes=9"), parse_assignment("islands.interval=8")});
  REQUIRE(study.run_count() == 2 * 6 * 2);
  CHECK(study.datasets[1].name == "other");
  const StudyRun run = study.run(7);
  CHECK(study.configurations[run.configuration].name == "topology=complete interval=50");
  CHECK(run.seed == 3);

  const Settings settings = study.settings(run.dataset, run.configuration);
  CHECK(settings.data.file == (folder.path() / "churn.csv").string());
  CHECK(settings.imported.file == (folder.path() / "churn.onnx").string());
  CHECK(settings.data.target == "class");
  CHECK(settings.islands.count == 3);
  CHECK(settings.islands.migrants == 2);
  CHECK(settings.islands.degree == 6);
  CHECK(settings.search.genes == 9);
  CHECK(settings.islands.interval == 50);
  CHECK(study.settings(1, 0).islands.degree == 5);
}

TEST_CASE("The baselines are the base settings without links, and as one population of their total size") {
  const Study study = study_from(one_dataset + R"(
set: {islands.count: 3, search.population: 5, islands.variants: [default, population=20]}
grid: {islands.count: [4]})");
  CHECK(study.settings(0, 1).islands.count == 3);
  CHECK(study.settings(0, 1).islands.topology == Topology::none);
  const Settings single = study.settings(0, 2);
  CHECK(single.islands.count == 1);
  CHECK(options_per_island(single.islands, single.search)[0].population == 30);
}

TEST_CASE("Configurations may be written in several ways") {
  CHECK(configuration_names("") == Names{"base"});
  CHECK(configuration_names("grid: {islands: {interval: [1, 1], migrants: 2}}") ==
        Names{"interval=1 migrants=2", "interval=1 migrants=2 (2)"});
  CHECK(configuration_names("grid: {rules.exclude: [[a, b], [c]]}") == Names{"exclude=a,b", "exclude=c"});
  CHECK(configuration_names("configurations: {a: {islands.interval: 1}, b: }") == Names{"a", "b"});
  CHECK(configuration_names("configurations: [{name: a, set: {}}, {name: b}]\ngrid: {islands.interval: [1, 2]}") ==
        Names{"a interval=1", "a interval=2", "b interval=1", "b interval=2"});
}

TEST_CASE("A table from the command line replaces the study's datasets") {
  const Study study =
      study_from("datasets: [{file: a.csv, target: x}, {file: b.csv}]", {parse_assignment("data.file=mine.csv")});
  REQUIRE(study.datasets.size() == 1);
  CHECK(study.datasets[0].name == "mine");
  CHECK(study.datasets[0].settings.data.target.empty());
}

TEST_CASE("A fault in a study is named with its line") {
  const auto fault = GENERATE(table<std::string, std::string>({
      {"version: 2", "needs a newer rulegen"},
      {"seed: 3", "did you mean 'seeds'"},
      {"datasets: [{file: u.csv}]", "given twice"},
      {"base: absent.yaml", "there is no file"},
      {"seeds: 0", "seeds"},
      {"seeds: [1, 1]", "1 is given twice"},
      {"baselines: perhaps", "baselines"},
      {"set: {islands.intervall: 3}", "islands.interval"},
      {"grid: [a]", "expected lines"},
      {"grid: {islands.interval: []}", "has no values"},
      {"grid: {islands.interval: [1], islands: {interval: [2]}}", "given twice"},
      {"grid: {islands.topology: [ring, rong]}", "rong"},
      {"grid: {islands.topology: [hypercube], islands.count: [6]}", "'topology=hypercube count=6' on 't'"},
      {"grid: {islands.count: [auto]}", "depend on the machine"},
      {"grid: {search.work: [1e6, 1e7]}", "the same work"},
      {"grid: {data.test_fraction: [0.1, 0.2]}", "one split and one network"},
      {"configurations: [{islands.interval: 3}]", "needs a name"},
      {"configurations: [{name: a}, {name: a}]", "two configurations are named 'a'"},
  }));
  CAPTURE(std::get<0>(fault));
  CHECK_THROWS_WITH(study_from(one_dataset + std::get<0>(fault)),
                    Says("study.yaml, line 2") && Says(std::get<1>(fault)));
}

TEST_CASE("A study needs tables with held-out rows, and has a largest size") {
  CHECK_THROWS_WITH(study_from("seeds: 3"), Says("no table"));
  CHECK_THROWS_WITH(study_from("datasets: [{path: t.csv}]"), Says("line 1: a dataset has no key 'path'"));
  CHECK_THROWS_WITH(study_from("datasets: [{file: a/t.csv}, {file: b/t.csv}]"), Says("two datasets are named 't'"));
  CHECK_THROWS_WITH(study_from(one_dataset + "set: {data.test_fraction: 0}"), Says("held-out rows"));
  const std::string eleven = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]";
  const std::string grid = one_dataset + "grid: {islands.count: " + eleven + ", islands.interval: " + eleven;
  CHECK_THROWS_WITH(study_from(grid + "}\nseeds: 1000"), Says("123,000 runs"));
  CHECK_THROWS_WITH(study_from(grid + ", islands.migrants: " + eleven + "}"), Says("more than 500 configurations"));
}

TEST_CASE("The ready studies are valid") {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test::source_path("configs/studies"))) {
    CHECK(std::filesystem::exists(read_study(entry.path()).datasets[0].settings.data.file));
    ++count;
  }
  CHECK(count >= 4);
}

}  // namespace rulegen
