#include <fmt/format.h>

#include <set>

#include "small_search.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace rulegen {
namespace {

SearchResult search_until(std::uint64_t generations, int ranks, const std::filesystem::path& folder = {}) {
  return test::search_on(ranks, test::small_archipelago({{"search.generations", {std::to_string(generations)}}}),
                         folder);
}

std::set<std::string> names_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

TEST_CASE("a generation at a time, on changing ranks, equals all at once") {
  const test::TempFolder folder;
  SearchResult result;
  for (std::uint64_t generation = 1; generation <= 11; ++generation) {
    result = search_until(generation, 1 + static_cast<int>(generation * 2 % 5), folder.path());
    CHECK(result.resumed_from_generation == generation - 1);
  }
  CHECK(test::outcome(result) == test::outcome(search_until(11, 1)));
}

TEST_CASE("repeating a finished search, or asking for less, gives what it found") {
  const test::TempFolder folder;
  const std::size_t first = test::outcome(search_until(7, 2, folder.path()));
  for (const std::uint64_t budget : {7, 4}) {
    const SearchResult again = search_until(budget, 3, folder.path());
    CHECK(again.finished);
    CHECK(again.resumed_from_generation == 7);
    CHECK(test::outcome(again) == first);
  }
}

TEST_CASE("a stop asked on one rank stops all at one generation, which is saved") {
  const test::TempFolder folder;
  const Archipelago endless = test::small_archipelago({{"search.generations", {"1e9"}}});
  const auto stopped = test::on_ranks(3, [&](Transport& transport) {
    CheckpointStore store(folder.path());
    int asked = 0;
    const auto stop = [&] { return transport.rank() == 2 && ++asked == 2; };
    return run_archipelago(transport, endless, {&store, 1e-9, stop});
  });
  const std::uint64_t reached = stopped[0].generations;
  for (const SearchResult& rank : stopped) CHECK((!rank.finished && rank.generations == reached));
  CHECK(names_in(folder.path()).size() == 2 * (1 + 4));  // The periodic checkpoint and the stop's.
  const SearchResult resumed = search_until(reached + 4, 2, folder.path());
  CHECK(resumed.resumed_from_generation == reached);
  CHECK(test::outcome(resumed) == test::outcome(search_until(reached + 4, 1)));
}

TEST_CASE("an overdue stop leaves a generation unfinished, and goes back to the checkpoint") {
  const test::TempFolder folder;
  search_until(4, 2, folder.path());
  // Generation 6 has a migration, and may be the last of the budget.
  const std::string budget = GENERATE("6", "1e9");
  const Archipelago archipelago = test::small_archipelago({{"search.generations", {budget}}});
  const auto stopped = test::on_ranks(2, [&](Transport& transport) {
    CheckpointStore store(folder.path());
    int islands = 0;
    const auto late = [&] { return transport.rank() == 1 && islands > 3; };
    return run_archipelago(transport, archipelago, {&store, 1e-9, late, [&] { return ++islands, late(); }});
  });
  for (const SearchResult& rank : stopped) CHECK((!rank.finished && rank.generations == 5));
  const SearchResult resumed = search_until(9, 3, folder.path());
  CHECK(resumed.resumed_from_generation == 5);
  CHECK(test::outcome(resumed) == test::outcome(search_until(9, 1)));
}

TEST_CASE("the newest two checkpoints are kept") {
  const test::TempFolder folder;
  search_until(2, 4, folder.path());
  search_until(4, 1, folder.path());
  search_until(5, 2, folder.path());
  CHECK(names_in(folder.path()) == std::set<std::string>{"islands-4.manifest.rgc", "islands-4.0-3.rgc",
                                                         "islands-5.manifest.rgc", "islands-5.0-0.rgc",
                                                         "islands-5.3-3.rgc", "islands-5.1-2.rgc"});
}

TEST_CASE("damage falls back to the checkpoint before, or to the start") {
  const test::TempFolder folder;
  search_until(4, 2, folder.path());
  search_until(8, 2, folder.path());
  std::uint64_t sound = 4;
  SECTION("a shard") { std::filesystem::resize_file(folder.path() / "islands-8.1-2.rgc", 1000); }
  SECTION("a missing shard") { std::filesystem::remove(folder.path() / "islands-8.0-0.rgc"); }
  SECTION("the manifest") { folder.write("islands-8.manifest.rgc", ""); }
  SECTION("both checkpoints") {
    folder.write("islands-8.0-0.rgc", "");
    folder.write("islands-4.1-2.rgc", "");
    sound = 0;
  }
  const SearchResult result = search_until(10, 3, folder.path());
  CHECK(result.resumed_from_generation == sound);
  CHECK(test::outcome(result) == test::outcome(search_until(10, 1)));
}

TEST_CASE("shards of the first format resume, unless they are of another generation") {
  const test::TempFolder folder;
  search_until(4, 1, folder.path());
  search_until(8, 1, folder.path());
  for (const std::string& name : names_in(folder.path())) {
    const std::string bytes = read_file(folder.path() / name, 1 << 20);
    const std::size_t start = bytes.find('\n', bytes.find('\n') + 1) + 1;
    const std::string unlabelled = "rulegen-checkpoint 1\n" + bytes.substr(start, bytes.size() - start - 8);
    folder.write(name, fmt::format("{}{:08x}", unlabelled, checksum(unlabelled)));
  }
  const bool swapped = GENERATE(false, true);
  if (swapped) folder.write("islands-8.0-3.rgc", read_file(folder.path() / "islands-4.0-3.rgc", 1 << 20));
  CHECK(search_until(10, 2, folder.path()).resumed_from_generation == (swapped ? 4 : 8));
}

TEST_CASE("a failed write on one rank fails all and loses no checkpoint") {
  const test::TempFolder folder;
  search_until(4, 2, folder.path());
  std::filesystem::create_directory(folder.path() / "islands-8.1-2.rgc");
  CHECK_THROWS_WITH(search_until(8, 2, folder.path()), Says("rank 1: ") && Says("cannot write it"));
  CHECK(search_until(8, 1, folder.path()).resumed_from_generation == 4);
}

}  // namespace
}  // namespace rulegen
