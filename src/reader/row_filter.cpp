#include "row_filter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "rulegen/core/error.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

/// The row's first cell that is not empty, if it says "total" or the like; else the row's end.
Cells::iterator total_word(Cells cells) {
  static constexpr std::array<std::string_view, 7> words = {"total", "totals", "grand total", "sum",
                                                            "summe", "gesamt", "totaux"};
  const auto first = std::ranges::find_if_not(cells, &std::string_view::empty);
  // This runs for every row, and folding the case is slow, so the first letter is compared first.
  const auto starts_alike = [&](std::string_view word) { return word[0] == (first->front() | ' '); };
  if (first == cells.end() || std::ranges::none_of(words, starts_alike)) return cells.end();
  const std::string_view word = first->substr(0, first->size() - (first->ends_with(':') ? 1 : 0));
  return std::ranges::count(words, folded(word)) > 0 ? first : cells.end();
}

/// Leaves a last row of totals, with the empty rows below it, for the next batch, since the file may end there.
void hold_back_totals(Records& records) {
  if (records.size() == 0 || records.end.offset > table_limits::row_bytes / 2) return;
  std::size_t last = records.size() - 1;
  while (last > 0 && filled_cells(records[last]) == 0) --last;
  if (total_word(records[last]) == records[last].end()) return;
  records.end = records.rows[last].start;
  records.rows.resize(last);
}

}  // namespace

void RowFilter::apply(Records& records, bool last_batch) {
  const bool whole = records.fault.empty();
  if (whole && !last_batch) hold_back_totals(records);
  if (shape_.columns.size() == 1 && !shape_.dialect.arff) count_blank_lines(records);
  keep_data_rows(records);
  if (whole && last_batch) drop_totals_row(records);
}

void RowFilter::count_blank_lines(const Records& records) {
  for (std::size_t row = 0; row < records.size(); ++row) {
    const std::size_t line = records.rows[row].start.line;
    blank_lines_ += line - std::min(line, last_line_ + 1);
    last_line_ = line + std::ranges::count(records[row][0], '\n');
  }
}

void RowFilter::keep_data_rows(Records& records) {
  const std::vector<Record> all = records.rows;
  records.rows.clear();
  for (const Record& row : all) {
    cells_read_ += row.cell_count;
    const Cells cells = Cells(records.cells).subspan(row.first_cell, row.cell_count);
    if (!is_data_row(cells, row.start.line)) continue;
    ++data_rows_;
    if (const auto word = total_word(cells); word != cells.end()) ++total_words_[folded(*word)];
    if (empty_run_ > 0) restore_empty_rows(records, row.start);
    records.rows.push_back(row);
  }
}

void RowFilter::restore_empty_rows(Records& records, Position place) {
  const std::size_t width = shape_.columns.size();
  records.rows.insert(records.rows.end(), empty_run_, {records.cells.size(), width, place});
  records.cells.resize(records.cells.size() + width);
  empty_rows_ -= empty_run_;
  kept_empty_rows_ += std::exchange(empty_run_, 0);
}

bool RowFilter::is_data_row(Cells cells, std::size_t line) {
  const std::size_t width = shape_.columns.size();
  if (shape_.dialect.arff && cells.size() == width + 1 && cells.back().starts_with('{')) return true;  // A weight.
  const std::size_t used = without_empty_end(cells).size();
  if (used == 0 && width > 1 && !shape_.dialect.arff) {
    ++empty_rows_;
    empty_run_ += keeps_empty_rows_ && cells.size() >= width ? 1 : 0;
    return false;
  }
  if (cells.size() < width || used > width) {
    const std::string hint =
        used > width ? "; a cell that holds the separator needs quotes" : "; it starts with " + cited(cells[0]);
    throw InputError("{}: line {}: {} where the table has {}{}", source_, line, count_text(cells.size(), "cell"),
                     count_text(width, "column"), hint);
  }
  // Files that were joined end to end repeat their header. One of numbers is kept, since it may equal a real row.
  const bool repeats_header = width > 1 && !shape_.dialect.arff &&
                              std::ranges::equal(cells.first(width), shape_.header) &&
                              std::ranges::none_of(cells, looks_numeric);
  repeated_headers_ += repeats_header ? 1 : 0;
  return !repeats_header;
}

void RowFilter::drop_totals_row(Records& records) {
  if (records.size() == 0) return;
  const Cells cells = records[records.size() - 1];
  const auto word = total_word(cells);
  if (word == cells.end() || total_words_[folded(*word)] > 1) return;  // In several rows it is a category.
  if (data_rows_ == 1 && filled_cells(cells) == cells.size()) return;
  if (!std::all_of(word + 1, cells.end(), [](auto cell) { return cell.empty() || looks_numeric(cell); })) return;
  totals_line_ = records.rows.back().start.line;
  records.rows.pop_back();
  for (; kept_empty_rows_ > 0 && records.size() > 0 && filled_cells(records[records.size() - 1]) == 0; ++empty_rows_) {
    records.rows.pop_back();
    --kept_empty_rows_;
  }
}

Notes RowFilter::notes() const {
  Notes notes = shape_.notes;
  if (empty_rows_ > 0) notes.push_back(fmt::format("skipped {} of bare separators", count_text(empty_rows_, "row")));
  if (kept_empty_rows_ > 0)
    notes.push_back(fmt::format("read {} of bare separators as missing cells", count_text(kept_empty_rows_, "row")));
  if (blank_lines_ > 0)
    notes.push_back(fmt::format(R"(skipped {}; in a table of one column, write a missing cell as NA or "")",
                                count_text(blank_lines_, "blank line")));
  if (repeated_headers_ > 0) notes.push_back("skipped " + count_text(repeated_headers_, "repeated header"));
  if (totals_line_ > 0) notes.push_back(fmt::format("skipped the totals on line {}", totals_line_));
  return notes;
}

}  // namespace rulegen::reading
