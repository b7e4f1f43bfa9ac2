#include "rulegen/islands/topology.hpp"
#include "small_search.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

using test::outcome;
using test::search_on;
using test::small_archipelago;

/// The method as its page states it, with no ranks, batches or messages.
std::vector<Island> evolve_plainly(const Archipelago& archipelago, std::map<std::size_t, std::size_t>& sent) {
  const IslandOptions& options = archipelago.islands;
  const Links links = links_of(options, archipelago.seed);
  const auto settings = options_per_island(options, archipelago.search);
  std::vector<Island> islands;
  for (std::size_t i = 0; i < options.count; ++i) {
    islands.emplace_back(archipelago.problem, settings[i], IslandPlace{i, options.count}, archipelago.seed);
  }
  std::vector<std::vector<Chromosome>> due(options.count);
  for (std::uint64_t generation = 1; generation <= options.generations; ++generation) {
    for (Island& island : islands) island.evolve();
    if (generation % options.interval != 0) continue;
    std::vector<std::vector<Chromosome>> next(options.count);
    for (std::size_t i = 0; i < options.count; ++i) {
      const auto leaving =
          links[i].empty() ? std::vector<Chromosome>() : islands[i].emigrants(options.migrants, options.emigrants);
      for (const std::uint32_t to : links[i]) next[to].insert(next[to].end(), leaving.begin(), leaving.end());
      sent[i] += leaving.size() * links[i].size();
      if (!due[i].empty()) islands[i].receive_migrants(due[i], options.replaced, options.interval);
    }
    due = next;
  }
  return islands;
}

std::span<const IslandRecord> last_records(const SearchResult& result, std::size_t islands) {
  return std::span(result.history).last(islands);
}

TEST_CASE("on three ranks, every topology gives what a plain loop along its edges gives") {
  const std::string topology =
      GENERATE("none", "ring", "two_way_ring", "star", "torus", "hypercube", "complete", "random_regular", "custom");
  CAPTURE(topology);
  const bool other_choices = topology.size() % 2 == 0;
  const Archipelago archipelago = small_archipelago({{"islands.count", {"8"}},
                                                     {"islands.topology", {topology}},
                                                     {"islands.edges", {"0>7", "2-5", "6>5"}},
                                                     {"islands.emigrants", {other_choices ? "tournament" : "best"}},
                                                     {"islands.replace", {other_choices ? "similar" : "worst"}},
                                                     {"islands.variants", {"default", "population=12"}},
                                                     {"search.generations", {"10"}}});
  const SearchResult result = search_on(3, archipelago);
  std::map<std::size_t, std::size_t> sent;
  const std::vector<Island> plain = evolve_plainly(archipelago, sent);
  std::vector<std::vector<Found>> fronts;
  for (const IslandRecord& record : last_records(result, 8)) {
    CHECK((to_bytes(record.status) == to_bytes(plain[record.island].status())));
    CHECK(record.migrants_sent == sent[record.island]);
    fronts.push_back(plain[record.island].front());
  }
  CHECK((to_bytes(result.front) == to_bytes(merge_fronts(fronts, FitnessKind::rows))));
}

TEST_CASE("a migrant reaches another rank one epoch after it left, changes that island, and no other") {
  const auto with_edge = [](const char* migrants) {
    return search_on(4, small_archipelago({{"islands.topology", {"custom"}},
                                           {"islands.edges", {"0>2"}},
                                           {"islands.replace", {"random"}},
                                           {"islands.migrants", {migrants}}}));
  };
  const SearchResult linked = with_edge("4");
  const SearchResult apart = with_edge("0");
  REQUIRE(linked.history.size() == 4 * 15);
  for (std::size_t row = 0; row < linked.history.size(); ++row) {
    const IslandRecord& record = linked.history[row];
    const bool reached = record.island == 2 && record.status.counts.generation >= 6;
    if (!reached) CHECK(record.status.counts.migrants_accepted == 0);
    if (record.island == 2) CHECK((to_bytes(record.status) != to_bytes(apart.history[row].status)) == reached);
  }
  CHECK(last_records(linked, 4)[2].status.counts.migrants_accepted > 0);
  CHECK(linked.ranks[0].messages == 4);
  CHECK(linked.ranks[1].messages + linked.ranks[2].messages + linked.ranks[3].messages == 0);
  const std::uint64_t counted = last_records(linked, 4)[0].bytes_sent;
  CHECK(linked.ranks[0].message_bytes >= counted);
  CHECK(linked.ranks[0].message_bytes <= counted + 4 * 64);
}

TEST_CASE("ranks and threads do not change the outcome, and the seed does") {
  Archipelago archipelago = small_archipelago({{"islands.count", {GENERATE("4", "7")}}});
  LocalTransport alone;
  set_thread_count(2);
  const std::size_t expected = outcome(run_archipelago(alone, archipelago));
  for (const int ranks : {1, 2, 3, 4, 7}) CHECK(outcome(search_on(ranks, archipelago)) == expected);
  ++archipelago.seed;
  CHECK(outcome(search_on(1, archipelago)) != expected);
}

TEST_CASE("a rank sends one message an epoch to each rank that it is linked with") {
  const SearchResult result =
      search_on(3, small_archipelago({{"islands.count", {"6"}}, {"islands.topology", {"complete"}}}));
  for (const RankReport& rank : result.ranks) {
    CHECK(rank.islands == 2);
    CHECK(rank.messages == 2 * 4);
  }
}

TEST_CASE("a cap on work ends the search at the last generation that fits") {
  Archipelago archipelago = small_archipelago({});
  const std::uint64_t each_generation = 4 * work_per_generation(archipelago.problem, archipelago.search);
  archipelago.islands.work = 6 * each_generation - 1;
  const SearchResult result = search_on(2, archipelago);
  CHECK(result.finished);
  CHECK(result.generations == 5);
  archipelago.islands.work = 100 * each_generation;
  CHECK(search_on(2, archipelago).generations == 14);
}

}  // namespace
}  // namespace rulegen
