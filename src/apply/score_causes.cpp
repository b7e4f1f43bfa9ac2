#include "score_causes.hpp"

#include <algorithm>
#include <cmath>

namespace rulegen {
namespace {

double push_to(ScoreCauses::Side side, double points) {
  if (side == ScoreCauses::Side::either) return std::abs(points);
  return side == ScoreCauses::Side::high ? points : -points;
}

double typical_points(const ScoreTerm& term) {
  if (term.shape == ScoreTerm::Shape::points) return term.weight;
  if (term.shape == ScoreTerm::Shape::value) return term.weight * term.missing_as;
  const double above = term.missing_as - term.knot;
  return term.weight * std::max(0.0, term.shape == ScoreTerm::Shape::above ? above : -above);
}

}  // namespace

ScoreCauses::ScoreCauses(const Scorecard& score) : name_(score.name), baseline_(score.constant) {
  for (std::size_t position = 0; position < score.terms.size(); ++position) {
    const ScoreTerm& term = score.terms[position];
    const double points = typical_points(term);
    if (term.premises.empty()) {
      baseline_ += points;
    } else if (points != 0) {
      cause_for(term.premises, "", 0).points += points;
    }
    if (term.shape == ScoreTerm::Shape::points) continue;
    Cause& cause = cause_for(term.premises, term.column, term.missing_as);
    cause.points += points;
    cause.terms.push_back(position);
  }
}

ScoreCauses::Cause& ScoreCauses::cause_for(const std::vector<Premise>& premises, const std::string& column,
                                           double typical) {
  const auto found = std::ranges::find_if(causes_, [&](const Cause& cause) {
    return cause.column == column && cause.typical == typical && cause.premises == premises;
  });
  return found != causes_.end() ? *found : causes_.emplace_back(Cause{premises, column, typical});
}

void ScoreCauses::take(const RuleBase& base, const Table& table) {
  std::vector<std::vector<double>> values = term_values(base, name_, table);
  scores_ = std::move(values.back());

  // As terms of a score, the causes give their `points` on just the rows where their premises hold.
  RuleBase at_typical;
  at_typical.otherwise = Conclusion::OfScore{name_};
  std::vector<ScoreTerm>& terms = at_typical.scores.emplace_back(Scorecard{name_}).terms;
  for (const Cause& cause : causes_) terms.push_back({cause.points, cause.premises});
  effects_ = term_values(at_typical, name_, table);

  for (std::size_t cause = 0; cause < causes_.size(); ++cause) {
    if (causes_[cause].column.empty()) continue;
    for (std::size_t row = 0; row < table.rows; ++row) {
      double sum = 0;
      for (const std::size_t term : causes_[cause].terms) sum += values[term][row];
      effects_[cause][row] = sum - effects_[cause][row];
    }
  }
}

std::vector<std::size_t> ScoreCauses::ranked(std::size_t row, Side side) const {
  std::vector<std::size_t> found;
  found.reserve(causes_.size());
  for (std::size_t cause = 0; cause < causes_.size(); ++cause) {
    if (std::abs(effect(cause, row)) > 0) found.push_back(cause);
  }
  std::ranges::sort(found, {}, [&](std::size_t cause) { return std::pair(-push_to(side, effect(cause, row)), cause); });
  return found;
}

std::vector<std::size_t> ScoreCauses::leading(std::size_t row, Side side, std::size_t most) const {
  std::vector<std::size_t> found = ranked(row, side);
  std::erase_if(found, [&](std::size_t cause) { return push_to(side, effect(cause, row)) < 0; });
  if (const auto pushing = std::ssize(found); found.size() < most) {
    const auto pull = [&](std::size_t cause) { return std::pair(push_to(side, causes_[cause].points), cause); };
    for (std::size_t cause = 0; cause < causes_.size(); ++cause) {
      if (causes_[cause].column.empty() && effect(cause, row) == 0 && pull(cause).first < 0) found.push_back(cause);
    }
    std::ranges::sort(found.begin() + pushing, found.end(), {}, pull);
  }
  found.resize(std::min(most, found.size()));
  return found;
}

}  // namespace rulegen
