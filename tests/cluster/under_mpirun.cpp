// Hidden cases, which tests/e2e/test_ranks.py starts under mpirun: no input makes the program itself fail like this.

#include <chrono>
#include <ctime>
#include <thread>

#include "rulegen/cluster/job.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

TEST_CASE("unforeseen error", "[.]") {
  run_job([](const Job& job) {
    if (job.transport.rank() > 0) throw std::logic_error("unforeseen");
    job.transport.barrier();
    return 0;
  });
}

TEST_CASE("idle ranks", "[.]") {
  run_job([](const Job& job) {
    const std::clock_t before = std::clock();
    from_root(job.transport, [] {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      return "done";
    });
    CHECK(std::clock() - before < CLOCKS_PER_SEC / 8);
    return 0;
  });
}

}  // namespace
}  // namespace rulegen
