#include "rulegen/core/error.hpp"
#include "support/catch.hpp"
#include "thread_ranks.hpp"

namespace rulegen {
namespace {

/// What each of four ranks catches when they run `step` together.
std::vector<std::string> caught_together(const std::function<void(int rank)>& step) {
  return test::on_ranks(4, [&](Transport& transport) -> std::string {
    try {
      together(transport, [&] { step(transport.rank()); });
    } catch (const std::exception& error) {
      const bool shared = dynamic_cast<const ThrownOnAllRanks*>(&error) != nullptr;
      const bool input = dynamic_cast<const InputError*>(&error) != nullptr;
      return fmt::format("{} {}: {}", shared ? "shared" : "lone", input ? "input" : "failure", error.what());
    }
    return "nothing";
  });
}

TEST_CASE("an error on one rank reaches all with its kind") {
  using Caught = std::vector<std::string>;
  CHECK(caught_together([](int) {}) == Caught(4, "nothing"));
  const auto on_root = [](int rank) {
    if (rank == 0) throw InputError("bad {}", "{cell}");
  };
  CHECK(caught_together(on_root) == Caught(4, "shared input: bad {cell}"));
  const auto on_last_two = [](int rank) {
    if (rank >= 2) throw std::runtime_error("disk " + std::to_string(rank));
  };
  CHECK(caught_together(on_last_two) == Caught(4, "shared failure: rank 2: disk 2"));
}

TEST_CASE("every rank gets what rank 0 alone computed") {
  const auto each = test::on_ranks(3, [](Transport& transport) {
    return from_root(transport, [&] { return "from " + std::to_string(transport.rank()); });
  });
  CHECK(each == std::vector<std::string>(3, "from 0"));
}

}  // namespace
}  // namespace rulegen
