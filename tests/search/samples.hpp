#pragma once

#include <algorithm>
#include <functional>

#include "rulegen/core/random.hpp"
#include "rulegen/search/island.hpp"

namespace rulegen::test {

/// Numbers and categories, with and without missing cells. Bin b of a number holds the value b.
inline std::vector<Binning> mixed_columns() {
  return {{"a", ColumnKind::numeric, {1, 2, 3}, {}, false},
          {"b", ColumnKind::numeric, {1, 2}, {}, true},
          {"c", ColumnKind::categorical, {}, {"p", "q", "r"}, false},
          {"d", ColumnKind::categorical, {}, {"s", "t", "u"}, true},
          {"e", ColumnKind::categorical, {}, {"no", "yes"}, false}};
}

using Concept = std::function<ClassId(const Bin*, Random&)>;

inline Sample random_sample(std::vector<Binning> columns, std::size_t rows, std::size_t classes, const Concept& answer,
                            Random& random) {
  Sample sample{std::move(columns)};
  for (std::size_t i = 0; i < classes; ++i) sample.classes.push_back("class" + std::to_string(i));
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Binning& column : sample.columns) {
      const std::size_t values = column.numeric() ? column.cuts.size() + 1 : column.categories.size();
      sample.bins.push_back(column.has_missing && random.chance(0.2) ? column.missing_bin() : random.below(values));
    }
    sample.answers.push_back(answer(&sample.bins[row * sample.columns.size()], random));
    sample.weights.push_back(1000 * (1 + random.below(3)));
  }
  sample.real_rows = rows;
  return sample;
}

/// Three classes that depend on every column, with noise.
inline Sample noisy_sample(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  std::vector<double> effects(5 * 5);
  for (double& effect : effects) effect = random.unit();
  const auto answer = [&](const Bin* bins, Random& noise) {
    double sum = noise.unit() * 0.3;
    for (std::size_t i = 0; i < 5; ++i) sum += effects[5 * i + bins[i]];
    return static_cast<ClassId>(sum * 1.5) % 3;
  };
  return random_sample(mixed_columns(), rows, 3, answer, random);
}

/// Reads the rule format's definition off the bins, with none of the search's code.
inline bool naive_holds(const Sample& sample, std::size_t row, const Premise& whole) {
  const FlatPremise premise = whole.flat();
  const auto column = std::ranges::find(sample.columns, premise.column, &Binning::name);
  const Bin bin = sample.bins[row * sample.columns.size() + (column - sample.columns.begin())];
  const bool missing = bin == column->missing_bin();
  if (premise.op == Op::missing || premise.op == Op::present) return missing == (premise.op == Op::missing);
  if (missing) return premise.or_missing;
  if (column->numeric()) return (bin < premise.value) == (premise.op == Op::less);
  return (std::ranges::count(premise.values, column->categories[bin]) > 0) == (premise.op == Op::in);
}

inline std::size_t naive_decider(const Sample& sample, std::size_t row, const RuleBase& base) {
  const auto fires = [&](const Rule& rule) {
    return !rule.premises.empty() &&
           std::ranges::all_of(rule.premises, [&](const Premise& p) { return naive_holds(sample, row, p); });
  };
  return std::ranges::find_if(base.rules, fires) - base.rules.begin();
}

inline std::int64_t naive_errors(const Sample& sample, const RuleBase& base) {
  std::int64_t errors = 0;
  for (std::size_t row = 0; row < sample.rows(); ++row) {
    const std::size_t rule = naive_decider(sample, row, base);
    const std::string& given = (rule < base.rules.size() ? base.rules[rule].then : base.otherwise).name();
    if (given != sample.classes[sample.answers[row]]) errors += sample.weights[row];
  }
  return errors;
}

inline SearchOptions paper_options() {
  auto options = defaults<SearchOptions>();
  options.population = 30;
  options.start = FirstPopulation::truth_table;
  options.selection = Selection::roulette;
  options.crossover = Crossover::one_point;
  options.crossover_rate = 0.8;
  options.mutation = Mutation::position;
  options.mutation_rate = 0.2;
  options.improve = false;
  options.survival = Survival::generational;
  return options;
}

/// Columns cut once, as in the paper.
inline std::vector<Binning> binary_columns(std::size_t count) {
  std::vector<Binning> columns;
  for (std::size_t i = 0; i < count; ++i)
    columns.push_back({"x" + std::to_string(i + 1), ColumnKind::numeric, {1}, {}, true});
  return columns;
}

inline Island evolved(const Problem& problem, const SearchOptions& options, int generations, std::uint64_t seed = 1) {
  Island island(problem, options, {}, seed);
  for (int i = 0; i < generations; ++i) island.evolve();
  return island;
}

}  // namespace rulegen::test
