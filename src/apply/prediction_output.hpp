#pragma once

#include <cstdio>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "output_line.hpp"
#include "rulegen/apply/apply.hpp"
#include "rulegen/reader/stream.hpp"

namespace rulegen {

/// The output of `predict`: the ID columns, then what a model says. Rows go out as they are scored, so that memory
/// stays constant, but a table may be refused at any point. The output of a refused table is therefore either empty, or
/// ends with a line that marks it as incomplete.
class PredictionOutput {
 public:
  /// Appends a row's own cells to its line. It is called from several threads.
  using RowCells = std::function<void(std::size_t row, OutputLine& line)>;

  /// Has `stream` carry the request's `ids`.
  PredictionOutput(TableStream& stream, const PredictRequest& request, const std::vector<std::string>& columns,
                   std::ostream& out);

  /// With `hold_back`, the rows wait in a temporary file, and go out only if a later call comes without it.
  void write(std::size_t rows, const std::vector<std::vector<std::string>>& ids, const RowCells& cells, bool hold_back);
  /// Writes what is still waiting: the header, and any rows that were held back.
  void flush();
  /// Drops the rows that were held back, and marks the output if any rows are out.
  void abandon();

 private:
  void keep_for_later(const std::string& lines);

  bool json_;
  std::vector<std::string> starts_;  ///< As OutputLine takes them.
  std::string header_;               ///< Empty once it is written, and for JSON.
  bool begun_ = false;               ///< Whether any rows are out.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> held_{nullptr, std::fclose};
  std::ostream& out_;
};

}  // namespace rulegen
