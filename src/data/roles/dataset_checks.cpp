#include "roles/dataset_checks.hpp"

#include <algorithm>
#include <bit>

#include "columns/convert.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen::reading {
namespace {

std::uint64_t mixed_in(std::uint64_t digest, std::uint64_t word) {
  return (std::rotl(digest, 23) ^ word) * 0x9e3779b97f4a7c15;
}

/// Word by word: a CRC of the cells' bytes would take a quarter of the reading time.
std::uint64_t column_digest(const Column& column) {
  std::uint64_t digest = checksum(column.name);
  for (const double number : column.numbers) digest = mixed_in(digest, std::bit_cast<std::uint64_t>(number + 0.0));
  for (const std::int32_t code : column.codes) digest = mixed_in(digest, code + 2);
  for (const std::string& category : column.categories) digest = mixed_in(digest, checksum(category));
  return digest;
}

void check_class_sizes(Dataset& data, bool may_be_one) {
  const bool by_answers = !data.answers.empty();
  const std::vector<std::size_t> counts = count_codes(by_answers ? data.answers : data.labels, data.classes.size());
  std::vector<std::string> present;
  std::vector<std::string> single;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) present.push_back(data.classes[i]);
    if (counts[i] == 1) single.push_back(data.classes[i]);
  }
  if (present.size() == 1 && !may_be_one)
    throw InputError("{}: every row has the class {} in {}, and rules need at least two classes", data.features.source,
                     cited(present[0]), by_answers ? "data.answers" : "column " + cited(data.layout.target));
  if (!single.empty()) data.notes.push_back("only one row has the class " + cited_list(single));
}

/// Returns the number of rows that it left out.
std::size_t keep_rows(Dataset& data, const std::function<bool(RowIndex)>& keeps) {
  const std::size_t rows = data.features.rows;
  std::vector<RowIndex> kept;
  for (RowIndex row = 0; row < rows; ++row) {
    if (keeps(row)) kept.push_back(row);
  }
  if (kept.size() == rows) return 0;
  // Column by column, so that the table is never held twice.
  std::vector<Column> columns = std::exchange(data.features.columns, {});
  parallel_for(columns.size(), [&](std::size_t i) { columns[i] = columns[i].select(kept); });
  data = data.select(kept);
  data.features.columns = std::move(columns);
  return rows - kept.size();
}

}  // namespace

void drop_weightless_rows(Dataset& data) {
  if (data.weights.empty()) return;
  const std::size_t dropped = keep_rows(data, [&](RowIndex row) { return data.weights[row] > 0; });
  if (data.features.rows == 0) throw InputError("{}: every row has the weight 0", data.features.source);
  if (dropped > 0) data.notes.push_back(fmt::format("left out {} of weight 0", count_text(dropped, "row")));
}

std::size_t drop_unclassed_rows(Dataset& data) {
  return keep_rows(data, [&](RowIndex row) {
    const auto has = [&](const std::vector<ClassId>& classes) { return classes.empty() || classes[row] >= 0; };
    const auto has_number = [&](const std::vector<double>& numbers) {
      return numbers.empty() || !std::isnan(numbers[row]);
    };
    return has(data.labels) && has(data.answers) && has_number(data.scores) && has_number(data.label_numbers);
  });
}

std::uint32_t content_checksum(const Dataset& data) {
  const std::vector<Column>& columns = data.features.columns;
  std::vector<std::uint64_t> digests(columns.size());
  parallel_for(columns.size(), [&](std::size_t i) { digests[i] = column_digest(columns[i]); });
  for (const auto* codes : {&data.labels, &data.answers})
    digests.push_back(column_digest({data.layout.target, ColumnKind::categorical, {}, *codes, data.classes}));
  if (!data.weights.empty()) digests.push_back(column_digest({"weights", ColumnKind::numeric, data.weights}));
  if (!data.scores.empty()) digests.push_back(column_digest({"scores", ColumnKind::numeric, data.scores}));
  if (!data.label_numbers.empty())
    digests.push_back(column_digest({"labels", ColumnKind::numeric, data.label_numbers}));
  std::uint64_t digest = data.features.rows;
  for (const std::uint64_t part : digests) digest = scramble(digest ^ part);
  return static_cast<std::uint32_t>(digest);
}

void check_learnable(Dataset& data, const DataOptions& options, bool model_exists) {
  constexpr std::size_t fewest_to_split = 10;
  const Table& table = data.features;
  if (table.columns.empty())
    throw InputError("{}: there is no column besides the classes; if the table has more, set data.separator",
                     table.source);
  if (table.rows < 2) throw InputError("{}: too few rows: {}", table.source, table.rows);
  if (table.rows < fewest_to_split && options.test.empty() && options.test_fraction > 0)
    throw InputError(
        "{}: {} rows are too few to hold some out for a test; give at least {}, or set "
        "data.test_fraction to 0",
        table.source, table.rows, fewest_to_split);
  const std::vector<double>& numbers = data.label_numbers;
  if (!model_exists && !numbers.empty() && std::ranges::count(numbers, numbers[0]) == std::ssize(numbers))
    throw InputError("{}: every row has the same number in column {}, so there is nothing to learn", table.source,
                     cited(data.layout.target));
  if (!model_exists && data.labels.empty() && numbers.empty())
    throw InputError("{}: no column is left for the labels", table.source);
  check_class_sizes(data, model_exists && data.answers.empty());
  if (std::ranges::none_of(table.columns, [](const Column& column) { return column.left_out.empty(); }))
    throw InputError("{}: every column is left out, such as {} ({}); data.keep overrides this", table.source,
                     cited(table.columns[0].name), table.columns[0].left_out);
}

}  // namespace rulegen::reading
