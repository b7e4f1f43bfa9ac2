#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "rulegen/reader/stream.hpp"

namespace rulegen {

/// The output of `predict`: the ID columns, then what a model says.
class PredictionCsv {
 public:
  /// Appends a row's own cells to its line. It is called from several threads.
  using RowCells = std::function<void(std::size_t row, std::string& line)>;

  /// Has `stream` carry the `ids`.
  PredictionCsv(TableStream& stream, const std::vector<std::string>& ids, const std::vector<std::string>& columns,
                std::ostream& out);

  void write(const Chunk& chunk, const RowCells& cells);
  /// The header waits for the first rows, so that a table that is refused at once leaves no output.
  void finish();

 private:
  std::string header_;
  std::ostream& out_;
};

}  // namespace rulegen
