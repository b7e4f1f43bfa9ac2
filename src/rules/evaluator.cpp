#include "rulegen/rules/evaluator.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "matcher.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"

namespace rulegen {
namespace {

/// Collects the columns of a rule base.
class ColumnUses {
 public:
  explicit ColumnUses(const RuleBase& base) : base_(base) {
    for (; rule_ <= base.rules.size(); ++rule_) {
      if (rule_ < base.rules.size()) note(base.rules[rule_].premises, true);
      if (const auto* of = conclusion_of(base, rule_).as<Conclusion::OfScore>()) note_score(of->score);
    }
  }

  std::vector<ColumnUse> uses;

 private:
  ColumnUse& use_of(const std::string& column, std::optional<ColumnKind> kind, std::size_t premises) {
    const auto [entry, fresh] = positions_.try_emplace(column, uses.size());
    ColumnUse& use = fresh ? uses.emplace_back(ColumnUse{.name = column}) : uses[entry->second];
    if (!use.kind) use.kind = kind;
    use.premises += premises;
    if (use.rules.empty() || use.rules.back() != rule_) use.rules.push_back(rule_);
    return use;
  }

  void note(const std::vector<Premise>& premises, bool counts) {
    for (const Premise& premise : premises) {
      if (const auto* test = premise.as<ScoreTest>()) {
        note_score(test->score);
        continue;
      }
      ColumnUse& use = use_of(*premise.column(), premise_kind(premise), counts ? premise.size() : 0);
      if (!counts) continue;
      use.tests.push_back(&premise);
      if (const auto* list = premise.as<CategoryTest>())
        std::ranges::copy(list->categories, std::back_inserter(use.categories));
    }
  }

  void note_score(const std::string& name) {
    const bool first_use = scores_.insert(name).second;
    for (const ScoreTerm& term : base_.score(name).terms) {
      note(term.premises, first_use);
      if (term.shape != ScoreTerm::Shape::points) use_of(term.column, ColumnKind::numeric, first_use ? 1 : 0);
    }
  }

  const RuleBase& base_;
  RuleIndex rule_ = 0;
  std::map<std::string_view, std::size_t> positions_;
  std::set<std::string_view> scores_;
};

}  // namespace

std::vector<RuleIndex> deciding_rules(const RuleBase& base, const Table& table) {
  const Matcher matcher({&base, 1}, table);
  std::vector<RuleIndex> deciding(table.rows);
  parallel_for(matcher.blocks(), [&](std::size_t index) {
    const RowBlock block = matcher.block(index);
    matcher.walk(0, block, matcher.test_premises(block), [&](RuleIndex rule, const RowBits&, const RowBits& decides) {
      decides.for_each([&](std::size_t row) { deciding[block.first + row] = rule; });
    });
  });
  return deciding;
}

std::vector<ClassId> classify(const RuleBase& base, const Table& table, std::span<const std::string> classes) {
  const std::vector<ClassId> given = rule_classes(base, classes);
  std::vector<ClassId> result(table.rows);
  std::ranges::transform(deciding_rules(base, table), result.begin(), [&](RuleIndex rule) { return given[rule]; });
  return result;
}

std::vector<double> predict_numbers(const RuleBase& base, const Table& table) {
  const Matcher matcher({&base, 1}, table);
  std::vector<double> numbers(table.rows);
  parallel_for(matcher.blocks(), [&](std::size_t index) {
    const RowBlock block = matcher.block(index);
    matcher.numbers(0, block, matcher.test_premises(block), numbers.data() + block.first);
  });
  return numbers;
}

std::vector<std::vector<double>> term_values(const RuleBase& base, std::string_view score, const Table& table) {
  const Matcher matcher({&base, 1}, table);
  std::vector<std::vector<double>> values(base.score(score).terms.size() + 1, std::vector<double>(table.rows));
  parallel_for(matcher.blocks(), [&](std::size_t index) {
    const RowBlock block = matcher.block(index);
    const std::vector<RowBits> premises = matcher.test_premises(block);
    for (std::size_t term = 0; term + 1 < values.size(); ++term) {
      matcher.term_values(0, score, term, block, premises, values[term].data() + block.first);
    }
    matcher.sum_score(0, score, block, premises, values.back().data() + block.first);
  });
  return values;
}

const Conclusion& conclusion_of(const RuleBase& base, RuleIndex rule) {
  return rule < base.rules.size() ? base.rules[rule].then : base.otherwise;
}

const std::string& class_of(const RuleBase& base, RuleIndex rule) { return conclusion_of(base, rule).name(); }

std::vector<std::string> classes_of(const RuleBase& base) {
  std::vector<std::string> classes;
  std::set<std::string_view> seen;
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    const auto* name = conclusion_of(base, rule).as<std::string>();
    if (name != nullptr && seen.insert(*name).second) classes.push_back(*name);
  }
  return classes;
}

std::vector<ClassId> rule_classes(const RuleBase& base, std::span<const std::string> classes) {
  std::vector<ClassId> given;
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    if (conclusion_of(base, rule).as<std::string>() == nullptr) {
      given.push_back(-1);
      continue;
    }
    const auto found = std::ranges::find(classes, class_of(base, rule));
    if (found == classes.end()) throw InputError("the rules give '{}', which is not a class", class_of(base, rule));
    given.push_back(static_cast<ClassId>(found - classes.begin()));
  }
  return given;
}

std::optional<ColumnKind> premise_kind(const Premise& premise) {
  using Kind = std::optional<ColumnKind>;
  return premise.visit([](const NumberTest&) -> Kind { return ColumnKind::numeric; },
                       [](const CategoryTest&) -> Kind { return ColumnKind::categorical; },
                       [](const MissingTest&) { return Kind(); }, [](const ScoreTest&) { return Kind(); });
}

std::vector<ColumnUse> columns_of(const RuleBase& base) {
  std::vector<ColumnUse> uses = ColumnUses(base).uses;
  for (ColumnUse& use : uses) {
    std::ranges::sort(use.categories);
    use.categories.erase(std::unique(use.categories.begin(), use.categories.end()), use.categories.end());
  }
  return uses;
}

}  // namespace rulegen
