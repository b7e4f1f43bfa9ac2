// Reads the input as a training table, and the part after a form feed (else all of it) as a test file and as a stream.
// Its length picks the settings, so that any real table is a good seed.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/data/hold_out.hpp"
#include "rulegen/data/make_dataset.hpp"
#include "rulegen/data/split.hpp"
#include "rulegen/reader/inspect.hpp"
#include "rulegen/reader/read.hpp"
#include "rulegen/reader/stream.hpp"

namespace {

using namespace rulegen;

void require(bool holds) {
  if (!holds) std::abort();
}

std::string path_with(int descriptor, std::string_view bytes) {
  require(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return "/proc/self/fd/" + std::to_string(descriptor);
}

DataOptions settings_for(std::size_t choice) {
  static const auto usual = defaults<DataOptions>();
  DataOptions options = usual;
  options.test_fraction = 0;
  if (choice % 2 == 1) options.target = "1";
  if (choice % 5 == 1) options.answers = "2";
  if (choice % 5 == 2) options.group = "2";
  if (choice % 7 == 1) options.encoding = "latin1";
  if (choice % 7 == 2) options.missing = {"-1", "x", "a=0"};
  if (choice % 7 == 3) options.categorical = {"1"};
  if (choice % 11 == 1) options.weights = "1";
  if (choice % 11 == 2 || choice % 11 == 3) options.keep = {"1"};
  if (choice % 11 == 3) options.date_order = DataOptions::DateOrder::ymd;
  if (choice % 11 == 4) options.numeric = {"1"};
  if (choice % 31 == 1) options.encoding = "utf-16";
  if (choice % 31 == 2) options.names = {"a", "b", "c"};
  if (choice % 31 == 3) options.header = DataOptions::Header::present;
  if (choice % 31 == 4) options.header = DataOptions::Header::absent;
  return options;
}

void check(const Table& table) {
  for (const Column& column : table.columns) {
    require(column.size() == table.rows);
    require(std::ranges::none_of(column.numbers, [](double value) { return std::isinf(value); }));
    for (const std::int32_t code : column.codes) require(code >= -1 && code < std::ssize(column.categories));
  }
}

void check(const Dataset& data) {
  check(data.features);
  for (const std::size_t size : {data.groups.size(), data.weights.size(), data.scores.size()})
    require(size == 0 || size == data.features.rows);
  require(std::ranges::all_of(data.weights, [](double weight) { return weight > 0 && std::isfinite(weight); }));
  for (const auto* ids : {&data.labels, &data.answers}) {
    require(ids->empty() || ids->size() == data.features.rows);
    for (const ClassId id : *ids) require(id >= 0 && id < std::ssize(data.classes));
    require(stratified_split(*ids, data.groups, 0.3, 1).test.size() <= ids->size());
  }
}

void drain(TableStream stream) {
  stream.keep_empty_rows();
  stream.read_weights();
  stream.carry(stream.names().size() - 1);
  while (const auto chunk = stream.next()) check(chunk->table);
}

void read_all(const DataOptions& options, std::size_t choice) {
  if (choice % 3 == 0) inspect_table(options);
  const ColumnChooser last_as_text = [](const Table& table) {
    if (table.columns.empty()) return std::vector<WantedColumn>();
    return std::vector<WantedColumn>{{table.columns.back().name, ColumnKind::categorical, {"a", "N/A"}}};
  };
  if (choice % 3 == 1) drain(TableStream(options.file, options, Layout(), last_as_text));
  const LabelTest last_is_label = [](const Table& table) { return !table.columns.back().numeric(); };
  const Dataset data = read_dataset(options, choice % 4 == 0 ? last_is_label : LabelTest());
  check(data);
  const Column& first = data.features.columns.front();
  if (choice % 3 == 2)
    drain(TableStream(options.test, options, {{first.name, first.kind, first.categories}}, data.layout));
  const Dataset test = read_test_dataset(options, data);
  check(test);
  if (const auto kept = hold_out(data, test, options).test) check(*kept);
  check(make_dataset(data.features, settings_for(0)));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const int training = memfd_create("training", 0);
  static const int test = memfd_create("test", 0);
  const std::string_view text(reinterpret_cast<const char*>(bytes), size);
  const std::size_t cut = text.find('\f');
  DataOptions options = settings_for(size);
  options.file = path_with(training, text.substr(0, cut));
  options.test = path_with(test, text.substr(cut + 1));
  set_thread_count(1);
  try {
    read_all(options, size);
  } catch (const InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
