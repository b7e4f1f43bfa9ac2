#include "rulegen/rules/figures.hpp"

#include "rulegen/core/random.hpp"
#include "support/catch.hpp"

using namespace rulegen;

TEST_CASE("intervals match SciPy's binomtest with the Wilson method") {
  const auto ends_are = [](Share share, double low, double high) {
    CHECK(share.low() == Approx(low).margin(5e-5));
    CHECK(share.high() == Approx(high).margin(5e-5));
  };
  ends_are({81, 263}, 0.2553, 0.3662);
  ends_are({0, 20}, 0, 0.1611);
  ends_are({1, 29}, 0.0061, 0.1718);
  ends_are({29, 29}, 0.8830, 1);
}

TEST_CASE("a weighted share has the interval of its effective number of rows") {
  Share share;
  for (int row = 0; row < 40; ++row) share.add_row(row < 10, row < 10 ? 3000 : 1000);
  CHECK(share.value() == 0.5);
  CHECK((share.hits == 10 && share.rows == 40));
  CHECK(share.low() == Approx(Share{15, 30}.low()));  // 60 * 60 / (10 * 9 + 30) rows.
}

TEST_CASE("AUC equals a count over all pairs of rows, with ties, weights and tiny probabilities") {
  struct Row {
    double probability;
    bool positive;
    double weight;
  };
  Random random(1);
  for (const double scale : {1.0, 1e-6}) {
    std::vector<Row> rows(400);
    AucCounter counter;
    for (Row& row : rows) {
      const double risk = static_cast<double>(random.below(51)) / 50;
      row = {risk * scale, random.chance(risk), 0.1 + random.unit()};
      counter.add(row.probability, row.positive, row.weight);
    }
    double above = 0, all = 0;
    for (const Row& one : rows) {
      for (const Row& other : rows) {
        const double weight = one.positive && !other.positive ? one.weight * other.weight : 0;
        all += weight;
        above += one.probability == other.probability ? weight / 2 : one.probability > other.probability ? weight : 0;
      }
    }
    const Auc auc = counter.auc().value_or(Auc{});
    CHECK(auc.value == Approx(above / all));
    CHECK((auc.low < auc.value && auc.value < auc.high && auc.high - auc.low < 0.12));
  }
  CHECK(!AucCounter().auc());
}

TEST_CASE("R squared survives a large mean, and is not given for numbers that do not vary") {
  Differences differences, flat;
  for (const double offset : {0, 1, 2, 3}) {
    differences.add(1e12 + offset + 0.5, 1e12 + offset, 1);
    flat.add(offset, 7, 1);
  }
  CHECK(differences.r_squared().value_or(0) == Approx(1 - 1 / 5.0));
  CHECK(!flat.r_squared());
}
