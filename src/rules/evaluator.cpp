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

void note_use(ColumnUse& use, const Premise& premise, RuleIndex rule) {
  if (!use.kind) use.kind = premise_kind(premise);
  use.categories.insert(use.categories.end(), premise.values.begin(), premise.values.end());
  use.premises += premise.size();
  if (use.rules.empty() || use.rules.back() != rule) use.rules.push_back(rule);
}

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

const std::string& class_of(const RuleBase& base, RuleIndex rule) {
  return rule < base.rules.size() ? base.rules[rule].then : base.otherwise;
}

std::vector<std::string> classes_of(const RuleBase& base) {
  std::vector<std::string> classes;
  std::set<std::string_view> seen;
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    if (seen.insert(class_of(base, rule)).second) classes.push_back(class_of(base, rule));
  }
  return classes;
}

std::vector<ClassId> rule_classes(const RuleBase& base, std::span<const std::string> classes) {
  std::vector<ClassId> given;
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    const auto found = std::ranges::find(classes, class_of(base, rule));
    if (found == classes.end()) throw InputError("the rules give '{}', which is not a class", class_of(base, rule));
    given.push_back(static_cast<ClassId>(found - classes.begin()));
  }
  return given;
}

std::optional<ColumnKind> premise_kind(const Premise& premise) {
  if (premise.op == Op::less || premise.op == Op::at_least) return ColumnKind::numeric;
  if (premise.op == Op::in || premise.op == Op::not_in) return ColumnKind::categorical;
  return std::nullopt;
}

std::vector<ColumnUse> columns_of(const RuleBase& base) {
  std::vector<ColumnUse> uses;
  std::map<std::string_view, std::size_t> positions;
  for (RuleIndex rule = 0; rule < base.rules.size(); ++rule) {
    for (const Premise& premise : base.rules[rule].premises) {
      const auto [entry, fresh] = positions.try_emplace(premise.column, uses.size());
      if (fresh) uses.push_back({.name = premise.column});
      note_use(uses[entry->second], premise, rule);
    }
  }
  for (ColumnUse& use : uses) {
    std::ranges::sort(use.categories);
    use.categories.erase(std::unique(use.categories.begin(), use.categories.end()), use.categories.end());
  }
  return uses;
}

}  // namespace rulegen
