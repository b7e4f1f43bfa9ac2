#include "prediction_csv.hpp"

#include <algorithm>
#include <ostream>
#include <utility>

#include "rulegen/core/parallel.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/csv.hpp"

namespace rulegen {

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

void PredictionCsv::write(const Chunk& chunk, const RowCells& cells) {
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
  finish();
  for (const std::string& lines : slices) out_ << lines;
}

void PredictionCsv::finish() { out_ << std::exchange(header_, {}); }

}  // namespace rulegen
