#include "rulegen/islands/topology.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "rulegen/core/error.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

Links links_named(const char* topology, std::size_t count, const std::vector<std::string>& edges = {}) {
  auto options = defaults<IslandOptions>();
  table_of(options).set("islands.topology", {topology});
  options.count = count;
  options.edges = edges;
  return links_of(options, 1);
}

Links random_links(std::size_t count, std::size_t degree, std::uint64_t seed) {
  auto options = defaults<IslandOptions>();
  options.topology = Topology::random_regular;
  options.count = count;
  options.degree = degree;
  return links_of(options, seed);
}

std::size_t reach_from_first(const Links& links) {
  std::set<std::uint32_t> reached = {0};
  for (std::size_t pass = 0; pass < links.size(); ++pass) {
    for (const std::uint32_t island : std::set(reached)) reached.insert(links[island].begin(), links[island].end());
  }
  return reached.size();
}

TEST_CASE("each topology has the edges of its name") {
  CHECK(links_named("none", 3) == Links{{}, {}, {}});
  CHECK(links_named("ring", 4) == Links{{1}, {2}, {3}, {0}});
  CHECK(links_named("two_way_ring", 5) == Links{{1, 4}, {0, 2}, {1, 3}, {2, 4}, {0, 3}});
  CHECK(links_named("two_way_ring", 2) == Links{{1}, {0}});
  CHECK(links_named("star", 4) == Links{{1, 2, 3}, {0}, {0}, {0}});
  CHECK(links_named("complete", 4) == Links{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}});
  CHECK(links_named("torus", 6) == Links{{1, 2, 3}, {0, 2, 4}, {0, 1, 5}, {0, 4, 5}, {1, 3, 5}, {2, 3, 4}});
  CHECK(links_named("torus", 12)[0] == std::vector<std::uint32_t>{1, 3, 4, 8});
  CHECK(links_named("torus", 12)[6] == std::vector<std::uint32_t>{2, 5, 7, 10});
  CHECK(links_named("custom", 4, {"0>1", "1 - 2", "3->0", "0 > 1"}) == Links{{1}, {2}, {1}, {0}});
}

TEST_CASE("a hypercube joins the islands that differ in one bit") {
  const Links links = links_named("hypercube", 32);
  for (std::uint32_t one = 0; one < 32; ++one) {
    for (std::uint32_t other = 0; other < 32; ++other) {
      REQUIRE(std::ranges::count(links[one], other) == (std::popcount(one ^ other) == 1 ? 1 : 0));
    }
  }
}

TEST_CASE("a random regular topology is simple, two-way and connected, and follows the seed") {
  for (std::size_t count = 3; count <= 20; ++count) {
    for (std::size_t degree = 2; degree < count; degree += 1 + count % 2) {
      CAPTURE(count, degree);
      const Links links = random_links(count, degree, count);
      REQUIRE(reach_from_first(links) == count);
      for (std::uint32_t island = 0; island < count; ++island) {
        const auto answers = [&](std::uint32_t to) {
          return to != island && std::ranges::count(links[to], island) == 1;
        };
        REQUIRE(links[island].size() == degree);
        REQUIRE(std::ranges::all_of(links[island], answers));
      }
    }
  }
  CHECK(random_links(16, 3, 1) == random_links(16, 3, 1));
  CHECK(random_links(16, 3, 1) != random_links(16, 3, 2));
}

TEST_CASE("one island fits every topology") {
  for (const char* name : {"ring", "two_way_ring", "star", "torus", "hypercube", "complete", "random_regular"}) {
    CHECK(links_named(name, 1) == Links(1));
  }
}

TEST_CASE("a topology that does not fit the count says why") {
  CHECK_THROWS_AS(links_named("torus", 7), InputError);
  CHECK_THROWS_WITH(links_named("torus", 7), Says("try 8"));
  CHECK_THROWS_WITH(links_named("hypercube", 6), Says("try 4 or 8"));
  CHECK_THROWS_WITH(links_named("complete", 5000), Says("at most 2048"));
  CHECK_THROWS_WITH(random_links(7, 3, 1), Says("one of the two even"));
  CHECK_THROWS_WITH(random_links(4, 4, 1), Says("below islands.count"));
  CHECK_THROWS_WITH(links_named("custom", 3), Says("needs islands.edges"));
  CHECK_THROWS_WITH(links_named("custom", 3, {"0>3"}), Says("in '0>3': 3 is outside 0 to 2"));
  CHECK_THROWS_WITH(links_named("custom", 3, {"1-1"}), Says("itself"));
  for (const char* edge : {"0", "0>", ">1", "0<1", "0>1>2", "a-b", ""}) {
    CHECK_THROWS_AS(links_named("custom", 3, {edge}), InputError);
  }
}

}  // namespace
}  // namespace rulegen
