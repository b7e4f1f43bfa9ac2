#include "matcher.hpp"

#include <cmath>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "rulegen/core/error.hpp"

namespace rulegen {
namespace {

struct PremiseOrder {
  static auto key(const Premise* p) { return std::tie(p->value, p->op, p->or_missing, p->column, p->values); }
  bool operator()(const Premise* left, const Premise* right) const { return key(left) < key(right); }
};

/// Finds the columns and the category codes that premises name.
class PremiseBinder {
 public:
  explicit PremiseBinder(const Table& table) : table_(table) {}

  Matcher::Test bind(const Premise& premise) {
    const Column* column = table_.find(premise.column);
    if (column == nullptr) throw InputError("{}: no column '{}', which the rules use", table_.source, premise.column);
    if (const auto kind = premise_kind(premise); kind && *kind != column->kind) {
      throw InputError("{}: column '{}' holds {}", table_.source, premise.column,
                       column->numeric() ? "numbers, but the rules list categories for it"
                                         : "categories, but the rules compare it with a number");
    }
    Matcher::Test test{&premise, column, {}};
    for (const std::string& value : premise.values) {
      const Codes& codes = codes_of(*column);
      if (const auto found = codes.find(value); found != codes.end()) test.codes.push_back(found->second);
    }
    return test;
  }

 private:
  using Codes = std::unordered_map<std::string_view, std::int32_t>;

  const Codes& codes_of(const Column& column) {
    const auto [entry, fresh] = codes_.try_emplace(&column);
    for (std::size_t code = 0; fresh && code < column.categories.size(); ++code) {
      entry->second.emplace(column.categories[code], code);
    }
    return entry->second;
  }

  const Table& table_;
  std::map<const Column*, Codes> codes_;
};

RowBits rows_with_code(const Column& column, std::int32_t code, RowBlock block) {
  return RowBits::where(block.of(column.codes), [code](std::int32_t cell) { return cell == code; });
}

RowBits compared_rows(const Premise& premise, const Column& column, RowBlock block) {
  // A missing cell fails both comparisons, so "or missing" is the negation of the opposite one.
  const double cut = premise.value;
  const auto cells = block.of(column.numbers);
  const RowBits rows = (premise.op == Op::less) != premise.or_missing
                           ? RowBits::where(cells, [cut](double cell) { return cell < cut; })
                           : RowBits::where(cells, [cut](double cell) { return cell >= cut; });
  return premise.or_missing ? RowBits::first(block.rows).without(rows) : rows;
}

RowBits listed_rows(const Matcher::Test& test, RowBlock block) {
  RowBits rows;
  for (const std::int32_t code : test.codes) rows = rows | rows_with_code(*test.column, code, block);
  const bool negated = test.premise->op == Op::not_in;
  if (test.premise->or_missing != negated) rows = rows | missing_rows(*test.column, block);
  return negated ? RowBits::first(block.rows).without(rows) : rows;
}

RowBits holding_rows(const Matcher::Test& test, RowBlock block) {
  const Op op = test.premise->op;
  if (op == Op::less || op == Op::at_least) return compared_rows(*test.premise, *test.column, block);
  if (op == Op::in || op == Op::not_in) return listed_rows(test, block);
  const RowBits missing = missing_rows(*test.column, block);
  return op == Op::missing ? missing : RowBits::first(block.rows).without(missing);
}

}  // namespace

RowBits missing_rows(const Column& column, RowBlock block) {
  if (!column.numeric()) return rows_with_code(column, Column::missing_code, block);
  return RowBits::where(block.of(column.numbers), [](double cell) { return std::isnan(cell); });
}

Matcher::Matcher(std::span<const RuleBase> bases, const Table& table) : rows_(table.rows) {
  PremiseBinder binder(table);
  std::map<const Premise*, std::uint32_t, PremiseOrder> positions;
  for (const RuleBase& base : bases) {
    auto& rules = bases_.emplace_back();
    for (const Rule& rule : base.rules) {
      auto& tests = rules.emplace_back();
      for (const Premise& premise : rule.premises) {
        const auto [entry, fresh] = positions.try_emplace(&premise, tests_.size());
        if (fresh) tests_.push_back(binder.bind(premise));
        tests.push_back(entry->second);
      }
    }
  }
}

std::vector<RowBits> Matcher::test_premises(RowBlock block) const {
  std::vector<RowBits> premises;
  premises.reserve(tests_.size());
  for (const Test& test : tests_) premises.push_back(holding_rows(test, block));
  return premises;
}

}  // namespace rulegen
