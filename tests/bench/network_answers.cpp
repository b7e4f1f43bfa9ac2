// Prints the processor time that a network takes for one row on one thread, in nanoseconds: the best of five passes.

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/settings.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/network/network.hpp"
#include "rulegen/reader/read.hpp"

int main(int count, char** arguments) {
  using namespace rulegen;
  if (count != 4) {
    std::fputs("usage: bench_network_answers NETWORK.onnx TABLE.csv ROWS\n", stderr);
    return 2;
  }
  set_thread_count(1);
  const Network network = Network::load(arguments[1]);
  auto options = defaults<DataOptions>();
  options.file = arguments[2];
  const Table read = read_dataset(options).features;
  std::vector<RowIndex> rows(std::stoul(arguments[3]));
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = row % read.rows;
  const Table table = read.select(rows);

  std::vector<double> seconds;
  for (int pass = 0; pass < 5; ++pass) {
    const std::clock_t start = std::clock();
    network.answer(table);
    seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::printf("%.1f\n", 1e9 * std::ranges::min(seconds) / static_cast<double>(table.rows));
}
