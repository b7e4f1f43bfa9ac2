#include "row_locator.hpp"

#include <cmath>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen::reasons {

RowLocator::RowLocator(const RuleStates& rules, const std::vector<WantedColumn>& columns, const Table& table)
    : rules_(rules), state_of_code_(rules.columns()) {
  deciding_rules(rules.base(), table.select({}));  // Refuses a table that lacks a column, or has it in another kind.
  for (const WantedColumn& wanted : columns) columns_.push_back(table.find(wanted.name));
  for (std::size_t variable = 0; variable < rules.columns(); ++variable) {
    if (columns_[variable] == nullptr) continue;
    state_of_code_[variable].push_back(rules.missing_state(variable));
    for (const std::string& category : columns_[variable]->categories)
      state_of_code_[variable].push_back(rules.state_of(variable, category));
  }
  for (const auto& score : std::span(rules.variables()).subspan(rules.columns()))
    scores_.push_back(std::move(term_values(rules.base(), score.column, table).back()));
}

void RowLocator::locate(std::size_t row, LocatedRow& located) const {
  const std::size_t variables = rules_.variables().size();
  located.states.resize(variables);
  located.numbers.resize(variables);
  located.holding = rules_.possible();
  for (std::size_t variable = 0; variable < variables; ++variable) {
    const bool is_score = variable >= rules_.columns();
    const Column* column = is_score ? nullptr : columns_[variable];
    double number = is_score ? scores_[variable - rules_.columns()][row] : std::nan("");
    if (column != nullptr && column->numeric()) number = column->numbers[row];
    located.numbers[variable] = number;
    located.states[variable] = column != nullptr && !column->numeric()
                                   ? state_of_code_[variable][column->codes[row] - Column::missing_code]
                                   : rules_.state_of(variable, number);
    located.holding &= rules_.allowing(variable, located.states[variable]);
  }
  located.decider = rules_.deciding(located.holding);
}

}  // namespace rulegen::reasons
