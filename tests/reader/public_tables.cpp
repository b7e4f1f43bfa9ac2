#include <nlohmann/json.hpp>

#include "reader/reading.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen::test {
namespace {

struct PublicTable {
  std::string file;
  std::string target;
  std::size_t rows;
  std::size_t classes;
  std::size_t numeric;
  std::size_t categorical;
};

const std::vector<PublicTable> public_tables = {
    {"breast-cancer-wisconsin.data", "", 699, 2, 9, 0},
    {"wdbc.data", "2", 569, 2, 30, 0},
    {"wdbc-kaggle-data.csv", "diagnosis", 569, 2, 30, 0},
    {"adult.data", "", 32561, 2, 6, 8},
    {"adult.test", "", 16281, 2, 6, 8},
    {"bank.csv", "", 4521, 2, 7, 9},
    {"winequality-red.csv", "", 1599, 6, 11, 0},
    {"titanic-train.csv", "survived", 891, 2, 5, 2},
    {"WA_Fn-UseC_-Telco-Customer-Churn.csv", "", 7043, 2, 4, 15},
    {"penguins.csv", "species", 344, 3, 5, 2},
    {"penguins_raw.csv", "species", 344, 3, 6, 4},
    {"r-write-csv-Heart.csv", "", 303, 2, 11, 2},
    {"r-write-table-ozone.txt", "", 112, 2, 10, 1},  // Ten more rows have no label.
    {"pandas-index-german_credit_data.csv", "", 1000, 2, 4, 5},
    {"french-azodyn.csv", "Variété", 188, 5, 19, 0},
    {"french-Temp_Tunisie.csv", "", 16, 3, 14, 0},
    {"french-compote.txt", "Produit", 186, 6, 25, 1},  // The judges are people.
    {"monks-1.train", "1", 124, 2, 6, 0},
    {"monks-2.train", "1", 169, 2, 6, 0},
    {"monks-3.test", "1", 432, 2, 6, 0},
    {"car.data", "", 1728, 4, 0, 6},
    {"tic-tac-toe.data", "", 958, 2, 0, 9},
    {"agaricus-lepiota.data", "1", 8124, 2, 0, 21},
    {"arff/weather.nominal.arff", "", 14, 2, 0, 4},
    {"arff/weather.numeric.arff", "", 14, 2, 2, 2},
    {"arff/iris.arff", "", 150, 3, 4, 0},
    {"arff/contact-lenses.arff", "", 24, 3, 0, 4},
    {"arff/breast-cancer.arff", "", 286, 2, 0, 9},
    {"arff/credit-g.arff", "", 1000, 2, 7, 13},
    {"arff/diabetes.arff", "", 768, 2, 8, 0},
    {"arff/glass.arff", "", 214, 6, 9, 0},
};

DataOptions public_options(const std::string& file) {
  auto options = defaults<DataOptions>();
  options.file = fixtures().value_or("") / "tables" / file;
  if (file.starts_with("french")) options.encoding = "latin1";
  return options;
}

std::size_t used_columns(const Table& table, ColumnKind kind) {
  return std::ranges::count_if(table.columns,
                               [&](auto& column) { return column.kind == kind && column.left_out.empty(); });
}

}  // namespace

TEST_CASE("Public tables are read as published") {
  if (!fixtures()) return;
  for (const PublicTable& expected : public_tables) {
    CAPTURE(expected.file);
    DataOptions options = public_options(expected.file);
    options.target = expected.target;
    options.test = options.file;
    const Dataset data = read_dataset(options);
    CHECK(data.features.rows == expected.rows);
    CHECK(data.classes.size() == expected.classes);
    CHECK(used_columns(data.features, ColumnKind::numeric) == expected.numeric);
    CHECK(used_columns(data.features, ColumnKind::categorical) == expected.categorical);
    CHECK(read_test_dataset(options, data).checksum == data.checksum);
  }
  CHECK(read_dataset(public_options("arff/cpu.arff")).label_numbers.size() == 209);
}

TEST_CASE("The census test file follows its training file") {
  if (!fixtures()) return;
  DataOptions options = public_options("adult.data");
  options.test = public_options("adult.test").file;
  const Dataset test = read_test_dataset(options, read_dataset(options));
  CHECK(test.features.rows == 16281);
  CHECK(std::ranges::count(test.labels, 1) == 3846);
}

TEST_CASE("The csv-spectrum cases parse") {
  if (!fixtures()) return;
  const std::filesystem::path folder = public_options("csv-spectrum").file;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "csvs")) {
    CAPTURE(entry.path());
    const auto expected = nlohmann::json::parse(read_file(folder / "json" / (entry.path().stem() += ".json"), 1 << 20));
    TableStream stream(entry.path(), defaults<DataOptions>(), {});
    for (std::size_t i = 0; i < stream.names().size(); ++i) stream.carry(i);
    const Chunk chunk = stream.next().value_or(Chunk());
    nlohmann::json rows;
    for (std::size_t i = 0; i < chunk.carried.size(); ++i) {
      for (std::size_t row = 0; row < chunk.table.rows; ++row) rows[row][stream.names()[i]] = chunk.carried[i][row];
    }
    CHECK(rows.dump() == expected.dump());
  }
}

}  // namespace rulegen::test
