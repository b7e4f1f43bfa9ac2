#include "rulegen/reasons/explainer.hpp"

#include <algorithm>
#include <atomic>
#include <deque>

#include "change_search.hpp"
#include "reason_finder.hpp"
#include "row_locator.hpp"
#include "rulegen/core/parallel.hpp"
#include "score_change_search.hpp"

namespace rulegen {
namespace reasons {

/// What one thread needs.
class RowExplainer {
 public:
  RowExplainer(const RuleStates& rules, const Choices& choices)
      : rules_(rules), choices_(choices), reasons_(rules), changes_(rules, choices), score_changes_(rules, choices) {}

  /// Returns the reason, and appends the change to `cells`.
  std::shared_ptr<const Reason> explain(const RowLocator& locator, std::size_t row, std::vector<NewCell>& cells) {
    locator.locate(row, row_);
    for (const Move& move : change()) {
      if (move.choice->cells.empty()) cells.push_back({choices_.features()[move.feature].variables[0], move.number});
      for (const NewCell& cell : move.choice->cells) {
        if (move.choice->cells.size() == 1 || alters_dummy(cell, locator.column(cell.column), row))
          cells.push_back(cell);
      }
    }
    return reasons_.find(row_);
  }

 private:
  const std::vector<Move>& change() {
    if (rules_.base().scores.empty()) return changes_.find(row_);
    const bool tests_scores = rules_.columns() < rules_.variables().size();
    return score_changes_.find(row_, tests_scores ? no_moves_ : changes_.find(row_));
  }

  /// A dummy that no rule reads may be absent from the table, and is then named only to be set.
  bool alters_dummy(const NewCell& cell, const Column* column, std::size_t row) const {
    const std::optional<bool> next = truth_of(cell);
    if (!next) return true;
    if (column != nullptr) {
      if (const std::optional<bool> now = truth_of(*column, row)) return *now != *next;
    }
    return *next || cell.column < rules_.columns();
  }

  const RuleStates& rules_;
  const Choices& choices_;
  ReasonFinder reasons_;
  ChangeSearch changes_;
  ScoreChangeSearch score_changes_;
  LocatedRow row_;
  std::vector<Move> no_moves_;
};

}  // namespace reasons

struct Explainer::State {
  State(const RuleFile& file, std::span<const std::string> fixed)
      : rules(file.members.front().base), choices(rules, file, fixed) {}

  reasons::RuleStates rules;
  reasons::Choices choices;
  std::deque<reasons::RowExplainer> workers;
};

Explainer::Explainer(const RuleFile& file, std::span<const std::string> fixed)
    : state_(std::make_unique<State>(file, fixed)) {}

Explainer::~Explainer() = default;

const std::vector<WantedColumn>& Explainer::columns() const { return state_->choices.columns(); }

Explanations Explainer::explain(const Table& table) {
  constexpr std::size_t slice_rows = 256;
  const reasons::RowLocator locator(state_->rules, columns(), table);
  std::vector<std::vector<NewCell>> slices((table.rows + slice_rows - 1) / slice_rows);
  const std::size_t workers = std::min<std::size_t>(thread_count(), slices.size());
  while (state_->workers.size() < workers) state_->workers.emplace_back(state_->rules, state_->choices);

  Explanations explanations;
  explanations.because.resize(table.rows);
  explanations.starts.resize(table.rows + 1);
  std::atomic<std::size_t> next_slice = 0;
  parallel_for(workers, [&](std::size_t worker) {
    for (std::size_t slice = next_slice++; slice < slices.size(); slice = next_slice++) {
      std::vector<NewCell> cells;
      for (std::size_t row = slice * slice_rows; row < std::min(table.rows, (slice + 1) * slice_rows); ++row) {
        explanations.because[row] = state_->workers[worker].explain(locator, row, cells);
        explanations.starts[row + 1] = cells.size();
      }
      slices[slice] = std::move(cells);
    }
  });
  for (std::size_t slice = 0; slice < slices.size(); ++slice) {
    for (std::size_t row = slice * slice_rows; row < std::min(table.rows, (slice + 1) * slice_rows); ++row)
      explanations.starts[row + 1] += explanations.new_cells.size();
    explanations.new_cells.insert(explanations.new_cells.end(), slices[slice].begin(), slices[slice].end());
  }
  return explanations;
}

Table Explainer::changed(Table table, const Explanations& explanations) const {
  std::vector<std::vector<CellWriter>> writers(columns().size());
  for (Column& column : table.columns) {
    const auto own = std::ranges::find(columns(), column.name, &WantedColumn::name);
    if (own != columns().end()) writers[own - columns().begin()].emplace_back(column);
  }
  for (std::size_t row = 0; row < table.rows; ++row) {
    for (const NewCell& cell : explanations.to_change(row)) {
      for (CellWriter& writer : writers[cell.column]) writer.write(row, cell);
    }
  }
  return table;
}

}  // namespace rulegen
