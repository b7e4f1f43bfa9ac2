#include "row_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "rulegen/core/error.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

constexpr std::size_t opening_bytes = 256 << 10;

/// Two batches' text and cells stay in the second-level cache, unless a column's share would be just a few cells.
std::size_t batch_bytes(std::size_t columns) { return std::clamp<std::size_t>(128 * columns, 64 << 10, opening_bytes); }

std::vector<std::string> all_missing_spellings(const DataOptions& options, const Layout& training) {
  std::vector<std::string> spellings = options.missing;
  for (const std::string& spelling : training.missing) {
    if (std::ranges::count(options.missing, spelling) == 0) spellings.push_back(spelling);
  }
  return spellings;
}

bool is_enough_to_tell_shape(Lines lines) {
  constexpr std::ptrdiff_t enough_lines = 100;
  if (lines.last) return true;
  if (is_arff(lines.text)) return lines.text.size() > table_limits::row_bytes / 2;
  return std::max(std::ranges::count(lines.text, '\n'), std::ranges::count(lines.text, '\r')) >= enough_lines;
}

/// The row's first cell that is not empty, if it says "total" or the like; else the row's end.
Cells::iterator total_word(Cells cells) {
  static constexpr std::array<std::string_view, 7> words = {"total", "totals", "grand total", "sum",
                                                            "summe", "gesamt", "totaux"};
  const auto first = std::ranges::find_if_not(cells, &std::string_view::empty);
  // Every row is asked, and folding takes longer than reading it.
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

RowReader::RowReader(const std::string& path, const DataOptions& options, const Expectation& expected)
    : source_(path, options.encoding),
      missing_cells_(all_missing_spellings(options, expected.training)),
      missing_(missing_cells_) {
  Lines lines = read_more(opening_bytes);
  while (!is_enough_to_tell_shape(lines) && pending_.size() < table_limits::row_bytes) lines = read_more(opening_bytes);
  if (lines.text.empty() && !lines.last)
    throw InputError("{}: line 1 is longer than the limit of {} bytes", source(), table_limits::row_bytes);
  shape_ = find_shape({source(), lines, options, expected, missing_});
  pending_.erase(pending_.begin(), pending_.begin() + shape_.data.offset);
  line_ = shape_.data.line;
  last_line_ = shape_.lines_above;
}

Lines RowReader::read_more(std::size_t bytes) {
  // Doubling keeps the work linear when a row spans many reads.
  if (!source_.finished()) source_.append_to(pending_, std::max(bytes, pending_.size()));
  std::string_view text(pending_.data(), pending_.size());
  if (!source_.finished()) {
    if (text.ends_with('\r')) text.remove_suffix(1);  // Its line feed may follow.
    text = text.substr(0, text.find_last_of("\r\n") + 1);
  }
  check_text(text);
  return {text, source_.finished()};
}

void RowReader::check_text(std::string_view text) const {
  const std::size_t bad = first_bad_byte(text);
  if (bad == text.size()) return;
  if (text.starts_with("PK\3\4") || text.starts_with("PAR1") || text.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError("{}: this is a workbook, a zip or a Parquet file, not text; save the table as CSV", source());
  const std::string_view before = text.substr(0, bad);
  const std::size_t line = line_ + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  throw InputError("{}: line {}: byte 0x{:02x} is not UTF-8 text; set data.encoding, such as windows-1252 or utf-16",
                   source(), line, static_cast<unsigned char>(text[bad]));
}

bool RowReader::next(RowBatch& batch) {
  if (finished_) return false;
  const Lines lines = read_more(batch_bytes(shape_.columns.size()));
  Records& records = batch.records;
  cut_records(lines, {0, line_}, shape_.dialect, records);
  finished_ = lines.last;
  if (!finished_ && records.fault.empty()) hold_back_totals(records);
  if (shape_.columns.size() == 1 && !shape_.dialect.arff) count_blank_lines(records);
  keep_data_rows(records);
  if (!records.fault.empty()) throw InputError("{}: line {}: {}", source(), records.end.line, records.fault);
  if (finished_) drop_totals_row(records);

  batch.text.swap(pending_);
  pending_.assign(batch.text.begin() + records.end.offset, batch.text.end());
  line_ = records.end.line;
  if (records.end.offset == 0 && pending_.size() > table_limits::row_bytes)
    throw InputError("{}: line {}: a quote is never closed, or the row is longer than the limit of {} bytes", source(),
                     line_, table_limits::row_bytes);
  return true;
}

void RowReader::count_blank_lines(const Records& records) {
  for (std::size_t row = 0; row < records.size(); ++row) {
    const std::size_t line = records.rows[row].start.line;
    blank_lines_ += line - std::min(line, last_line_ + 1);
    last_line_ = line + std::ranges::count(records[row][0], '\n');
  }
}

void RowReader::keep_data_rows(Records& records) {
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

void RowReader::restore_empty_rows(Records& records, Position place) {
  const std::size_t width = shape_.columns.size();
  records.rows.insert(records.rows.end(), empty_run_, {records.cells.size(), width, place});
  records.cells.resize(records.cells.size() + width);
  empty_rows_ -= empty_run_;
  kept_empty_rows_ += std::exchange(empty_run_, 0);
}

bool RowReader::is_data_row(Cells cells, std::size_t line) {
  const std::size_t width = shape_.columns.size();
  const std::size_t used = without_empty_end(cells).size();
  if (used == 0 && width > 1) {
    ++empty_rows_;
    empty_run_ += keeps_empty_rows_ && cells.size() >= width ? 1 : 0;
    return false;
  }
  if (cells.size() < width || used > width) {
    const std::string hint =
        used > width ? "; a cell that holds the separator needs quotes" : "; it starts with " + cited(cells[0]);
    throw InputError("{}: line {}: {} where the table has {}{}", source(), line, count_text(cells.size(), "cell"),
                     count_text(width, "column"), hint);
  }
  // Files that were joined end to end. A header of numbers may equal a real row.
  const bool repeats_header = width > 1 && !shape_.dialect.arff &&
                              std::ranges::equal(cells.first(width), shape_.header) &&
                              std::ranges::none_of(cells, looks_numeric);
  repeated_headers_ += repeats_header ? 1 : 0;
  return !repeats_header;
}

void RowReader::drop_totals_row(Records& records) {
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

Notes RowReader::notes() const {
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
