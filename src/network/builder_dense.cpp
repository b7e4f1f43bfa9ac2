#include <algorithm>
#include <map>
#include <type_traits>

#include "builder.hpp"

namespace rulegen::importer {
namespace {

/// A layer's inputs by what they cost. Each is a position among the inputs.
struct SortedInputs {
  std::vector<std::size_t> plain;
  std::map<Variable, std::vector<std::size_t>> indicators;  ///< By the variable that they test.
  std::vector<double> biases;                               ///< From the constants, and the indicators when off.
};

SortedInputs sort_inputs(const Builder& builder, std::span<const Cell> inputs, std::size_t units,
                         const Builder::Weight& weight) {
  SortedInputs sorted{{}, {}, std::vector<double>(units)};
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    const Cell cell = inputs[input];
    const auto* test = builder.made_by<Indicator>(cell);
    if (test == nullptr && !cell.constant()) {
      sorted.plain.push_back(input);
      continue;
    }
    if (test != nullptr) sorted.indicators[builder.first_operand(cell).variable()].push_back(input);
    const double base = test != nullptr ? test->off : cell.number();
    for (std::size_t unit = 0; unit < units && base != 0; ++unit) sorted.biases[unit] += base * weight(input, unit);
  }
  return sorted;
}

template <class Real>
std::vector<Real> packed_in_panels(std::span<const std::size_t> inputs, std::size_t units,
                                   const Builder::Weight& weight) {
  std::vector<Real> packed;
  packed.reserve(inputs.size() * units);
  for (std::size_t first = 0; first < units; first += Dense<Real>::panel_units) {
    const std::size_t end = std::min(units, first + Dense<Real>::panel_units);
    for (const std::size_t input : inputs) {
      for (std::size_t unit = first; unit < end; ++unit) packed.push_back(static_cast<Real>(weight(input, unit)));
    }
  }
  return packed;
}

/// Fills `table` with a row of zeros and a row for each key that the `group` tests, and returns each key's row.
template <class Real>
Lookup fill_table(std::vector<Real>& table, const Builder& builder, std::span<const Cell> inputs,
                  std::span<const std::size_t> group, std::size_t units, const Builder::Weight& weight) {
  std::map<double, double> row_of_key;
  const std::size_t width = Dense<Real>::table_width(units);
  table.resize((group.size() + 1) * width);
  for (const std::size_t input : group) {
    const Indicator& test = *builder.made_by<Indicator>(inputs[input]);
    const double row = row_of_key.emplace(test.key, row_of_key.size() + 1).first->second;
    Real* const sums = &table[static_cast<std::size_t>(row) * width];
    for (std::size_t unit = 0; unit < units; ++unit) sums[unit] += (test.on - test.off) * weight(input, unit);
  }
  return std::make_shared<const NumberMap>(NumberMap::Cases(row_of_key.begin(), row_of_key.end()), 0);
}

}  // namespace

template <class Real>
std::vector<Cell> Builder::dense_in(std::span<const Cell> inputs, std::size_t units, const Weight& weight) {
  constexpr Precision precision = std::is_same_v<Real, float> ? Precision::single : Precision::full;
  const SortedInputs sorted = sort_inputs(*this, inputs, units, weight);
  if (sorted.plain.empty() && sorted.indicators.empty()) return {sorted.biases.begin(), sorted.biases.end()};

  auto layer = std::make_shared<Dense<Real>>();
  layer->biases.assign(sorted.biases.begin(), sorted.biases.end());
  std::vector<Cell> operands;
  operands.reserve(sorted.indicators.size());
  for (const auto& [tested, group] : sorted.indicators) {
    const Lookup rows = fill_table(layer->tables.emplace_back(), *this, inputs, group, units, weight);
    operands.push_back(lookup(Cell::of(tested), rows, Precision::full));
  }
  for (std::span rest(sorted.plain);; layer = std::make_shared<Dense<Real>>(Dense<Real>{.continues = true})) {
    const std::span part = rest.first(std::min(rest.size(), inputs_per_step));
    rest = rest.subspan(part.size());
    layer->weights = packed_in_panels<Real>(part, units, weight);
    layer->biases.resize(units);
    layer->floors.assign(units, static_cast<Real>(-infinity));
    for (const std::size_t input : part) operands.push_back(convert(inputs[input], precision));
    add_step(layer, precision, operands, units);
    operands = last_results();
    if (rest.empty()) return operands;
  }
}

std::vector<Cell> Builder::dense(std::span<const Cell> inputs, std::size_t units, const Weight& weight,
                                 Precision precision) {
  charge((inputs.size() + 1) * (units + 1));
  if (units == 0) return {};
  return precision == Precision::single ? dense_in<float>(inputs, units, weight)
                                        : dense_in<double>(inputs, units, weight);
}

}  // namespace rulegen::importer
