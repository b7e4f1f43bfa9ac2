#include "shape/shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen::reading {
namespace {

constexpr std::size_t sample_rows = 1000;

void refuse_unreadable(const Opening& file, const Records& records) {
  if (!records.fault.empty()) throw InputError("{}: line {}: {}", file.source, records.end.line, records.fault);
  throw InputError("{}: the file is empty", file.source);
}

/// Takes Excel's `sep=;` line, if there is one.
std::optional<char> take_sep_line(std::string_view text, Position& from) {
  const std::string_view line = text.substr(from.offset, text.find_first_of("\r\n") - from.offset);
  if (line.size() != 5 || lower_case(line.substr(0, 4)) != "sep=") return std::nullopt;
  from.offset += line.size();
  return line.back();
}

/// A model with one input may get a file with one column, whose commas and spaces separate nothing.
bool is_one_expected_column(const Opening& file, Position from) {
  if (file.expected.names.size() != 1) return false;
  Records first;
  cut_records(file.lines, from, {Dialect::one_column}, first, 1);
  return first.size() == 1 && folded(first[0][0]) == folded(file.expected.names[0]);
}

char choose_separator(const Opening& file, FileShape& shape) {
  constexpr std::array<char, 5> stated = {',', ';', '\t', Dialect::blanks, '|'};
  const auto announced = shape.dialect.arff ? std::nullopt : take_sep_line(file.lines.text, shape.data);
  if (file.options.separator != DataOptions::Separator::detect)
    return stated.at(static_cast<std::size_t>(file.options.separator) - 1);
  if (announced) return *announced;
  if (is_one_expected_column(file, shape.data)) return Dialect::one_column;
  return detect_separator(file.lines, shape.data, shape.dialect.arff);
}

/// The rows that hold something, and where each starts.
struct SampleRows {
  FirstRows cells;
  std::vector<Position> starts;
  std::size_t last_dropped_line = 0;

  explicit SampleRows(const Records& records) {
    for (std::size_t row = 0; row < records.size(); ++row) {
      if (filled_cells(records[row]) == 0) continue;
      cells.push_back(records[row]);
      starts.push_back(records.rows[row].start);
    }
    starts.push_back(records.end);
  }
  void drop(std::size_t count) {
    if (count > 0) last_dropped_line = starts[count - 1].line;
    cells.erase(cells.begin(), cells.begin() + count);
    starts.erase(starts.begin(), starts.begin() + count);
  }
};

/// The width of the rows without the empty cells that a separator at the end of each makes.
std::size_t used_width(const FirstRows& rows) {
  const std::size_t usual = usual_width(rows);
  std::size_t used = 0;
  for (const Cells row : rows) {
    if (row.size() <= usual) used = std::max(used, without_empty_end(row).size());
  }
  return used;
}

/// R's write.table gives each row a name, and the header no cell above them.
bool has_unnamed_row_names(const FirstRows& rows, std::size_t header_width) {
  if (rows.size() < 2 || used_width(rows) != header_width + 1) return false;
  std::set<std::string_view> seen;
  return std::ranges::all_of(rows, [&](Cells row) {
    const double number = parse_number(row[0]).value_or(0);
    return row.size() > header_width && number == std::floor(number) && seen.insert(row[0]).second;
  });
}

void take_header(SampleRows& rows, FileShape& shape) {
  const Cells header = rows.cells.front();
  rows.drop(1);
  shape.header.assign(header.begin(), header.end());
  if (!header[0].empty() && has_unnamed_row_names(rows.cells, header.size())) {
    shape.header.insert(shape.header.begin(), "");
  } else {
    shape.header.resize(std::max(without_empty_end(header).size(), std::min(header.size(), used_width(rows.cells))));
  }
  shape.columns.resize(shape.header.size());
  if (shape.header[0].empty()) shape.columns[0].declared.type = Declared::row_names;
}

/// Empty cells at the end of every row count as columns only if the training file or `data.names` has that many.
std::size_t width_without_header(const Opening& file, const FirstRows& rows) {
  const std::size_t used = used_width(rows);
  const std::size_t usual = usual_width(rows);
  const Layout& training = file.expected.training;
  const std::size_t known = training.columns.empty() ? file.options.names.size() : training.columns.size();
  if (known >= used && known <= usual) return known;
  return known == usual + 1 && !training.target.empty() ? usual : used;
}

/// Whether a row is like "(kg), [m], -". A bare "kg" above numbers is refused later as a word among them.
bool holds_only_units(Cells row) {
  const auto is_unit = [](std::string_view cell) {
    const bool bracketed =
        (cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']'));
    return cell.empty() || cell == "-" || (bracketed && cell.find_first_of("0123456789") != 1);
  };
  return row.size() > 1 && std::ranges::all_of(row, is_unit);
}

void skip_titles(const Opening& file, SampleRows& rows, FileShape& shape) {
  const std::string_view first = *std::ranges::find_if_not(rows.cells[0], &std::string_view::empty);
  const std::size_t before = rows.cells.size();
  rows.drop(count_comment_rows(file, rows.cells));
  rows.drop(count_title_rows(file, rows.cells));
  if (const std::size_t skipped = before - rows.cells.size(); skipped > 0)
    shape.notes.push_back(
        fmt::format("skipped {} above the table, from {}", count_text(skipped, "line"), cited(first)));
}

void check_below_header(const Opening& file, SampleRows& rows, FileShape& shape) {
  const std::size_t line = rows.starts[0].line;
  if (rows.cells.size() > 1 && holds_only_units(rows.cells[0]) && !holds_only_units(rows.cells[1])) {
    shape.notes.push_back(fmt::format("skipped the units on line {}", line));
    rows.drop(1);
  } else if (is_second_header(file, rows.cells)) {
    throw InputError(
        "{}: line {} looks like a second header or a row of units; leave one row of names, or set "
        "data.header to true if it is data",
        file.source, line);
  }
}

void find_table(const Opening& file, const Records& records, SampleRows& rows, FileShape& shape) {
  skip_titles(file, rows, shape);
  if (has_header(file, rows.cells)) {
    take_header(rows, shape);
    check_below_header(file, rows, shape);
  } else {
    shape.columns.resize(width_without_header(file, rows.cells));
  }
  // The data starts right below the dropped lines, since the sample leaves out empty rows that a stream must keep.
  const auto first =
      std::ranges::find_if(records.rows, [&](auto& row) { return row.start.line > rows.last_dropped_line; });
  shape.data = first == records.rows.end() ? records.end : first->start;
  shape.lines_above = rows.last_dropped_line;
}

}  // namespace

FileShape find_shape(const Opening& file) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  const Position start{file.lines.text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0};
  FileShape shape =
      is_arff(file.lines.text.substr(start.offset)) ? read_arff_header(file, start) : FileShape{{}, start};
  shape.dialect.separator = choose_separator(file, shape);

  Records records;
  cut_records(file.lines, shape.data, shape.dialect, records, sample_rows);
  SampleRows rows(records);
  if (!shape.dialect.arff) {
    // A fault is reported at once: the few rows before it could make a title look like the header.
    if (rows.cells.empty() || !records.fault.empty()) refuse_unreadable(file, records);
    find_table(file, records, rows, shape);
  }
  name_columns(file, rows.cells, shape);
  detect_number_styles(file, rows.cells, shape);
  return shape;
}

}  // namespace rulegen::reading
