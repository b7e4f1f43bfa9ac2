#pragma once

#include <optional>
#include <vector>

#include "columns/infer.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen::reading {

/// Reads a training table in steps, so that `inspect` can show a table whose target is at fault. Throws InputError.
class TrainingReader {
 public:
  /// Reads the cells and settles the kinds and roles.
  explicit TrainingReader(const DataOptions& options, const LabelTest& last_is_label = {}, const Layout& trained = {},
                          const ColumnChooser& choose = {});

  const FileShape& shape() const { return reader_.shape(); }
  /// All columns, in the file's order.
  const Table& table() const { return table_; }
  std::optional<std::size_t> target() const { return target_; }
  std::optional<std::size_t> answers() const { return answers_; }
  Notes notes() const;

  /// Checks that the table can be learnt, and gives its columns away.
  Dataset take_dataset();

 private:
  void find_named_columns();
  std::optional<std::size_t> default_target() const;
  std::vector<RawColumn> read_cells(std::optional<std::size_t> candidate);
  void convert(std::size_t position, RawColumn raw);
  std::vector<std::int32_t> groups_of(RawColumn raw) const;
  bool is_label(std::size_t candidate, const LabelTest& last_is_label) const;
  void refuse_label_among_inputs(std::size_t answers) const;
  void take_model_categories(const ColumnChooser& choose, std::vector<RawColumn> raw);
  Column take_classes(std::optional<std::size_t> position, const char* setting);
  Layout layout() const;

  const DataOptions& options_;
  bool model_exists_;
  RowReader reader_;
  std::vector<ColumnWishes> wishes_;
  std::optional<std::size_t> target_;
  std::optional<std::size_t> answers_;
  Table table_;
  std::vector<Notes> column_notes_;
  std::vector<std::int32_t> groups_;
};

}  // namespace rulegen::reading
