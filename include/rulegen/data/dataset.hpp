#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/options.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen {

/// How a training file was read. Store it with a model, so that later files are read alike: one without a header goes
/// by position, with or without its label column.
struct Layout {
  std::vector<std::string> columns;   ///< All of them, in the file's order.
  std::string target;                 ///< The label column; empty when there is none.
  std::vector<std::string> missing;   ///< The further spellings of a missing cell.
  std::vector<std::string> verbatim;  ///< The columns whose cells count exactly as spelt.
  std::vector<std::string> numeric;   ///< The columns that hold numbers.
  std::vector<std::string> left_out;  ///< Identifiers and the like, which a later file may lack.
  std::vector<std::string> classes;   ///< All that training saw.
  std::string decimal;                ///< "." or ",", if the file showed its mark or `data.decimal` gave it.
};

/// A column that a model reads.
struct WantedColumn {
  std::string name;
  ColumnKind kind = ColumnKind::numeric;
  /// The categories that the model names. A cell that differs from one only in case, spacing or 2 against 2.0 comes
  /// out as that category. Every chunk of a stream lists these first, in this order, then the others that it holds.
  std::vector<std::string> categories;
  bool optional = false;  ///< If the file lacks it, it is all missing instead of an error.
  bool verbatim = false;  ///< As if it were in `data.verbatim`.
};

/// Says which of these columns a model reads, under their names, and how.
using ColumnChooser = std::function<std::vector<WantedColumn>(const Table& columns)>;

/// A table with the role of each column settled.
struct Dataset {
  /// Every column but the labels and the answers, in the file's order. Identifiers, free text, the group and the like
  /// stay, with `left_out` saying why. The categories of the others are sorted.
  Table features;
  /// The classes of `labels` and `answers` together, as the file spells them: sorted by value when all are numbers,
  /// otherwise by their bytes.
  std::vector<std::string> classes;
  std::vector<ClassId> labels;       ///< One for each row; empty when the table has no label column.
  std::vector<ClassId> answers;      ///< From `data.answers`; empty without it.
  std::vector<std::int32_t> groups;  ///< From `data.group`, numbered from 0; empty without it.
  Layout layout;
  std::vector<std::string> notes;  ///< What the user should be told about the reading, a line each.
  std::uint32_t checksum = 0;      ///< Of the names and values read, however the file spells or packs them.
  std::size_t unclassed_rows = 0;  ///< The file's rows that were left out, as their class is missing or unseen.
  std::string unseen_classes;      ///< Those of a test file that training never saw, as text for a reader.

  /// The given rows, with the same classes and categories.
  Dataset select(std::span<const RowIndex> rows) const;
};

/// Says whether the last of these columns is a label, and not one of a model's inputs. The columns hold all rows, and
/// `left_out` is filled in.
using LabelTest = std::function<bool(const Table& columns)>;

/// Reads `options.file`. Rows without a label or an answer are left out, with a note. Throws InputError.
///
/// Give `last_is_label` when the model exists already. It is asked only if `data.target` is empty, and the labels may
/// then be of one class. With `data.answers` and no `data.target`, the last other column is the label only if it holds
/// the same classes as the answers.
///
/// Cells are read with the missing spellings and the decimal mark of `trained`. `choose` is shown the features without
/// their cells, and the categorical columns that it wants get the model's categories.
Dataset read_dataset(const DataOptions& options, const LabelTest& last_is_label = {}, const Layout& trained = {},
                     const ColumnChooser& choose = {});

/// Reads `options.test` with the columns and the classes of `training`. Each column has the training categories, then
/// any unseen ones. A left-out column that the file lacks is all missing, and `labels` is empty if it has no label
/// column. Rows of a class that training never saw are left out, with a note. Throws InputError.
Dataset read_test_dataset(const DataOptions& options, const Dataset& training);

}  // namespace rulegen
