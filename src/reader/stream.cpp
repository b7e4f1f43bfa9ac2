#include "rulegen/reader/stream.hpp"

#include <algorithm>

#include "column_filler.hpp"
#include "file_source.hpp"
#include "rulegen/data/make_dataset.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "rulegen/data/reading/column_matcher.hpp"
#include "rulegen/data/reading/dataset_builder.hpp"
#include "rulegen/data/reading/memory_cells.hpp"
#include "rulegen/data/reading/weights.hpp"

namespace rulegen {

using namespace reading;

struct TableStream::State {
  DataOptions options;
  Layout training;
  std::optional<FileSource> file;
  const Table* in_memory = nullptr;  ///< In place of the file; with these two.
  TableHead memory_head;
  std::vector<WantedColumn> wanted;
  const TableHead& head;
  ColumnFinder finder;
  ColumnFinder trained;
  ColumnChooser choose;
  std::optional<ColumnFiller> filler;    ///< It reads ahead, so it is made only by the first `next`.
  std::optional<ColumnMatcher> matcher;  ///< With `choose`, it is made only once the first rows are read.
  std::vector<std::size_t> carried;
  bool weighs = false;
  std::optional<std::size_t> weights;  ///< Their column.
  std::size_t rows_read = 0;

  State(const std::string& path, DataOptions settings, const Expectation& expected)
      : options(std::move(settings)),
        training(expected.training),
        file(std::in_place, path, options, expected),
        head(file->head()),
        finder(head.names),
        trained(training.columns) {}

  State(const Table& rows, DataOptions settings, std::vector<WantedColumn> columns, Layout layout)
      : options(std::move(settings)),
        training(std::move(layout)),
        in_memory(&rows),
        memory_head(head_of(rows)),
        wanted(std::move(columns)),
        head(memory_head),
        finder(head.names),
        trained(training.columns) {}

  std::optional<Chunk> take_memory() {
    const Table& rows = *in_memory;
    if (std::exchange(rows_read, rows.rows) == rows.rows) return std::nullopt;
    Chunk chunk{make_later_table(rows, wanted, training)};
    for (const std::size_t position : carried) {
      std::vector<std::string>& cells = chunk.carried.emplace_back(rows.rows);
      for (std::size_t row = 0; row < rows.rows; ++row) cells[row] = rows.columns[position].text(row);
    }
    if (weights) chunk.weights = to_weights(raw_column_of(rows.columns[*weights], *weights), head, matcher->missing());
    return chunk;
  }

  /// Enough rows for a model to work in batches, and few enough bytes for any machine. The weights' column comes last.
  RawTable read_chunk(Chunk& chunk) {
    constexpr std::size_t chunk_rows = 8192;
    constexpr std::size_t chunk_bytes = 4 << 20;
    RowReader& reader = file->rows();
    std::vector<ColumnRequest> requests =
        matcher ? matcher->requests() : request_all(column_settings(head, options, training));
    if (weights) requests.push_back({*weights, ColumnRequest::As::numbers});
    RawTable raw = empty_table(reader.shape(), requests);
    ColumnFiller& rows = filler ? *filler : filler.emplace(reader);
    const std::size_t bytes_before = reader.bytes_read();
    chunk.carried.resize(carried.size());
    while (!rows.finished() &&
           (raw.rows == 0 || (raw.rows < chunk_rows && reader.bytes_read() - bytes_before < chunk_bytes))) {
      const Records& records = rows.upcoming();
      for (std::size_t i = 0; i < carried.size(); ++i) {
        for (std::size_t row = 0; row < records.size(); ++row) chunk.carried[i].emplace_back(records[row][carried[i]]);
      }
      rows.fill(raw);
    }
    return raw;
  }

  /// Lets the model choose among all columns, and leaves only the chosen ones in `raw`, before any weights.
  ColumnMatcher& match_chosen(RawTable& raw) {
    ColumnMatcher& chosen =
        matcher.emplace(head, choose(preview_columns(head, raw, options, training)), options, training);
    const std::vector<RawColumn> all = std::exchange(raw.columns, {});
    for (const ColumnRequest& request : chosen.requests()) raw.columns.push_back(all[request.position]);
    if (weights) raw.columns.push_back(all.back());
    return chosen;
  }
};

TableStream::TableStream(const std::string& path, const DataOptions& options, std::vector<WantedColumn> wanted,
                         const Layout& training)
    : state_(std::make_unique<State>(path, options, expectation_of(wanted, training))) {
  state_->matcher.emplace(state_->head, std::move(wanted), options, training);
}

TableStream::TableStream(const std::string& path, const DataOptions& options, const Layout& training,
                         ColumnChooser choose)
    : state_(std::make_unique<State>(path, options, spelt_as(training))) {
  state_->choose = std::move(choose);
}

TableStream::TableStream(const Table& rows, const DataOptions& options, std::vector<WantedColumn> wanted,
                         const Layout& training)
    : state_(std::make_unique<State>(rows, options, wanted, training)) {
  state_->matcher.emplace(state_->head, std::move(wanted), options, training);
}

TableStream::TableStream(TableStream&&) noexcept = default;
TableStream& TableStream::operator=(TableStream&&) noexcept = default;
TableStream::~TableStream() = default;

const std::vector<std::string>& TableStream::names() const { return state_->head.names; }

std::optional<std::size_t> TableStream::find(std::string_view column) const {
  return state_->finder.by_trained_name(std::string(column), state_->trained);
}

void TableStream::carry(std::size_t position) { state_->carried.push_back(position); }

void TableStream::keep_empty_rows() {
  if (state_->file) state_->file->rows().keep_empty_rows();
}

void TableStream::read_weights() {
  state_->weighs = true;
  state_->weights = find_weights(state_->head, state_->options, state_->training);
}

bool TableStream::spells_missing(std::string_view cell) const {
  const State& state = *state_;
  if (!state.matcher) return state_->file->rows().missing().among_words(cell);
  const MissingCells& missing = state.matcher->missing();
  const auto label =
      state.options.target.empty() ? find(state.training.target) : state.finder.by_name_or_number(state.options.target);
  if (label) return missing.in(*label).among_words(cell);
  return state.file ? state_->file->rows().missing().among_words(cell) : cell.empty();
}

std::optional<Chunk> TableStream::next() {
  State& state = *state_;
  if (state.in_memory != nullptr) return state.take_memory();
  Chunk chunk;
  RawTable raw = state.read_chunk(chunk);
  if (raw.rows == 0) return std::nullopt;
  ColumnMatcher& matcher = state.matcher ? *state.matcher : state.match_chosen(raw);
  chunk.table = matcher.convert(raw.columns, raw.rows);
  if (state.weights) {
    chunk.weights = to_weights(std::move(raw.columns.back()), state.head, matcher.missing(), state.rows_read);
  } else if (state.weighs) {
    chunk.weights = std::move(raw.weights);
  }
  state.rows_read += raw.rows;
  return chunk;
}

std::vector<std::string> TableStream::notes() const {
  Notes notes = state_->file ? state_->file->rows().notes() : Notes();
  if (state_->matcher) state_->matcher->append_notes(notes);
  return notes;
}

}  // namespace rulegen
