#include "matcher.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <tuple>
#include <unordered_map>

#include "rulegen/core/error.hpp"

namespace rulegen {
namespace {

RowBits rows_with_code(const Column& column, std::int32_t code, RowBlock block) {
  return RowBits::where(block.of(column.codes), [code](std::int32_t cell) { return cell == code; });
}

RowBits compared_rows(std::span<const double> cells, bool below, double cut) {
  return below ? RowBits::where(cells, [cut](double cell) { return cell < cut; })
               : RowBits::where(cells, [cut](double cell) { return cell >= cut; });
}

/// A missing cell fails both comparisons, so "or missing" is the negation of the opposite one.
RowBits compared_rows(std::span<const double> cells, bool below, double cut, bool or_missing) {
  return or_missing ? RowBits::first(cells.size()).without(compared_rows(cells, !below, cut))
                    : compared_rows(cells, below, cut);
}

RowBits listed_rows(const CategoryTest& test, const Column& column, std::span<const std::int32_t> codes,
                    RowBlock block) {
  RowBits rows;
  for (const std::int32_t code : codes) rows = rows | rows_with_code(column, code, block);
  if (test.or_missing == test.among) rows = rows | missing_rows(column, block);
  return test.among ? rows : RowBits::first(block.rows).without(rows);
}

/// Adds `value(row)` to the sums of the given rows, in a loop that the compiler turns into vectors.
template <class Value>
void add_on_rows(const RowBits& rows, std::size_t count, double* __restrict sums, Value value) {
  for (std::size_t first = 0; first < count; first += 64) {
    const std::uint64_t bits = rows.word(first / 64);
    const std::uint64_t length = bits == 0 ? 0 : std::min<std::size_t>(64, count - first);
    for (std::uint64_t i = 0; i < length; ++i) {
      sums[first + i] +=
          std::bit_cast<double>(std::bit_cast<std::uint64_t>(value(first + i)) & (0 - ((bits >> i) & 1)));
    }
  }
}

}  // namespace

RowBits missing_rows(const Column& column, RowBlock block) {
  if (!column.numeric()) return rows_with_code(column, Column::missing_code, block);
  return RowBits::where(block.of(column.numbers), [](double cell) { return std::isnan(cell); });
}

/// Finds the columns, the category codes and the scores that premises name.
class Matcher::Binder {
 public:
  Binder(Matcher& matcher, const Table& table) : matcher_(matcher), table_(table) {}

  BoundBase bind(const RuleBase& base) {
    BoundBase bound{&base};
    for (const Scorecard& score : base.scores) bound.scores[score.name] = bind(score);
    std::map<std::string_view, std::vector<RuleIndex>> classes;
    for (const Rule& rule : base.rules) {
      if (base.standalone()) classes[rule.then.name()].push_back(static_cast<RuleIndex>(bound.rules.size()));
      bound.rules.push_back(bind(rule.premises, bound));
    }
    for (auto& [name, rules] : classes) bound.classes.push_back(std::move(rules));
    return bound;
  }

 private:
  using Codes = std::unordered_map<std::string_view, std::int32_t>;
  using Key = std::pair<const Premise*, std::size_t>;  ///< Scores of one name differ from base to base.
  struct KeyOrder {
    bool operator()(Key one, Key other) const {
      return std::tie(one.second, *one.first) < std::tie(other.second, *other.first);
    }
  };

  std::size_t bind(const Scorecard& score) {
    auto& scores = matcher_.scores_;
    const auto known = std::ranges::find_if(scores, [&](const BoundScore& other) { return *other.score == score; });
    if (known != scores.end()) return known - scores.begin();
    BoundScore bound{&score};
    for (const ScoreTerm& term : score.terms) {
      const bool points = term.shape == ScoreTerm::Shape::points;
      bound.terms.push_back(
          {&term, bind(term.premises, {}), points ? nullptr : &column(term.column, ColumnKind::numeric)});
    }
    scores.push_back(std::move(bound));
    return scores.size() - 1;
  }

  Tests bind(const std::vector<Premise>& premises, const BoundBase& base) {
    Tests tests;
    for (const Premise& premise : premises) {
      const auto* on_score = premise.as<ScoreTest>();
      const std::size_t score = on_score != nullptr ? base.scores.at(on_score->score) : 0;
      const auto [entry, fresh] = positions_.try_emplace({&premise, score}, matcher_.tests_.size());
      if (fresh) matcher_.tests_.push_back(test_of(premise, score));
      if (fresh && on_score != nullptr) matcher_.scores_[score].tested_by.push_back(entry->second);
      tests.push_back(entry->second);
    }
    return tests;
  }

  Test test_of(const Premise& premise, std::size_t score) {
    return premise.visit(
        [&](const NumberTest& test) {
          return Test{&premise, &column(test.column, ColumnKind::numeric)};
        },
        [&](const MissingTest& test) {
          return Test{&premise, &column(test.column, std::nullopt)};
        },
        [&](const ScoreTest&) { return Test{.premise = &premise, .score = score}; },
        [&](const CategoryTest& test) {
          Test bound{&premise, &column(test.column, ColumnKind::categorical)};
          const Codes& codes = codes_of(*bound.column);
          for (const std::string& category : test.categories) {
            if (const auto found = codes.find(category); found != codes.end()) bound.codes.push_back(found->second);
          }
          return bound;
        });
  }

  const Column& column(const std::string& name, std::optional<ColumnKind> kind) const {
    const Column* found = table_.find(name);
    if (found == nullptr) throw InputError("{}: no column '{}', which the rules use", table_.source, name);
    if (kind && *kind != found->kind) {
      throw InputError("{}: column '{}' holds {}", table_.source, name,
                       found->numeric() ? "numbers, but the rules list categories for it"
                                        : "categories, but the rules compare it with a number");
    }
    return *found;
  }

  const Codes& codes_of(const Column& column) {
    const auto [entry, fresh] = codes_.try_emplace(&column);
    for (std::size_t code = 0; fresh && code < column.categories.size(); ++code) {
      entry->second.emplace(column.categories[code], code);
    }
    return entry->second;
  }

  Matcher& matcher_;
  const Table& table_;
  std::map<Key, std::uint32_t, KeyOrder> positions_;
  std::map<const Column*, Codes> codes_;
};

Matcher::Matcher(std::span<const RuleBase> bases, const Table& table) : rows_(table.rows) {
  Binder binder(*this, table);
  for (const RuleBase& base : bases) bases_.push_back(binder.bind(base));
}

std::vector<RowBits> Matcher::test_premises(RowBlock block) const {
  std::vector<RowBits> premises;
  premises.reserve(tests_.size());
  for (const Test& bound : tests_) {
    premises.push_back(bound.premise->visit(
        [&](const NumberTest& test) {
          return compared_rows(block.of(bound.column->numbers), test.below, test.threshold, test.or_missing);
        },
        [&](const CategoryTest& test) { return listed_rows(test, *bound.column, bound.codes, block); },
        [&](const MissingTest& test) {
          const RowBits missing = missing_rows(*bound.column, block);
          return test.missing ? missing : RowBits::first(block.rows).without(missing);
        },
        [](const ScoreTest&) { return RowBits(); }));  // Below, once the premises of its terms are known.
  }
  std::array<double, RowBits::capacity> sums;
  for (const BoundScore& score : scores_) {
    if (!score.tested_by.empty()) add_up(score, block, premises, sums.data());
    for (const std::uint32_t position : score.tested_by) {
      const ScoreTest& test = *tests_[position].premise->as<ScoreTest>();
      premises[position] = compared_rows({sums.data(), block.rows}, test.below, test.threshold, !test.below);
    }
  }
  return premises;
}

RowBits Matcher::disputed_rows(const BoundBase& base, const RowBits& all, const std::vector<RowBits>& premises) {
  RowBits claimed, disputed;
  for (const std::vector<RuleIndex>& rules : base.classes) {
    RowBits own;
    for (const RuleIndex rule : rules) own = own | all_of(base.rules[rule], all, premises);
    disputed = disputed | (claimed & own);
    claimed = claimed | own;
  }
  return disputed;
}

void Matcher::add_term(const BoundTerm& bound, RowBlock block, const std::vector<RowBits>& premises, double* sums) {
  const RowBits rows = all_of(bound.tests, RowBits::first(block.rows), premises);
  const double weight = bound.term->weight, knot = bound.term->knot, missing_as = bound.term->missing_as;
  const double* cells = bound.column != nullptr ? block.of(bound.column->numbers).data() : nullptr;
  const auto cell = [=](std::size_t row) { return std::isnan(cells[row]) ? missing_as : cells[row]; };
  switch (bound.term->shape) {
    case ScoreTerm::Shape::points:
      return add_on_rows(rows, block.rows, sums, [=](std::size_t) { return weight; });
    case ScoreTerm::Shape::value:
      return add_on_rows(rows, block.rows, sums, [=](std::size_t row) { return weight * cell(row); });
    case ScoreTerm::Shape::above:
      return add_on_rows(rows, block.rows, sums,
                         [=](std::size_t row) { return weight * std::max(0.0, cell(row) - knot); });
    case ScoreTerm::Shape::below:
      return add_on_rows(rows, block.rows, sums,
                         [=](std::size_t row) { return weight * std::max(0.0, knot - cell(row)); });
  }
}

void Matcher::add_up(const BoundScore& score, RowBlock block, const std::vector<RowBits>& premises, double* sums) {
  std::fill_n(sums, block.rows, score.score->constant);
  for (const BoundTerm& term : score.terms) add_term(term, block, premises, sums);
}

void Matcher::sum_score(std::size_t base, std::string_view score, RowBlock block, const std::vector<RowBits>& premises,
                        double* out) const {
  add_up(scores_[bases_[base].scores.at(score)], block, premises, out);
}

void Matcher::term_values(std::size_t base, std::string_view score, std::size_t term, RowBlock block,
                          const std::vector<RowBits>& premises, double* out) const {
  std::fill_n(out, block.rows, 0.0);
  add_term(scores_[bases_[base].scores.at(score)].terms[term], block, premises, out);
}

void Matcher::numbers(std::size_t base, RowBlock block, const std::vector<RowBits>& premises, double* out) const {
  std::array<double, RowBits::capacity> sums;
  walk(base, block, premises, [&](RuleIndex rule, const RowBits&, const RowBits& decides) {
    const Conclusion& conclusion = conclusion_of(*bases_[base].base, rule);
    if (const auto* of = conclusion.as<Conclusion::OfScore>()) {
      if (decides.count() > 0) sum_score(base, of->score, block, premises, sums.data());
      decides.for_each([&](std::size_t row) { out[row] = sums[row]; });
    } else {
      decides.for_each([&, number = *conclusion.as<double>()](std::size_t row) { out[row] = number; });
    }
  });
}
}  // namespace rulegen
