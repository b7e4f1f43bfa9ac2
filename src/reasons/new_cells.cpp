#include "rulegen/reasons/new_cells.hpp"

#include <cmath>

#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/rules/premise.hpp"

namespace rulegen {

std::optional<bool> truth_of(const NewCell& cell) {
  using Truth = std::optional<bool>;
  return std::visit(Overloaded{[](NewCell::Missing) { return Truth(); },
                               [](double number) { return number == 0 || number == 1 ? Truth(number == 1) : Truth(); },
                               [](std::string_view text) { return truth_value(text); }},
                    cell.value);
}

std::optional<bool> truth_of(const Column& column, std::size_t row) {
  if (column.missing(row)) return std::nullopt;
  return column.numeric() ? truth_of({.value = column.numbers[row]})
                          : truth_value(column.categories[column.codes[row]]);
}

void CellWriter::write(std::size_t row, const NewCell& cell) {
  if (column_.numeric()) {
    const auto number_of = [](std::string_view text) {
      const std::optional<bool> truth = truth_value(text);
      return truth ? static_cast<double>(*truth) : parse_number(text).value_or(std::nan(""));
    };
    column_.numbers[row] = std::visit(
        Overloaded{[](NewCell::Missing) { return std::nan(""); }, [](double number) { return number; }, number_of},
        cell.value);
    return;
  }
  column_.codes[row] = std::visit(Overloaded{[](NewCell::Missing) { return Column::missing_code; },
                                             [&](double number) { return code_of(number_text(number)); },
                                             [&](std::string_view text) { return code_of(text); }},
                                  cell.value);
}

std::int32_t CellWriter::code_of(std::string_view category) {
  if (const auto known = codes_.find(category); known != codes_.end()) return known->second;
  const auto code = match_class(category, column_.categories).value_or(std::ssize(column_.categories));
  if (code == std::ssize(column_.categories)) column_.categories.emplace_back(category);
  return codes_.emplace(category, code).first->second;
}

}  // namespace rulegen
