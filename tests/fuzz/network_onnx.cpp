// Start it from tests/fuzz/seeds/network_onnx, which has each tree operator, and from tests/network/fixtures.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "rulegen/core/error.hpp"
#include "rulegen/network/network.hpp"

namespace {

using namespace rulegen;

/// Three rows that the network can take: the second at a threshold of its trees, the last with missing cells.
Table table_for(const Network& network) {
  Table table{"fuzz.csv", {}, 3};
  for (const NetworkColumn& wanted : network.columns()) {
    const std::string name = network.has_column_names() ? wanted.name : std::to_string(table.columns.size());
    if (wanted.categories.empty()) {
      if (!std::ranges::is_sorted(wanted.thresholds)) std::abort();
      table.columns.push_back(
          {name, ColumnKind::numeric, {0, wanted.thresholds.empty() ? 1 : wanted.thresholds[0], NAN}});
    } else {
      const auto last = static_cast<std::int32_t>(wanted.categories.size() - 1);
      table.columns.push_back({name, ColumnKind::categorical, {}, {0, last, Column::missing_code}, wanted.categories});
    }
  }
  return table;
}

void check(const Network& network, const Table& table) {
  const Answers answers = network.answer(table);
  if (answers.numbers.size() != (network.predicts_number() ? table.rows : 0)) std::abort();
  if (!std::ranges::all_of(answers.numbers, [](double number) { return std::isfinite(number); })) std::abort();
  for (const ClassId answer : answers.classes) {
    if (answer < 0 || answer >= std::ssize(network.classes())) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    Network network = Network::from_bytes({reinterpret_cast<const char*>(data), size}, "fuzz.onnx",
                                          size % 2 == 0 ? NetworkOutput::classes : NetworkOutput::number);
    const Table table = table_for(network);
    network.bind(table);
    if (network.bytes().empty()) std::abort();
    check(network, table.select(std::vector<RowIndex>{0, 1}));
    check(network, table);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
