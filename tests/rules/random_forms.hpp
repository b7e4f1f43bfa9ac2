#pragma once

#include "examples.hpp"

namespace rulegen::test {

inline Scorecard random_scorecard(const std::string& name, Random& random) {
  const auto number = [&] { return static_cast<double>(random.below(7)) * 0.1 - 0.2; };
  Scorecard score{name, number(), std::vector<ScoreTerm>(random.below(4))};
  for (ScoreTerm& term : score.terms) {
    term = {number(), std::vector<Premise>(random.below(3)), static_cast<ScoreTerm::Shape>(random.below(4))};
    std::ranges::generate(term.premises, [&] { return random_premise(random); });
    if (term.shape == ScoreTerm::Shape::points) continue;
    term.column = "n" + std::to_string(random.below(2));
    term.missing_as = number();
    if (term.shape != ScoreTerm::Shape::value) term.knot = number();
  }
  return score;
}

/// A list of classes, standalone rules or a list of numbers, with or without scores. One score has a column's name.
inline RuleBase random_form(Random& random) {
  RuleBase base = random_base(random);
  base.scores = {random_scorecard("risk", random), random_scorecard("n0", random)};
  const auto form = random.below(3);
  const auto number = [&] {
    return random.chance(0.5) ? Conclusion(static_cast<double>(random.below(2)))
                              : Conclusion(Conclusion::OfScore{random.pick(base.scores).name});
  };
  for (Rule& rule : base.rules) {
    if (random.chance(0.4))
      rule.premises.emplace_back(ScoreTest{random.pick(base.scores).name, random.chance(0.5), 0.1});
    if (form == 2) rule.then = number();
  }
  if (form == 1) base.reading = Reading::standalone;
  if (form != 0) base.otherwise = form == 1 ? Conclusion() : number();
  base.drop_unused_scores();
  return base;
}

}  // namespace rulegen::test
