// Prints the seconds that reading a training table takes on one thread, inside a running program: the best of five.

#include <algorithm>
#include <cstdio>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/settings.hpp"
#include "rulegen/core/stopwatch.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/reader/read.hpp"

int main(int count, char** arguments) {
  using namespace rulegen;
  if (count != 2) {
    std::fputs("usage: bench_reader_speed TABLE.csv\n", stderr);
    return 2;
  }
  set_thread_count(1);
  auto options = defaults<DataOptions>();
  options.file = arguments[1];
  std::vector<double> seconds;
  for (int pass = 0; pass < 5; ++pass) {
    const Stopwatch watch;
    read_dataset(options);
    seconds.push_back(watch.seconds());
  }
  std::printf("%.6f\n", std::ranges::min(seconds));
}
