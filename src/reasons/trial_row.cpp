#include "trial_row.hpp"

#include <algorithm>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen::reasons {

TrialRow::TrialRow(const RuleStates& rules, const Choices& choices)
    : rules_(rules), choices_(choices), sums_(rules.base().scores.size()) {
  const RuleBase& base = rules.base();
  const std::vector<WantedColumn>& columns = choices.columns();
  std::size_t next_rule = rules.default_rule() + 1;
  for (const Scorecard& score : base.scores) {
    std::vector<Term>& terms = terms_.emplace_back();
    for (const ScoreTerm& term : score.terms) {
      const std::size_t column = std::ranges::find(columns, term.column, &WantedColumn::name) - columns.begin();
      terms.push_back({&term, next_rule++, term.shape == ScoreTerm::Shape::points ? RuleSet::none : column});
    }
  }
  const auto position_of = [&](const std::string& name) -> std::size_t {
    return &base.score(name) - base.scores.data();
  };
  for (const auto& variable : std::span(rules.variables()).subspan(rules.columns()))
    score_of_.push_back(position_of(variable.column));
  for (RuleIndex rule = 0; rule <= rules.default_rule(); ++rule) {
    const auto* of = conclusion_of(base, rule).as<Conclusion::OfScore>();
    concluded_.push_back(of != nullptr ? position_of(of->score) : RuleSet::none);
  }
}

void TrialRow::start(const LocatedRow& row) {
  row_ = &row;
  choices_.find_allowing(row, own_);
  allowing_ = own_;
  numbers_ = row.numbers;
}

void TrialRow::make(const Move& move) {
  allowing_[move.feature] = move.choice->allowing;
  if (move.choice->cells.empty()) numbers_[choices_.features()[move.feature].variables[0]] = move.number;
  for (const NewCell& cell : move.choice->cells) {
    const double* number = std::get_if<double>(&cell.value);
    if (cell.column < rules_.columns()) numbers_[cell.column] = number != nullptr ? *number : std::nan("");
  }
}

void TrialRow::undo(std::size_t feature) {
  allowing_[feature] = own_[feature];
  for (const std::size_t variable : choices_.features()[feature].variables)
    numbers_[variable] = row_->numbers[variable];
}

double TrialRow::value_of(const Term& term) const {
  const ScoreTerm& source = *term.term;
  if (term.column == RuleSet::none) return source.weight;
  const double cell = std::isnan(numbers_[term.column]) ? source.missing_as : numbers_[term.column];
  if (source.shape == ScoreTerm::Shape::value) return source.weight * cell;
  return source.weight *
         std::max(0.0, source.shape == ScoreTerm::Shape::above ? cell - source.knot : source.knot - cell);
}

void TrialRow::evaluate() {
  holding_ = rules_.possible();
  for (const RuleSet& allowing : allowing_) holding_ &= allowing;
  for (std::size_t score = 0; score < sums_.size(); ++score) {
    double sum = rules_.base().scores[score].constant;
    for (const Term& term : terms_[score]) sum += holding_.has(term.rule) ? value_of(term) : 0;
    sums_[score] = sum;
  }
  for (std::size_t variable = rules_.columns(); variable < rules_.variables().size(); ++variable)
    holding_ &= rules_.allowing(variable, rules_.state_of(variable, score(variable)));
  decider_ = rules_.deciding(holding_);
}

double TrialRow::number() const {
  if (concluded_[decider_] != RuleSet::none) return sums_[concluded_[decider_]];
  return *conclusion_of(rules_.base(), static_cast<RuleIndex>(decider_)).as<double>();
}

double TrialRow::slope(std::size_t variable, std::size_t column, const NumberRange& range) const {
  double slope = 0;
  for (const Term& term : terms_[score_of_[variable - rules_.columns()]]) {
    if (term.column != column || !holding_.has(term.rule)) continue;
    const ScoreTerm& source = *term.term;
    if (source.shape == ScoreTerm::Shape::below) {
      slope -= range.low < source.knot ? source.weight : 0;
    } else if (source.shape == ScoreTerm::Shape::value || range.low >= source.knot) {
      slope += source.weight;
    }
  }
  return slope;
}

}  // namespace rulegen::reasons
