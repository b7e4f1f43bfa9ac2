#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/network/import_options.hpp"

namespace rulegen {

/// A column that a network takes.
struct NetworkColumn {
  std::string name;  ///< Empty when the file gives only a count. After `bind`, the table's spelling.
  /// Categorical for a text, and for a number that the graph uses only as a code, as an embedding does.
  ColumnKind kind = ColumnKind::numeric;
  bool read = false;                    ///< Whether answers depend on it. Exporters keep dropped columns as inputs.
  std::vector<std::string> categories;  ///< Of a categorical column: the texts that the network tells apart.
  /// Of a numeric column of a tree model, in rising order and the column's own units: each `t` at which some tree parts
  /// `x < t` from `x >= t`. They are exact, so a split at 5.15 in single precision gives 5.1499998569...
  std::vector<double> thresholds;
  /// Whether training may have seen more than `categories`, since the graph only tests for some, as trees do.
  bool has_other_categories = false;
  /// Whether training may have seen a missing cell. Only the file of our own network can rule that out.
  bool blanks = true;
};

/// A classifier or regressor from an ONNX file, preprocessing included: a neural network, trees or a linear model. It
/// answers for any table, which is what lets rulegen query it. A file often lacks the names of its columns and classes,
/// so this also finds those from a table, and keeps them when it is saved. Copies are cheap. Any member may throw
/// InputError.
///
///     Network network = Network::load("model.onnx");
///     say("{}", network.bind(table));
///     const Answers answers = network.answer(table);
///     network.settle_classes(options.classes, answers.classes, labels, label_names, answers.probabilities);
class Network {
 public:
  /// Reads the file, and any weights that it keeps beside it. `output` and `pick` are those of ImportOptions, and
  /// overrule what `bytes` stored. A classifier stays one under `number`, unless a lone score is all that it gives.
  static Network load(const std::filesystem::path& path, NetworkOutput output = NetworkOutput::automatic,
                      const std::string& pick = "");
  /// `source` names the bytes in messages.
  static Network from_bytes(std::string_view bytes, const std::string& source,
                            NetworkOutput output = NetworkOutput::automatic, const std::string& pick = "");
  /// One ONNX file with all the weights, and the column and class names as they stand.
  std::string bytes() const;

  /// In the order of the network's inputs.
  const std::vector<NetworkColumn>& columns() const { return columns_; }
  /// Whether the columns have names. If not, only their count and kinds are known.
  bool has_column_names() const;
  /// Whether the last column of `table` is a label, and not one of the network's inputs.
  bool ends_with_label(const Table& table) const;
  /// Names the columns after those of `table`, which has no label column, and returns a sentence that says how they
  /// were matched: by name; or, when no name fits, by order, to all columns or else to those not `left_out`.
  std::string bind(const Table& table);

  /// Has `bytes` keep how the table spelt its cells, so that later tables are read alike.
  void keep_spellings(const Layout& table);
  /// Has `bytes` keep which columns of its training rows have no missing cell.
  void keep_blanks(const Table& training);
  /// Those spellings, with the network's own columns.
  Layout layout() const;

  /// In the order of the network's outputs. Until they are named, "0", "1" and so on. None for a number.
  const std::vector<std::string>& classes() const { return classes_; }
  /// Whether it is known to predict classes. If not, as with one score that could be a logit or a number, its answers
  /// are only good for `settle_classes`, which finds out from the labels or refuses.
  bool predicts_classes() const;
  /// Whether it is known to predict a number, so that `answer` fills `Answers::numbers` alone.
  bool predicts_number() const { return classes_.empty(); }
  /// For a table whose labels are amounts: takes a lone score for a number, and refuses a classifier.
  void settle_number(const std::string& label_column);
  /// Refuses as `settle_classes` would, for a caller that does not name the classes after the labels. `rows` has all
  /// the columns of a file. Its label column, if any, is `target` or else found by `ends_with_label`.
  void confirm_classes(Table rows, const std::string& target = "") const;
  /// False for a number, and for a graph that gives only labels. Its probabilities are then 1 for the label and 0 for
  /// the others.
  bool has_scores() const;
  /// Takes `network.classes` as it is, for use without labels. An empty list changes nothing.
  void name_classes(std::span<const std::string> given);
  /// Names the classes from `given` (`network.classes`), else from the file, else from the labels in sorted order, and
  /// spells each as `label_names` does. Their order stays that of the outputs, so compare them with labels by name.
  /// `answers`, `labels` and `probabilities` are of the same rows; without labels, leave them and their names empty.
  /// Refuses an order that does not fit the labels, and one answer for all rows unless their probabilities vary.
  /// For a number there is nothing to settle.
  void settle_classes(std::span<const std::string> given, std::span<const ClassId> answers,
                      std::span<const ClassId> labels = {}, std::span<const std::string> label_names = {},
                      std::span<const float> probabilities = {});

  /// The answer for each row, which depends on that row alone: not on its place, nor on the number of threads.
  /// Columns are found as by `bind`, and categories as `columns()` spells them. Several threads may call this at once.
  Answers answer(const Table& table) const;

 private:
  struct Model;
  explicit Network(std::shared_ptr<const Model> model);

  std::shared_ptr<const Model> model_;
  std::vector<NetworkColumn> columns_;
  std::vector<std::string> classes_;
  bool classes_named_ = false;
  Layout spellings_;
};

/// The inputs that the answers depend on. They must have names.
std::vector<WantedColumn> wanted_by(const Network& network);

}  // namespace rulegen
