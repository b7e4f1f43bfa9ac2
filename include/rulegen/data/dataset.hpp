#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/options.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen {

/// Dummy columns that together spell one category: no row has more than one of them set. Each is either numeric, with 0
/// and 1, or categorical, with spellings of false and true that `truth_value` reads.
struct OneHotGroup {
  std::string name;                  ///< "region"
  std::vector<std::string> columns;  ///< "region_north", "region_south"
  std::vector<std::string> values;   ///< For each column: "north", "south"
  bool complete = false;             ///< Whether every row has one set. If not, a level was dropped.

  bool operator==(const OneHotGroup&) const = default;
};

/// How a training file was read. Store it with a model, so that later files are read alike: one without a header goes
/// by position, with or without its label column.
struct Layout {
  std::vector<std::string> columns;   ///< All of them, in the file's order.
  std::string target;                 ///< The label column; empty when there is none.
  std::vector<std::string> missing;   ///< The further spellings of a missing cell.
  std::vector<std::string> verbatim;  ///< The columns whose cells count exactly as spelt.
  std::vector<std::string> numeric;   ///< The columns that hold numbers; the target too, if it holds amounts.
  std::vector<std::string> left_out;  ///< Identifiers and the like, which a later file may lack.
  std::vector<std::string> classes;   ///< All that training saw.
  std::string decimal;                ///< "." or ",", if the file showed its mark or `data.decimal` gave it.
  std::vector<std::string> dates;     ///< The numeric columns that the file spells as dates: days since 1970-01-01.
  std::vector<std::string> yes_no;    ///< The numeric columns that hold only 0 and 1, and are in no one-hot group.
  std::vector<OneHotGroup> one_hot;
  std::string weights;  ///< The column of row weights; empty when there is none.
  /// For some columns, the further spellings of a missing cell that hold there alone.
  std::map<std::string, std::vector<std::string>> missing_in;
  std::string encoding;    ///< Of the file, unless that is UTF-8. A later file that is not UTF-8 is read in it.
  std::string date_order;  ///< "dmy", "mdy" or "ymd", if dates such as 31/01/24 showed it or the settings gave it.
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

/// Says whether the last of these columns is a label, and not one of a model's inputs. The columns hold all rows, and
/// `left_out` is filled in.
using LabelTest = std::function<bool(const Table& columns)>;

/// A table with the role of each column settled: inputs, labels, a model's answers, weights and groups. Every later
/// stage works on this, and so need not know whether the rows came from a file or from memory.
struct Dataset {
  /// Every column but the labels, answers and weights, in the file's order. Identifiers, free text and the like
  /// stay, with `left_out` saying why. The categories of the others are sorted.
  Table features;
  /// The classes of `labels` and `answers` together, as the file spells them: sorted by value when all are numbers,
  /// otherwise by their bytes.
  std::vector<std::string> classes;
  std::vector<ClassId> labels;   ///< One for each row; empty when the table has no column of class labels.
  std::vector<ClassId> answers;  ///< From `data.answers`, when that holds classes; otherwise empty.
  /// Rows with the same number, from 0, must stay on one side of every split. They share a value of `data.group` or of
  /// an identifier, or are copies. Empty when each row stands alone. After `select`, some numbers are unused.
  std::vector<std::int32_t> groups;
  Layout layout;
  std::vector<std::string> notes;          ///< What the user should be told about the reading, a line each.
  std::uint32_t checksum = 0;              ///< Of the names and values read, however the file spells or packs them.
  std::size_t unclassed_rows = 0;          ///< The file's rows that were left out, as their class is missing or unseen.
  std::string unseen_classes;              ///< Those of a test file that training never saw, as text for a reader.
  std::vector<double> weights;             ///< One for each row, finite and above 0; empty when all rows count alike.
  std::vector<double> scores;              ///< From `data.answers`, when that holds scores; otherwise empty.
  std::vector<std::string> group_columns;  ///< The identifiers behind `groups`.
  std::vector<double> label_numbers;       ///< In place of `labels`, when the label column holds amounts.

  /// The given rows, with the same classes and categories.
  Dataset select(std::span<const RowIndex> rows) const;
};

}  // namespace rulegen
