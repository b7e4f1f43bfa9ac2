#include "rulegen/data/make_dataset.hpp"

#include <algorithm>
#include <set>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/data/reading/column_matcher.hpp"
#include "rulegen/data/reading/dataset_builder.hpp"
#include "rulegen/data/reading/memory_cells.hpp"

namespace rulegen {

using namespace reading;

namespace {

/// A caller's table, as a source of cells.
class MemorySource final : public TableSource {
 public:
  MemorySource(Table table, const DataOptions& options) : table_(std::move(table)), head_(head_of(table_)) {
    if (options.decimal != DataOptions::Decimal::detect)
      head_.decimal = options.decimal == DataOptions::Decimal::comma ? ',' : '.';
    check();
  }

  const TableHead& head() const override { return head_; }

  RawTable read(std::span<const ColumnRequest> requests) override {
    std::vector<int> uses(table_.columns.size());
    for (const ColumnRequest& request : requests) ++uses[request.position];
    RawTable raw{std::vector<RawColumn>(requests.size()), table_.rows};
    parallel_for(requests.size(), [&](std::size_t i) {
      const std::size_t position = requests[i].position;
      // Moved where it can be, so that the table is never held twice.
      Column column = uses[position] == 1 ? std::move(table_.columns[position]) : table_.columns[position];
      raw.columns[i] = raw_column_of(std::move(column), position, head_.decimal == ',' ? ',' : '.');
    });
    return raw;
  }

 private:
  void check() const {
    const std::size_t width = table_.columns.size();
    if (table_.rows == 0 || width == 0)
      throw InputError("{}: it has no {}", head_.source, width == 0 ? "columns" : "rows");
    if (table_.rows > table_limits::rows || width > table_limits::columns || table_.rows * width > table_limits::cells)
      throw InputError("{}: more than the limit of {} rows, {} columns or {} cells", head_.source,
                       count_text(table_limits::rows), count_text(table_limits::columns),
                       count_text(table_limits::cells));
    std::set<std::string_view> names;
    for (const Column& column : table_.columns) {
      const auto fault = [&](std::string_view cause) {
        return InputError("{}: column {} {}", head_.source, cited(column.name), cause);
      };
      const auto is_code = [&](std::int32_t code) {
        return code >= Column::missing_code && code < std::ssize(column.categories);
      };
      if (column.name.empty() || !names.insert(column.name).second) throw fault("needs a name of its own");
      if (column.size() != table_.rows)
        throw fault(fmt::format("has {} for {}", count_text(column.size(), "cell"), count_text(table_.rows, "row")));
      if (!std::ranges::all_of(column.codes, is_code)) throw fault("has a code that is none of its categories");
    }
  }

  Table table_;
  TableHead head_;
};

}  // namespace

Dataset make_dataset(Table table, const DataOptions& options, const LabelTest& last_is_label, const Layout& trained,
                     const ColumnChooser& choose) {
  MemorySource source(std::move(table), options);
  return DatasetBuilder(source, options, last_is_label, trained, choose).take_dataset();
}

Dataset make_test_dataset(Table table, const DataOptions& options, const Dataset& training) {
  MemorySource source(std::move(table), options);
  return build_test_dataset(source, options, training);
}

Table make_later_table(Table table, std::vector<WantedColumn> wanted, const Layout& training) {
  const auto options = defaults<DataOptions>();
  MemorySource source(std::move(table), options);
  ColumnMatcher matcher(source.head(), std::move(wanted), options, training);
  RawTable raw = source.read(matcher.requests());
  return matcher.convert(raw.columns, raw.rows);
}

}  // namespace rulegen
