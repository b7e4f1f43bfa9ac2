#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/reading/column_settings.hpp"
#include "rulegen/data/reading/missing_cells.hpp"
#include "rulegen/data/reading/table_source.hpp"

namespace rulegen::reading {

/// Makes a training dataset from the cells of any source: it decides which columns hold numbers, which are the labels,
/// answers and weights, and which are left out. It works in two steps, so that `inspect` can show a table whose target
/// is at fault. Both throw InputError.
class DatasetBuilder {
 public:
  /// Reads the cells and settles the kinds and roles; the arguments are those of `make_dataset`. Keeps references to
  /// `source` and `options`.
  DatasetBuilder(TableSource& source, const DataOptions& options, const LabelTest& last_is_label = {},
                 const Layout& trained = {}, const ColumnChooser& choose = {});

  /// All columns, in the source's order.
  const Table& table() const { return table_; }
  std::optional<std::size_t> target() const { return target_; }
  std::optional<std::size_t> answers() const { return answers_; }
  std::optional<std::size_t> weights() const { return weights_; }
  bool holds_dates(std::size_t position) const { return found_[position].dates; }
  Notes notes() const;

  /// Checks that the table can be learnt, and gives its columns away.
  Dataset take_dataset();

 private:
  /// What converting a column showed.
  struct Findings {
    Notes notes;
    bool verbatim = false;
    bool dates = false;
    DataOptions::DateOrder date_order{};
  };

  void find_named_columns();
  std::optional<std::size_t> default_target() const;
  bool is_feature(std::size_t position) const;
  std::vector<RawColumn> read_cells(TableSource& source, std::optional<std::size_t> candidate);
  void check_missing_spellings(std::span<const RawColumn> raw) const;
  void find_amounts(const RawColumn* labels, const RawColumn* answers);
  void convert(std::size_t position, RawColumn raw);
  std::vector<std::int32_t> groups_of(RawColumn raw) const;
  bool is_label(std::size_t candidate, const LabelTest& last_is_label);
  void refuse_label_among_inputs(std::size_t answers) const;
  void take_model_categories(const ColumnChooser& choose, std::vector<RawColumn> raw);
  Column take_classes(std::optional<std::size_t> position, const char* setting);
  std::vector<double> take_label_numbers();
  Layout layout() const;

  const TableHead& head_;
  const DataOptions& options_;
  bool model_exists_;
  MissingCells missing_;
  DataOptions::DateOrder trained_date_order_;
  std::vector<ColumnSettings> settings_;
  std::optional<std::size_t> target_;
  std::optional<std::size_t> answers_;
  std::optional<std::size_t> weights_;
  bool numeric_labels_ = false;
  bool numeric_answers_ = false;
  Table table_;
  std::vector<Findings> found_;
  RawTable raw_;  ///< Without its columns.
  std::vector<std::int32_t> groups_;
};

/// The columns that a test table must have, or may, to go with these training features.
std::vector<WantedColumn> wanted_like(const Table& training);

/// As `make_test_dataset`, from any source.
Dataset build_test_dataset(TableSource& source, const DataOptions& options, const Dataset& training);

/// Every column, with the spelling of its numbers where the settings call them codes.
std::vector<ColumnRequest> request_all(std::span<const ColumnSettings> settings);

/// The kinds of all columns and their `left_out`, judged by a stream's first rows, for a model that takes its inputs
/// by order.
Table preview_columns(const TableHead& head, const RawTable& first_rows, const DataOptions& options,
                      const Layout& trained);

}  // namespace rulegen::reading
