#include "codes.hpp"

#include <algorithm>
#include <set>

#include "rulegen/data/limits.hpp"
#include "unary_function.hpp"

namespace rulegen::importer {
namespace {

/// Gather also takes positions counted from the end, from -n to -1. They are no further codes.
bool counts_from_both_ends(const NumberMap::Cases& cases) {
  const std::size_t half = cases.size() / 2;
  const auto same_place = [&](const auto& negative, const auto& other) {
    return negative.first + static_cast<double>(half) == other.first && negative.second == other.second;
  };
  return half > 0 && cases[half].first == 0 &&
         std::ranges::equal(std::span(cases).first(half), std::span(cases).subspan(half), same_place);
}

/// The numbers that a step matches its one variable against; nothing if it does something else with it.
std::optional<std::vector<double>> keys_of(const Step& step) {
  if (const auto* test = std::get_if<Indicator>(&step.action)) {
    return test->on == test->off ? std::vector<double>() : std::vector{test->key};
  }
  if (const auto* map = std::get_if<Lookup>(&step.action)) {
    const NumberMap::Cases& cases = (*map)->cases();
    std::vector<double> keys;
    for (const auto& entry : std::span(cases).subspan(counts_from_both_ends(cases) ? cases.size() / 2 : 0)) {
      if (!std::isnan(entry.first)) keys.push_back(entry.first);
    }
    return keys;
  }
  const auto* op = std::get_if<Op>(&step.action);
  if (op != nullptr && *op == Op::is_nan) return std::vector<double>();
  if (op == nullptr || *op != Op::equal) return std::nullopt;
  const auto constant = std::ranges::find(step.operands, true, &Cell::constant);
  return constant == step.operands.end() ? std::nullopt : std::optional(std::vector{constant->number()});
}

bool compares_sizes(const Step& step) {
  const auto* op = std::get_if<Op>(&step.action);
  return op != nullptr && (*op == Op::greater || *op == Op::greater_equal);
}

/// What becomes of one column's number.
struct NumberUse {
  Cell loaded;
  bool as_quantity = false;
  std::map<Variable, std::set<double>> keys;  ///< By the variable that is matched: the number, or one made from it.
};

/// Follows each column's number through casts, imputers and shifts, up to where it is matched or used as a quantity.
std::map<std::size_t, NumberUse> number_uses(Builder& builder, std::span<const Cell> outputs) {
  const std::vector<bool> needed = builder.steps_needed_by(outputs);
  std::map<std::size_t, NumberUse> uses;
  std::vector<NumberUse*> carried(builder.variable_count());
  const auto carried_by = [&](Cell cell) { return cell.constant() ? nullptr : carried[cell.variable()]; };
  for (std::size_t index = 0; index < needed.size(); ++index) {
    const Step& step = builder.steps()[index];
    const Cell result = Cell::of(step.results[0]);
    if (const auto* load = std::get_if<Load>(&step.action)) {
      carried[result.variable()] = &(uses[load->column] = {result});
    }
    for (const Cell operand : step.operands) {
      NumberUse* const use = carried_by(operand);
      if (use == nullptr) continue;
      if (const auto keys = keys_of(step)) {
        builder.charge(keys->size());
        if (!keys->empty()) use->keys[operand.variable()].insert(keys->begin(), keys->end());
      } else if (is_elementwise(step) && !compares_sizes(step) && builder.column_of(result)) {
        carried[result.variable()] = use;
      } else if (needed[index]) {
        use->as_quantity = true;
      }
    }
  }
  for (const Cell output : outputs) {
    if (NumberUse* const use = carried_by(output)) use->as_quantity = true;
  }
  return uses;
}

/// The cells that give the keys. None if some key is not a cell or a shifted one, as when a number is put into bins.
std::set<double> codes_of(Builder& builder, const NumberUse& use) {
  std::set<double> codes;
  for (const auto& [variable, keys] : use.keys) {
    const auto function = UnaryFunction::between(builder, use.loaded, Cell::of(variable));
    if (!function || keys.size() > table_limits::categories) return {};
    builder.charge(keys.size() * function->size());
    for (const double key : keys) {
      const double image = (*function)(key);
      const double code = key + (key - image);
      if (!std::isfinite(code) || (*function)(code) != key) return {};
      codes.insert(code);
    }
  }
  return codes;
}

}  // namespace

std::map<std::size_t, std::vector<double>> coded_columns(Builder& builder, std::span<const Cell> outputs) {
  std::map<std::size_t, std::vector<double>> coded;
  for (const auto& [column, use] : number_uses(builder, outputs)) {
    if (use.as_quantity) continue;
    const std::set<double> codes = codes_of(builder, use);
    // A cast to boolean matches against 0 too. Such a column stays a number, which rules show as yes or no.
    const bool flag = std::ranges::all_of(codes, [](double code) { return code == 0 || code == 1; });
    if (!flag && codes.size() <= table_limits::categories) coded[column].assign(codes.begin(), codes.end());
  }
  return coded;
}

}  // namespace rulegen::importer
