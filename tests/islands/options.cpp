#include "rulegen/islands/options.hpp"

#include "rulegen/islands/history.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

std::vector<SearchOptions> varied(const std::vector<std::string>& variants) {
  auto islands = defaults<IslandOptions>();
  islands.count = 5;
  islands.variants = variants;
  return options_per_island(islands, defaults<SearchOptions>());
}

TEST_CASE("islands take the variants in turn") {
  const auto base = defaults<SearchOptions>();
  const auto each = varied({"default", "population=21 search.mutation_rate=0.125"});
  REQUIRE(each.size() == 5);
  for (std::size_t island = 0; island < each.size(); ++island) {
    CHECK(each[island].population == (island % 2 == 0 ? base.population : 21));
    CHECK(each[island].mutation_rate == (island % 2 == 0 ? base.mutation_rate : 0.125));
    CHECK(each[island].crossover_rate == base.crossover_rate);
  }
}

TEST_CASE("a bad variant is named with its cause") {
  CHECK_THROWS_WITH(varied({"populaton=9"}), Says("in 'populaton=9'") && Says("did you mean 'search.population'"));
  CHECK_THROWS_WITH(varied({"population"}), Says("is not key=value"));
  CHECK_THROWS_WITH(varied({"mutation_rate=7"}), Says("outside"));
  CHECK_THROWS_WITH(varied({"fitness=probe"}), Says("the same search.fitness"));
}

TEST_CASE("the island count is a number or auto") {
  auto options = defaults<IslandOptions>();
  const SettingTable table = table_of(options);
  table.set("islands.count", {"Auto"});
  CHECK(options.count == IslandOptions::automatic);
  CHECK(table.find("islands.count").get() == SettingValue{"auto"});
  CHECK_THROWS_WITH(table.set("islands.count", {"0"}), Says("outside"));
}

TEST_CASE("the history keeps every generation of a small run and stays bounded in a large one") {
  const auto kept = [](std::uint64_t generations, std::size_t islands) {
    std::size_t count = 0;
    for (std::uint64_t generation = 1; generation <= generations; ++generation) {
      if (history_keeps(generation, islands)) ++count;
    }
    return count;
  };
  CHECK(kept(10000, 1) == 10000);
  CHECK(kept(4000, 8) == 4000);
  for (const std::size_t islands : {1, 7, 256, 1000}) {
    CHECK(islands * kept(1 << 20, islands) < 100000);
    CHECK(kept(1 << 20, islands) >= kept(1 << 19, islands) + 4);
  }
}

}  // namespace
}  // namespace rulegen
