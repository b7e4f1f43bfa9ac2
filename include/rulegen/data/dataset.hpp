#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/options.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen {

/// Columns of 0 and 1 that together spell one category: no row has more than one of them set.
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
  std::vector<std::string> numeric;   ///< The columns that hold numbers.
  std::vector<std::string> left_out;  ///< Identifiers and the like, which a later file may lack.
  std::vector<std::string> classes;   ///< All that training saw.
  std::string decimal;                ///< "." or ",", if the file showed its mark or `data.decimal` gave it.
  std::vector<std::string> dates;     ///< The numeric columns that the file spells as dates: days since 1970-01-01.
  std::vector<std::string> yes_no;    ///< The numeric columns that hold only 0 and 1, and are in no one-hot group.
  std::vector<OneHotGroup> one_hot;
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

}  // namespace rulegen
