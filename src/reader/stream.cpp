#include "rulegen/reader/stream.hpp"

#include "columns/infer.hpp"
#include "columns/matcher.hpp"
#include "columns/screen.hpp"

namespace rulegen {

using namespace reading;

struct TableStream::State {
  DataOptions options;
  RowReader reader;
  ColumnFinder finder;
  ColumnFinder trained;
  ColumnChooser choose;
  std::optional<ColumnFiller> started;   ///< It reads ahead, so it waits for the first `next`.
  std::optional<ColumnMatcher> matcher;  ///< With no wanted list, it waits for the first rows.
  std::vector<std::size_t> carried;

  State(const std::string& path, const DataOptions& settings, const Expectation& expected)
      : options(settings),
        reader(path, settings, expected),
        finder(reader.shape().names),
        trained(expected.training.columns) {}

  /// Enough rows for a model to work in batches, and few enough bytes for any machine.
  std::size_t fill(std::span<RawColumn> raw, Chunk& chunk) {
    constexpr std::size_t chunk_rows = 8192;
    constexpr std::size_t chunk_bytes = 4 << 20;
    ColumnFiller& filler = started ? *started : started.emplace(reader);
    const std::size_t bytes_before = reader.bytes_read();
    std::size_t rows = 0;
    chunk.carried.resize(carried.size());
    while (!filler.finished() &&
           (rows == 0 || (rows < chunk_rows && reader.bytes_read() - bytes_before < chunk_bytes))) {
      const Records& records = filler.upcoming();
      for (std::size_t i = 0; i < carried.size(); ++i) {
        for (std::size_t row = 0; row < records.size(); ++row) chunk.carried[i].emplace_back(records[row][carried[i]]);
      }
      rows += filler.fill(raw);
    }
    return rows;
  }

  std::vector<RawColumn> all_raw_columns() const {
    const std::vector<ColumnWishes> wishes = column_wishes(reader.shape(), options);
    std::vector<RawColumn> raw;
    for (std::size_t i = 0; i < wishes.size(); ++i)
      raw.push_back(raw_column(reader.shape(), i, wishes[i].holds_codes() || reader.shape().columns[i].wordy));
    return raw;
  }

  /// Leaves the chosen ones in `raw`.
  ColumnMatcher& match_chosen(std::vector<RawColumn>& raw, std::size_t rows) {
    const std::vector<ColumnWishes> wishes = column_wishes(reader.shape(), options);
    Table first{reader.source(), {}, rows};
    for (std::size_t i = 0; i < raw.size(); ++i) {
      ColumnReading reading{reader.source(), reader.shape().names[i], reader.missing(), wishes[i].verbatim};
      std::string& reason = first.columns.emplace_back(infer_column(raw[i], wishes[i], reading)).left_out;
      // The first rows may be alike by chance.
      if (reason == left_out::constant || reason == left_out::no_values) reason.clear();
    }
    ColumnMatcher& chosen = matcher.emplace(reader, choose(first), options, Layout());
    const std::vector<RawColumn> all = std::exchange(raw, chosen.raw_columns());
    for (RawColumn& column : raw) column = all[column.position];
    return chosen;
  }
};

TableStream::TableStream(const std::string& path, const DataOptions& options, std::vector<WantedColumn> wanted,
                         const Layout& training)
    : state_(std::make_unique<State>(path, options, expectation_of(wanted, training))) {
  state_->matcher.emplace(state_->reader, std::move(wanted), options, training);
}

TableStream::TableStream(const std::string& path, const DataOptions& options, const Layout& training,
                         ColumnChooser choose)
    : state_(std::make_unique<State>(path, options, spelt_as(training))) {
  state_->choose = std::move(choose);
}

TableStream::TableStream(TableStream&&) noexcept = default;
TableStream& TableStream::operator=(TableStream&&) noexcept = default;
TableStream::~TableStream() = default;

const std::vector<std::string>& TableStream::names() const { return state_->reader.shape().names; }

std::optional<std::size_t> TableStream::find(std::string_view column) const {
  return state_->finder.by_trained_name(std::string(column), state_->trained);
}

void TableStream::carry(std::size_t position) { state_->carried.push_back(position); }

void TableStream::keep_empty_rows() { state_->reader.keep_empty_rows(); }

bool TableStream::spells_missing(std::string_view cell) const { return state_->reader.missing().among_words(cell); }

std::optional<Chunk> TableStream::next() {
  State& state = *state_;
  std::vector<RawColumn> raw = state.matcher ? state.matcher->raw_columns() : state.all_raw_columns();
  Chunk chunk;
  const std::size_t rows = state.fill(raw, chunk);
  if (rows == 0) return std::nullopt;
  ColumnMatcher& matcher = state.matcher ? *state.matcher : state.match_chosen(raw, rows);
  chunk.table = matcher.convert(raw, rows);
  return chunk;
}

std::vector<std::string> TableStream::notes() const {
  return state_->matcher ? state_->matcher->notes() : state_->reader.notes();
}

}  // namespace rulegen
