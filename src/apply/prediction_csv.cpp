#include "prediction_csv.hpp"

#include <algorithm>
#include <cerrno>
#include <ostream>
#include <system_error>
#include <utility>

#include "rulegen/core/parallel.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/csv.hpp"

namespace rulegen {
namespace {

void check_temporary_file(bool done) {
  if (!done) throw std::system_error(errno, std::generic_category(), "cannot keep rows in a temporary file");
}

}  // namespace

PredictionCsv::PredictionCsv(TableStream& stream, const std::vector<std::string>& ids,
                             const std::vector<std::string>& columns, std::ostream& out)
    : out_(out) {
  stream.keep_empty_rows();  // Or the output would not line up with the input.
  std::vector<std::string> names;
  for (const std::string& id : ids) {
    const std::size_t position = named_column(stream.names(), id, "--id");
    stream.carry(position);
    // As when an earlier prediction is carried along: two columns of one name would be mixed up later.
    const bool taken = std::ranges::count(columns, stream.names()[position]) > 0;
    names.push_back((taken ? "input_" : "") + stream.names()[position]);
  }
  names.insert(names.end(), columns.begin(), columns.end());
  header_ = csv_line(names);
}

void PredictionCsv::write(const Chunk& chunk, const RowCells& cells, bool hold_back) {
  constexpr std::size_t slice_rows = 1024;
  std::vector<std::string> slices((chunk.table.rows + slice_rows - 1) / slice_rows);
  parallel_for(slices.size(), [&](std::size_t slice) {
    std::string lines;
    for (std::size_t row = slice * slice_rows; row < std::min(chunk.table.rows, (slice + 1) * slice_rows); ++row) {
      for (const auto& ids : chunk.carried) lines.append(csv_cell(ids[row])).push_back(',');
      cells(row, lines);
      lines += '\n';
    }
    slices[slice] = std::move(lines);
  });
  if (hold_back) {
    for (const std::string& lines : slices) keep_for_later(lines);
    return;
  }
  flush();
  for (const std::string& lines : slices) out_ << lines;
}

void PredictionCsv::keep_for_later(const std::string& lines) {
  if (!held_) held_.reset(std::tmpfile());
  check_temporary_file(held_ && std::fwrite(lines.data(), 1, lines.size(), held_.get()) == lines.size());
}

void PredictionCsv::flush() {
  out_ << std::exchange(header_, {});
  if (!held_) return;
  check_temporary_file(std::fseek(held_.get(), 0, SEEK_SET) == 0);
  std::vector<char> buffer(1 << 16);
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), held_.get())) {
    out_.write(buffer.data(), static_cast<std::streamsize>(count));
  }
  check_temporary_file(std::ferror(held_.get()) == 0);
  held_.reset();
}

void PredictionCsv::abandon() {
  held_.reset();
  // The quote is never closed, so that a program which loads the file fails even if nobody saw the exit code.
  if (header_.empty()) out_ << "\"INCOMPLETE: rulegen refused this table\n" << std::flush;
}

}  // namespace rulegen
