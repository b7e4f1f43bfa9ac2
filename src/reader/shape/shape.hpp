#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/reading/numbers.hpp"
#include "rulegen/data/reading/spelling.hpp"
#include "rulegen/data/reading/table_source.hpp"
#include "rulegen/data/reading/wording.hpp"
#include "text/records.hpp"

namespace rulegen::reading {

struct ColumnShape {
  Declaration declared;
  NumberStyle style;
  bool has_words = false;  ///< Words are common in the first rows, so the spelling of its numbers may matter.
};

/// What the start of a file says about all of it: how cells are separated, where the rows begin, and what the columns
/// are called. It is settled once, from the first lines, because a pipe cannot be read twice.
struct FileShape {
  Dialect dialect;
  Position data;                    ///< Where the rows begin.
  std::size_t lines_above = 0;      ///< The header and what stands before it.
  std::vector<std::string> header;  ///< As the file has it; empty when there is none.
  std::vector<std::string> names;   ///< One for each column, and all different.
  std::vector<ColumnShape> columns;
  char decimal = NumberStyle::unsettled;  ///< The mark of the file as a whole.
  Notes notes;
};

/// What is known before a file is opened.
struct Expectation {
  std::vector<std::string> names;  ///< Columns that a model needs.
  Layout training;
};

/// The start of a file, and all that guides its reading.
struct Opening {
  const std::string& source;
  Lines lines;
  const DataOptions& options;
  const Expectation& expected;
  const MissingSpellings& missing;
};

/// The first rows of a file.
using FirstRows = std::vector<Cells>;

/// Throws InputError.
FileShape find_shape(const Opening& file);

// The steps of `find_shape`.

bool is_arff(std::string_view text);
/// The names and types, and where the rows begin. Throws InputError.
FileShape read_arff_header(const Opening& file, Position from);

/// The separator that cuts the first rows most evenly into cells that look whole.
char detect_separator(Lines lines, Position from, bool arff);
/// The most frequent number of cells.
std::size_t usual_width(const FirstRows& rows);

/// How many rows stand above the table: a title, export details and the like.
std::size_t count_title_rows(const Opening& file, const FirstRows& rows);
/// How many of the first rows are comments, which start with #.
std::size_t count_comment_rows(const Opening& file, const FirstRows& rows);
/// Whether the first of the rows below a header is unlike the rest, as a header is.
bool is_second_header(const Opening& file, const FirstRows& rows);
/// Whether the first row names the columns. Throws InputError when that cannot be told.
bool has_header(const Opening& file, FirstRows rows);

/// Fills in `names`, from the header, the settings or the training file. Throws InputError.
void name_columns(const Opening& file, const FirstRows& rows, FileShape& shape);

/// Fills in `decimal`, and each column's `style` and `has_words`.
void detect_number_styles(const Opening& file, const FirstRows& rows, FileShape& shape);

}  // namespace rulegen::reading
