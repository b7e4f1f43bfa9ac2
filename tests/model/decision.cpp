#include "rulegen/model/decision.hpp"

#include <cmath>

#include "rulegen/core/random.hpp"
#include "rulegen/model/column_model.hpp"
#include "rulegen/model/cut_off.hpp"
#include "rulegen/model/settle_decision.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

const std::vector<std::string> three{"a", "b", "c"};

/// A column of scores for the label "bad", which the given rows carry.
Dataset scored_rows(std::vector<double> scores, const std::vector<std::size_t>& bad) {
  Dataset data{.features = {.rows = scores.size()},
               .classes = {"bad", "good"},
               .labels = std::vector<ClassId>(scores.size(), 1)};
  for (const std::size_t row : bad) data.labels[row] = 0;
  data.scores = std::move(scores);
  return data;
}

Decision settled(const Dataset& data, const Decision& asked, bool own_network = false) {
  const ColumnModel model("score", data, asked);
  return settle_decision(asked, {model, model.answer_rows(data), data, own_network});
}

/// The share of the rows that the chosen cut-off flags, where `risk` of a uniform number is the true probability.
template <class Risk>
double flagged_share(Risk risk, std::uint64_t seed) {
  Random random(seed);
  std::vector<ScoredRow> rows(5000);
  for (ScoredRow& row : rows) {
    const double truth = risk(random.unit());
    row = {static_cast<float>(truth * (0.9 + 0.2 * random.unit())), 1, random.chance(truth)};
  }
  const double cut = cut_off_for(rows).value();
  return static_cast<double>(
             std::ranges::count_if(rows, [&](const ScoredRow& row) { return row.probability >= cut; })) /
         5000;
}

}  // namespace

TEST_CASE("no cut-off parts probabilities that differ only by rounding") {
  CHECK_FALSE(cut_off_for({{0.41814294, 1, true}, {0.4181429, 1, false}, {0.4181429, 1, false}}));
  CHECK(cut_off_for({{0.00002, 1, true}, {0.00001, 1, false}, {0.00001, 1, false}}));
}

TEST_CASE("a cut-off decides on its class from that very probability, and otherwise on the likeliest other") {
  const Answers answers{{0, 0, 2, 1}, {0.8F, 0.1F, 0.1F, 0.9F, 0.09F, 0.01F, 0.2F, 0.05F, 0.75F, 0.1F, 0.7F, 0.2F}};
  CHECK(Decision{"b", 0.1}.decide(answers, three).classes == std::vector<ClassId>{1, 0, 2, 1});
  CHECK(Decision{"b", 0.7}.decide(answers, three).classes == std::vector<ClassId>{0, 0, 2, 1});
  CHECK(Decision{"b", 0.8}.decide(answers, three).classes == std::vector<ClassId>{0, 0, 2, 2});
  CHECK(Decision().decide(answers, three).classes == answers.classes);
  CHECK(Decision{"b", 0.1}.decide(answers, three).doubts[0] == Approx(1));
}

TEST_CASE("bands cut a probability or a number, and a value on a cut point goes up") {
  const Decision bands{.bands = {10, 20}};
  CHECK(bands.decide({.numbers = {9.99, 10, 19, 20, 1e6}}, {}).classes == std::vector<ClassId>{0, 1, 1, 2, 2});
  CHECK(bands.outcomes({}) == std::vector<std::string>{"below 10", "10 to 20", "20 or more"});
  const Decision risk{.class_name = "c", .bands = {0.1, 0.7}};
  CHECK(risk.decide({{0, 0, 2}, {1, 0, 0, 0.9F, 0, 0.1F, 0.3F, 0, 0.7F}}, three).classes ==
        std::vector<ClassId>{0, 1, 2});
}

TEST_CASE("a class that the model never gives gets the cut-off that flags as many rows as carry it") {
  const Dataset data = scored_rows({0.01, 0.02, 0.31, 0.12, 0.04, 0.27}, {2, 3});
  const Decision decision = settled(data, defaults<Decision>());
  CHECK((decision.class_name == "bad" && decision.automatic));
  CHECK(decision.threshold == 0.2);
  CHECK(settled(data, {}).likeliest());
  CHECK(settled(data, {.threshold = 0.05}).class_name == "bad");
}

TEST_CASE("only our own network gets a cut-off for a class that it does give, but seldom") {
  const Dataset data =
      scored_rows({0.6, 0.4, 0.39, 0.3, 0.3, 0.2, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1}, {0, 1, 2, 3, 4, 5});
  CHECK(settled(data, defaults<Decision>()).likeliest());
  CHECK(settled(data, defaults<Decision>(), true).threshold == 0.2);
}

TEST_CASE("the cut-off takes a whole group of equal risk, but not more of a risk that falls steadily") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CHECK(flagged_share([](double x) { return x > 0.75 ? 0.2 : 0.01; }, seed) == Approx(0.25).margin(0.02));
    CHECK(flagged_share([](double x) { return 0.3 * std::exp(6 * (x - 1)); }, seed) == Approx(0.05).margin(0.012));
  }
}

TEST_CASE("answers with names of their own are paired with the labels that they stand for") {
  // Declined rows are mostly good too, yet far more often bad than the others.
  Dataset data{.features = {.rows = 10},
               .classes = {"accept", "bad", "decline", "good"},
               .labels = {3, 3, 3, 3, 3, 3, 3, 3, 3, 1},
               .answers = {0, 0, 0, 0, 0, 0, 0, 2, 2, 2}};
  CHECK(ColumnModel("answer", data, {}).classes() == std::vector<std::string>{"accept", "decline"});
  CHECK(settled(data, {}).outcome_of_label ==
        std::map<std::string, std::string>{{"bad", "decline"}, {"good", "accept"}});
}

TEST_CASE("a decision that cannot be taken is refused by the setting's name") {
  const Dataset data = scored_rows({0.1, 0.9}, {1});
  CHECK_THROWS_WITH(settled(data, {"worse", 0.1}), Says("decision.class") && Says("bad, good"));
  CHECK_THROWS_WITH(settled(data, {.threshold = 10}), Says("decision.threshold: 10 is no probability"));
  CHECK_THROWS_WITH(check_decision({.threshold = 0.1, .bands = {0.2}}), Says("keep one"));
  CHECK_THROWS_WITH(check_decision({.bands = {0.2}, .band_names = {"low"}}), Says("2 bands"));
  Decision asked;
  CHECK_THROWS_WITH(table_of(asked).set("decision.bands", {"0.5", "0.2"}), Says("must rise"));
}

}  // namespace rulegen
