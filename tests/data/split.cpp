#include "rulegen/data/split.hpp"

#include <algorithm>
#include <set>

#include "rulegen/core/random.hpp"
#include "support/catch.hpp"

namespace rulegen::test {
namespace {

double rows_of_class(const std::vector<RowIndex>& rows, const std::vector<ClassId>& classes, ClassId id) {
  return static_cast<double>(std::ranges::count_if(rows, [&](RowIndex row) { return classes[row] == id; }));
}

}  // namespace

TEST_CASE("A split holds out each class's share, and leaves each a training row") {
  Random random(GENERATE(range(0, 30)));
  std::vector<ClassId> classes(1 + random.below(300));
  for (ClassId& id : classes) id = static_cast<ClassId>(random.below(1 + random.below(6)));
  const double fraction = 0.9 * random.unit();
  const Split split = stratified_split(classes, {}, fraction, 1);

  std::set<RowIndex> all(split.train.begin(), split.train.end());
  all.insert(split.test.begin(), split.test.end());
  CHECK(all.size() == classes.size());
  CHECK(split.train.size() + split.test.size() == classes.size());
  CHECK((std::ranges::is_sorted(split.train) && std::ranges::is_sorted(split.test)));
  for (const ClassId id : std::set(classes.begin(), classes.end())) {
    const double held = rows_of_class(split.test, classes, id);
    const double trained = rows_of_class(split.train, classes, id);
    CHECK(trained >= 1);
    CHECK(std::abs(held - fraction * (held + trained)) < 1);
  }
}

TEST_CASE("A split follows its seed alone") {
  const std::vector<ClassId> classes(100, 0);
  CHECK(stratified_split(classes, {}, 0.3, 1).test == stratified_split(classes, {}, 0.3, 1).test);
  CHECK(stratified_split(classes, {}, 0.3, 1).test != stratified_split(classes, {}, 0.3, 2).test);
  CHECK(stratified_split(classes, {}, 0, 1).test.empty());
}

TEST_CASE("A group stays on one side of a split") {
  const int seed = GENERATE(range(0, 10));
  Random random(seed);
  std::vector<ClassId> classes(2000);
  std::vector<std::int32_t> groups(classes.size());
  for (std::size_t row = 0; row < classes.size(); ++row) {
    groups[row] = static_cast<std::int32_t>(random.below(200));
    classes[row] = random.chance(groups[row] % 5 == 0 ? 0.9 : 0.05) ? 1 : 0;
  }
  const Split split = stratified_split(classes, groups, 0.25, seed);
  std::set<std::int32_t> held;
  for (const RowIndex row : split.test) held.insert(groups[row]);
  CHECK(std::ranges::none_of(split.train, [&](RowIndex row) { return held.contains(groups[row]); }));
  for (const ClassId id : {0, 1}) {
    const double rows = rows_of_class(split.test, classes, id);
    CHECK(rows / (rows + rows_of_class(split.train, classes, id)) == Approx(0.25).margin(0.03));
  }
}

TEST_CASE("One of a few large groups is held out") {
  const std::vector<ClassId> classes = {0, 1, 0, 1, 0, 1};
  CHECK(stratified_split(classes, std::vector{0, 0, 1, 1, 1, 1}, 0.1, 1).test == std::vector<RowIndex>{0, 1});
}

}  // namespace rulegen::test
