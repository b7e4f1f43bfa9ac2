#include <fstream>

#include "onnx_support.hpp"
#include "rulegen/core/settings.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/reader/read.hpp"
#include "rulegen/reader/stream.hpp"
#include "support/files.hpp"

namespace rulegen::test {
namespace {

using Path = std::filesystem::path;

DataOptions reading(const Path& file) {
  auto options = defaults<DataOptions>();
  options.file = file;
  return options;
}

Dataset read_for(Network& network, const Path& file) {
  Dataset data = read_dataset(reading(file), [&](const Table& table) { return network.ends_with_label(table); });
  network.bind(data.features);
  return data;
}

/// These files are small enough for one chunk.
Table whole_table(const Path& file) {
  Table whole;
  TableStream(file, reading(file), Layout(), [&](const Table& first_rows) {
    whole = first_rows;
    return std::vector<WantedColumn>();
  }).next();
  return whole;
}

void scale_outside(Table& table, const Table& scaler) {
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    for (double& x : table.columns[i].numbers) x = (x - scaler.columns[1].numbers[i]) / scaler.columns[2].numbers[i];
  }
}

/// `expected` has ONNX Runtime's label, then a column `p_NAME` for each output.
void check_answers(const Network& network, const Table& table, const Table& expected) {
  const Answers answers = network.answer(table);
  const std::size_t count = network.classes().size();
  REQUIRE(expected.rows == table.rows);
  REQUIRE(expected.columns.size() == count + 1);
  double worst = 0;
  std::size_t wrong = 0;
  for (std::size_t row = 0; row < table.rows; ++row) {
    for (std::size_t i = 0; i < count; ++i) {
      worst = std::max(worst, std::abs(answers.probabilities[row * count + i] - expected.columns[i + 1].numbers[row]));
    }
    wrong += match_class(expected.columns[0].text(row), network.classes()) != answers.classes[row];
  }
  CHECK(worst < 1e-4);
  CHECK(wrong == 0);
}

void check_export(const Path& folder) {
  INFO(folder);
  Network network = Network::load(folder / "model.onnx");
  Dataset data = read_for(network, folder / "data.csv");
  const auto settle = [&](const std::vector<std::string>& given = {}) {
    const Answers answers = network.answer(data.features);
    network.settle_classes(given, answers.classes, data.labels, data.classes, answers.probabilities);
  };
  if (exists(folder / "scaler.csv")) {
    CHECK_THROWS_WITH(settle(), Says("scaling may be missing"));
    scale_outside(data.features, whole_table(folder / "scaler.csv"));
  }
  if (folder.filename() == "pt_wine_named_classes_legacy") {
    CHECK_THROWS_WITH(settle(), Says("network.classes=[Barolo,Grignolino,Barbera]"));
    settle({"Barolo", "Grignolino", "Barbera"});
  }
  settle();
  const Table expected = whole_table(folder / "expected.csv");
  for (std::size_t i = 0; i < network.classes().size(); ++i) {
    CHECK("p_" + network.classes()[i] == expected.columns.at(i + 1).name);
  }
  check_answers(network, data.features, expected);
  check_answers(Network::from_bytes(network.bytes(), "saved.onnx"), data.features, expected);
}

std::size_t check_exports(const Path& parent) {
  std::size_t checked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(parent)) {
    if (!entry.is_directory() || entry.path().filename() == "refuse_pt_conv1d") continue;
    check_export(entry.path());
    ++checked;
  }
  return checked;
}

TEST_CASE("the bundled exports agree with ONNX Runtime") {
  CHECK(check_exports(source_path("tests/network/fixtures")) == 8);
}

TEST_CASE("the public exports agree with ONNX Runtime, or are refused by operator") {
  if (!fixtures()) return;
  const Path networks = *fixtures() / "networks";
  CHECK(check_exports(networks) >= 40);
  CHECK_THROWS_WITH(Network::load(networks / "refuse_pt_conv1d/model.onnx"), Says("unsupported") && Says("Conv"));
}

TEST_CASE("the benchmark's networks give their recorded answers") {
  if (!fixtures()) return;
  std::vector<std::filesystem::directory_entry> cases(std::filesystem::directory_iterator(*fixtures() / "bench/cases"),
                                                      {});
  for (const char* trees : {"credit-xgboost", "satellite-forest", "spam-lightgbm"})
    cases.emplace_back(*fixtures() / "bench/decisions" / trees);
  for (const auto& entry : cases) {
    for (const std::string part : {"train", "test"}) {
      INFO(entry.path() / part);
      Network network = Network::load(entry.path() / "network.onnx");
      const Dataset data = read_for(network, entry.path() / (part + ".csv"));
      const Answers answers = network.answer(data.features);
      network.settle_classes({}, answers.classes, data.labels, data.classes, answers.probabilities);
      std::vector<std::string> actual;
      for (const ClassId answer : answers.classes) actual.push_back(network.classes()[answer]);
      std::vector<std::string> recorded;
      std::ifstream lines(entry.path() / (part + ".network.txt"));
      for (std::string line; std::getline(lines, line);) recorded.push_back(line);
      CHECK((!recorded.empty() && actual == recorded));
    }
  }
}

}  // namespace
}  // namespace rulegen::test
