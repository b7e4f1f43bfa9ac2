#include <algorithm>
#include <map>

#include "index_in.hpp"
#include "rulegen/search/problem.hpp"

namespace rulegen {
namespace {

class Decoder {
 public:
  Decoder(const Problem& problem, const Chromosome& chromosome) : problem_(problem), slots_(chromosome.slots) {
    base.reading = problem.limits().standalone ? Reading::standalone : Reading::first_match;
    for (const Gene& gene : chromosome.genes) base.rules.push_back({premises_of(gene), conclusion_of(gene.then)});
    base.otherwise = conclusion_of(chromosome.otherwise);
  }

  RuleBase base;

 private:
  std::vector<Premise> premises_of(const Gene& gene) {
    std::vector<Premise> premises;
    problem_.attributes().for_each_term(gene.span(), [&](GeneTerm term) {
      if (!on_score(term.front())) return problem_.attributes().decode(term, premises);
      const ScoreSlot& slot = slots_[slot_of(term.front())];
      premises.emplace_back(ScoreTest{name_of(slot), !is_negated(term.front()), slot.threshold()});
    });
    return premises;
  }

  Conclusion conclusion_of(ClassId then) {
    if (!is_number(then)) return then == undecided ? Conclusion() : problem_.classes()[then];
    const ScoreSlot& slot = slots_[slot_of(then)];
    return slot.size() == 0 ? Conclusion(slot.sum().constant) : Conclusion::OfScore{name_of(slot)};
  }

  /// "score", "score_2" and so on, but never a column's name.
  std::string name_of(const ScoreSlot& slot) {
    const auto [entry, fresh] = names_.try_emplace(slot.score_hash());
    if (!fresh) return entry->second;
    std::string name = names_.size() == 1 ? "score" : "score_" + std::to_string(names_.size());
    if (std::ranges::count(problem_.attributes().columns(), name, &Binning::name) > 0) name.insert(0, "total_");
    base.scores.push_back(scorecard_of(name, slot.sum()));
    return entry->second = name;
  }

  Scorecard scorecard_of(const std::string& name, const WeightedSum& sum) {
    Scorecard score{name, sum.constant};
    for (std::size_t i = 0; i < sum.features.size(); ++i) {
      const Feature& feature = sum.features[i];
      ScoreTerm term{sum.weights[i], {}, feature.shape, {}, feature.knot};
      for (const Literal& literal : feature.condition.literals)
        problem_.attributes().decode({&literal, 1}, term.premises);
      if (feature.has_column()) {
        term.column = problem_.attributes().columns()[feature.column].name;
        term.missing_as = problem_.attributes().columns()[feature.column].typical;
      }
      score.terms.push_back(std::move(term));
    }
    return score;
  }

  const Problem& problem_;
  const std::vector<ScoreSlot>& slots_;
  std::map<std::uint64_t, std::string> names_;
};

class Encoder {
 public:
  Encoder(const Problem& problem, const RuleBase& base) : problem_(problem), base_(base) {
    for (const Rule& rule : base.rules) {
      Gene gene = problem.attributes().encode(
          rule.premises, [&](const ScoreTest& test) { return slot_for(sum_of(test.score), test.threshold); });
      gene.then = conclusion_of(rule.then);
      chromosome.genes.push_back(std::move(gene));
    }
    chromosome.otherwise = conclusion_of(base.otherwise);
  }

  Chromosome chromosome;

 private:
  ClassId conclusion_of(const Conclusion& conclusion) {
    return conclusion.visit(
        [](Conclusion::Undecided) { return undecided; },
        [&](const std::string& name) { return static_cast<ClassId>(index_in(problem_.classes(), name)); },
        [&](double number) { return static_cast<ClassId>(slot_for({number}, 0)); },
        [&](const Conclusion::OfScore& of) { return static_cast<ClassId>(slot_for(sum_of(of.score), 0)); });
  }

  WeightedSum sum_of(const std::string& name) const {
    const Attributes& attributes = problem_.attributes();
    const Scorecard& score = base_.score(name);
    WeightedSum sum{score.constant};
    for (const ScoreTerm& term : score.terms) {
      const auto column = static_cast<std::uint32_t>(term.column.empty() ? 0 : attributes.column_named(term.column));
      sum.features.push_back({attributes.encode(term.premises), term.shape, column, term.knot});
      sum.weights.push_back(term.weight);
    }
    return sum;
  }

  Literal slot_for(WeightedSum sum, double threshold) {
    ScoreSlot slot(std::move(sum), threshold);
    std::vector<ScoreSlot>& slots = chromosome.slots;
    const auto place = static_cast<std::size_t>(std::ranges::find(slots, slot) - slots.begin());
    if (place == slots.size()) slots.push_back(std::move(slot));
    return literal_of_slot(place);
  }

  const Problem& problem_;
  const RuleBase& base_;
};

}  // namespace

RuleBase Problem::decode(const Chromosome& chromosome) const { return Decoder(*this, chromosome).base; }

Chromosome Problem::encode(const RuleBase& base) const { return Encoder(*this, base).chromosome; }

}  // namespace rulegen
