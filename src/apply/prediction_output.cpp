#include "prediction_output.hpp"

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

PredictionOutput::PredictionOutput(TableStream& stream, const PredictRequest& request,
                                   const std::vector<std::string>& columns, std::ostream& out)
    : json_(request.json), out_(out) {
  stream.keep_empty_rows();  // Or the output would not line up with the input.
  std::vector<std::string> names;
  for (const std::string& id : request.ids) {
    const std::size_t position = named_column(stream.names(), id, "--id");
    stream.carry(position);
    // As when an earlier prediction is carried along: two columns of one name would be mixed up later.
    const bool taken = std::ranges::count(columns, stream.names()[position]) > 0;
    names.push_back((taken ? "input_" : "") + stream.names()[position]);
  }
  names.insert(names.end(), columns.begin(), columns.end());
  if (!json_) header_ = csv_line(names);
  for (const std::string& name : names) {
    const bool first = starts_.empty();
    starts_.push_back(json_ ? (first ? "{" : ", ") + spelt_text(name, true) + ": " : first ? "" : ",");
  }
}

void PredictionOutput::write(std::size_t rows, const std::vector<std::vector<std::string>>& ids, const RowCells& cells,
                             bool hold_back) {
  constexpr std::size_t slice_rows = 1024;
  std::vector<std::string> slices((rows + slice_rows - 1) / slice_rows);
  parallel_for(slices.size(), [&](std::size_t slice) {
    std::string lines;
    for (std::size_t row = slice * slice_rows; row < std::min(rows, (slice + 1) * slice_rows); ++row) {
      const std::size_t before = lines.size();
      OutputLine line(lines, starts_, json_);
      for (const auto& id : ids) line.text(id[row]);
      cells(row, line);
      // Readers skip a blank line, so an undecided row with no other cell is an empty text in quotes.
      lines += json_ ? "}\n" : lines.size() == before ? "\"\"\n" : "\n";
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

void PredictionOutput::keep_for_later(const std::string& lines) {
  if (!held_) held_.reset(std::tmpfile());
  check_temporary_file(held_ && std::fwrite(lines.data(), 1, lines.size(), held_.get()) == lines.size());
}

void PredictionOutput::flush() {
  begun_ = true;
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

void PredictionOutput::abandon() {
  held_.reset();
  // The quote is never closed, so that a program which loads the file fails even if nobody saw the exit code.
  if (begun_) out_ << "\"INCOMPLETE: rulegen refused this table\n" << std::flush;
}

}  // namespace rulegen
