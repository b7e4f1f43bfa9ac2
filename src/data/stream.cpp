#include "rulegen/data/stream.hpp"

#include "columns/infer.hpp"
#include "columns/matcher.hpp"
#include "columns/screen.hpp"

namespace rulegen {

using namespace reading;

struct TableStream::State {
  DataOptions options;
  RowReader reader;
  ColumnFinder finder;
  ColumnFiller filler;
  std::optional<ColumnMatcher> matcher;  ///< With no wanted list, it waits for the first rows.
  std::vector<std::string> left_out;     ///< Only with no wanted list.
  std::vector<std::size_t> carried;

  State(const std::string& path, const DataOptions& settings, const Expectation& expected)
      : options(settings), reader(path, settings, expected), finder(reader.shape().names), filler(reader) {}

  /// Enough rows for a model to work in batches, and few enough bytes for any machine.
  std::size_t fill(std::span<RawColumn> raw, Chunk& chunk) {
    constexpr std::size_t chunk_rows = 8192;
    constexpr std::size_t chunk_bytes = 4 << 20;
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

  ColumnMatcher& want_all(const std::vector<RawColumn>& raw) {
    const std::vector<ColumnWishes> wishes = column_wishes(reader.shape(), options);
    std::vector<WantedColumn> wanted;
    Layout layout;
    for (std::size_t i = 0; i < raw.size(); ++i) {
      ColumnReading reading{reader.source(), reader.shape().names[i], reader.missing(), wishes[i].verbatim};
      const Column column = infer_column(raw[i], wishes[i], reading);
      // The first rows may be alike by chance.
      const bool used = column.left_out == left_out::constant || column.left_out == left_out::no_values;
      left_out.push_back(used ? "" : column.left_out);
      wanted.push_back({column.name, column.kind, {}, !left_out.back().empty()});
      if (reading.verbatim) layout.verbatim.push_back(column.name);
    }
    return matcher.emplace(reader, std::move(wanted), options, layout);
  }
};

TableStream::TableStream(const std::string& path, const DataOptions& options, std::vector<WantedColumn> wanted,
                         const Layout& training)
    : state_(std::make_unique<State>(path, options, expectation_of(wanted, training))) {
  state_->matcher.emplace(state_->reader, std::move(wanted), options, training);
}

TableStream::TableStream(const std::string& path, const DataOptions& options)
    : state_(std::make_unique<State>(path, options, Expectation())) {}

TableStream::TableStream(TableStream&&) noexcept = default;
TableStream& TableStream::operator=(TableStream&&) noexcept = default;
TableStream::~TableStream() = default;

const std::vector<std::string>& TableStream::names() const { return state_->reader.shape().names; }

std::optional<std::size_t> TableStream::find(std::string_view column) const {
  return state_->finder.by_name_or_number(std::string(column));
}

void TableStream::carry(std::size_t position) { state_->carried.push_back(position); }

bool TableStream::spells_missing(std::string_view cell) const { return state_->reader.missing().among_words(cell); }

std::optional<Chunk> TableStream::next() {
  State& state = *state_;
  std::vector<RawColumn> raw = state.matcher ? state.matcher->raw_columns() : state.all_raw_columns();
  Chunk chunk;
  const std::size_t rows = state.fill(raw, chunk);
  if (rows == 0) return std::nullopt;
  chunk.table = (state.matcher ? *state.matcher : state.want_all(raw)).convert(raw, rows);
  for (std::size_t i = 0; i < state.left_out.size(); ++i) chunk.table.columns[i].left_out = state.left_out[i];
  return chunk;
}

std::vector<std::string> TableStream::notes() const {
  return state_->matcher ? state_->matcher->notes() : state_->reader.notes();
}

}  // namespace rulegen
