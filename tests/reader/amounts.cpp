#include <algorithm>

#include "reading.hpp"
#include "rulegen/data/hold_out.hpp"
#include "rulegen/reader/inspect.hpp"

namespace rulegen::test {
namespace {

Dataset read_as(NetworkOutput output, std::string_view bytes, const Overrides& overrides = {}) {
  TableFile file(bytes, overrides);
  file.options.output = output;
  return read_dataset(file.options);
}

std::string with_labels(const std::function<std::string(int)>& label, int rows = 60) {
  return rows_of("x;y", rows, [&](int i) { return fmt::format("{};{}", i % 7, label(i)); });
}

std::string price(int i) { return std::to_string(100 + i % 30 * 7); }
std::string rating(int i) { return std::to_string(1 + i % 10); }

TEST_CASE("A continuous target is read as numbers, however they are written") {
  const Dataset data = dataset_of(with_labels([](int i) { return i == 1 ? "NA" : fmt::format("{},5 €", i * 7 % 59); }));
  CHECK(data.label_numbers.size() == 59);
  CHECK(data.label_numbers[1] == 14.5);
  CHECK((data.labels.empty() && data.layout.classes.empty()));
  CHECK(data.layout.numeric == Texts{"x", "y"});
  CHECK(data.select(std::vector<RowIndex>{1, 0}).label_numbers == std::vector{14.5, 0.5});

  const Dataset dollars = dataset_of(with_labels([](int i) { return "$" + price(i); }));
  CHECK(dollars.checksum == dataset_of(with_labels(price)).checksum);
  CHECK(dollars.checksum != dataset_of(with_labels([](int i) { return price(i + 1); })).checksum);
  CHECK_THAT(inspect_table(TableFile(with_labels(price)).options), Says("The target is a number"));
  CHECK_THROWS_WITH(dataset_of(with_labels([](int i) { return i == 4 ? "ask" : price(i); })), Says("line 6: 'ask'"));
}

TEST_CASE("Codes and row numbers in the last column are no amounts") {
  CHECK_THROWS_WITH(dataset_of(with_labels([](int i) { return "0" + price(i); })), Says("data.numeric"));
  const std::string numbered = with_labels([](int i) { return std::to_string(1000 + i); });
  CHECK_THROWS_WITH(dataset_of(numbered), Says("row numbers") && Says("--target"));
  CHECK(dataset_of(numbered, {{"target", {"y"}}}).label_numbers.size() == 60);
}

TEST_CASE("network.output settles labels that could be classes or amounts") {
  const Dataset graded = dataset_of(with_labels(rating));
  CHECK(graded.classes.size() == 10);
  CHECK_THAT(joined(graded.notes), Says("network.output=number"));
  CHECK(read_as(NetworkOutput::number, with_labels(rating)).label_numbers[9] == 10);
  CHECK(read_as(NetworkOutput::classes, with_labels(price)).classes.size() == 30);
  CHECK(read_as(NetworkOutput::number, with_labels([](int i) { return std::to_string(i % 2); })).classes.size() == 2);
}

TEST_CASE("A test file's labels are numbers when the training file's are") {
  const Dataset test = test_set_of(with_labels(price), "x;y\n1;5\n2;\n3;6\n");
  CHECK(test.label_numbers == std::vector<double>{5, 6});
  CHECK(test.unclassed_rows == 1);
  CHECK(test_set_of(with_labels(price), "x;y\n1;\n2;\n").label_numbers.empty());
}

TEST_CASE("Both sides of a split get their share of the largest labels") {
  TableFile file(with_labels([](int i) { return fmt::format("{}.5", i * 37 % 400); }, 400));
  file.options.test_fraction = 0.25;
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Dataset test = hold_out(read_dataset(file.options), file.options, seed).test.value();
    CHECK(std::ranges::count_if(test.label_numbers, [](double label) { return label > 360; }) == 10);
  }
}

TEST_CASE("Answers are numbers beside labels that are") {
  const std::string table = rows_of("x,said,y", 90, [](int i) {
    return fmt::format("{},{},{}", i % 7, 100 + i % 30 / 6 * 42 + 17, price(i));  // A small tree has few answers.
  });
  const Dataset labelled = dataset_of(table, {{"answers", {"said"}}, {"target", {"y"}}});
  CHECK((labelled.scores.size() == 90 && labelled.label_numbers.size() == 90 && labelled.classes.empty()));
  CHECK(read_as(NetworkOutput::number, table, {{"answers", {"said"}}}).layout.target == "y");

  // The last column is near the answers, but they vary more than it does, so it is an input.
  const std::string sum = rows_of("a,said,b", 90, [](int i) {
    return fmt::format("{0},{1},{2}", i % 7 - 3, 15 * (i % 7 - 3) + 100 + i % 30 * 7, price(i));
  });
  const Dataset unlabelled = dataset_of(sum, {{"answers", {"said"}}});
  CHECK((unlabelled.layout.target.empty() && unlabelled.scores.size() == 90));
}

}  // namespace
}  // namespace rulegen::test
