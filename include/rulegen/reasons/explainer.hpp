#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "rulegen/reasons/new_cells.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// Premises that hold on a row and force its prediction whatever the other cells are, with none to spare. Where the
/// prediction is a number, they force the conclusion that gives it.
using Reason = std::vector<Premise>;

/// Why each row of a table gets its prediction, and what would give it another.
struct Explanations {
  /// For each row. Rows with the same reason mostly share it, so its wording can be kept by its address.
  std::vector<std::shared_ptr<const Reason>> because;
  std::vector<NewCell> new_cells;      ///< Those of all rows, row after row.
  std::vector<std::size_t> starts{0};  ///< Where each row's new cells start, and then their end.

  /// The smallest change that alters the prediction: the fewest columns, then the least distance. Empty if none does.
  std::span<const NewCell> to_change(std::size_t row) const {
    return std::span(new_cells).subspan(starts[row], starts[row + 1] - starts[row]);
  }
};

/// Explains single predictions of a rule base. The deciding rule's premises are no reason, since the rules above it had
/// to fail too; this finds premises that are true by themselves. It remembers a bounded number of reasons from table to
/// table, which saves time and never shows: a row's explanation depends on that row alone.
class Explainer {
 public:
  /// For the first member of `file`, which must outlive it. No change touches the `fixed` columns or one-hot groups.
  /// Throws InputError for a name in `fixed` that the file does not know, if it lists the training table's columns.
  explicit Explainer(const RuleFile& file, std::span<const std::string> fixed = {});
  ~Explainer();

  /// Those that the rules read and then, as optional, the other dummies of their one-hot groups.
  const std::vector<WantedColumn>& columns() const;

  /// Works on all threads; one call at a time. Throws InputError as `deciding_rules` does.
  Explanations explain(const Table& table);

  /// `table` with each row's change made. It may be a model's view of the same rows, with other columns and kinds.
  Table changed(Table table, const Explanations& explanations) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rulegen
