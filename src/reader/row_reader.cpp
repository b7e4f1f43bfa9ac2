#include "row_reader.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

constexpr std::size_t opening_bytes = 256 << 10;

/// Small enough that two batches fit the second-level cache; larger for wide tables, so each column gets several cells.
std::size_t batch_bytes(std::size_t columns) { return std::clamp<std::size_t>(128 * columns, 64 << 10, opening_bytes); }

std::vector<std::string> all_missing_spellings(const DataOptions& options, const Layout& training) {
  std::vector<std::string> spellings = options.missing;
  spellings.insert(spellings.end(), training.missing.begin(), training.missing.end());
  return spellings;
}

bool is_enough_to_tell_shape(Lines lines) {
  constexpr std::ptrdiff_t enough_lines = 100;
  if (lines.last) return true;
  if (is_arff(lines.text)) return lines.text.size() > table_limits::row_bytes / 2;
  return std::max(std::ranges::count(lines.text, '\n'), std::ranges::count(lines.text, '\r')) >= enough_lines;
}

}  // namespace

RowReader::RowReader(const std::string& path, const DataOptions& options, const Expectation& expected)
    : source_(path, options.encoding, expected.training.encoding),
      missing_(all_missing_spellings(options, expected.training)),
      shape_(find_shape({source(), read_opening(), options, expected, missing_})),
      filter_(source(), shape_) {
  pending_.erase(pending_.begin(), pending_.begin() + shape_.data.offset);
  line_ = shape_.data.line;
}

Lines RowReader::read_opening() {
  Lines lines = read_more(opening_bytes);
  while (!is_enough_to_tell_shape(lines) && pending_.size() < table_limits::row_bytes) lines = read_more(opening_bytes);
  if (lines.text.empty() && !lines.last)
    throw InputError("{}: line 1 is longer than the limit of {} bytes", source(), table_limits::row_bytes);
  return lines;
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
  filter_.apply(records, finished_);
  if (!records.fault.empty()) throw InputError("{}: line {}: {}", source(), records.end.line, records.fault);

  batch.text.swap(pending_);
  pending_.assign(batch.text.begin() + records.end.offset, batch.text.end());
  line_ = records.end.line;
  if (records.end.offset == 0 && pending_.size() > table_limits::row_bytes)
    throw InputError("{}: line {}: a quote is never closed, or the row is longer than the limit of {} bytes", source(),
                     line_, table_limits::row_bytes);
  return true;
}

}  // namespace rulegen::reading
