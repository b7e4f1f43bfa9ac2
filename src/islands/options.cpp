#include "rulegen/islands/options.hpp"

#include <algorithm>
#include <sstream>

#include "rulegen/core/error.hpp"
#include "rulegen/islands/topology.hpp"

namespace rulegen {
namespace {

/// `key=value` pairs, apart by spaces, commas or semicolons. The word `default` changes nothing.
SearchOptions with_variant(const SearchOptions& base, std::string variant) {
  SearchOptions options = base;
  const SettingTable table = table_of(options);
  std::ranges::replace_if(
      variant, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
  std::istringstream words(variant);
  for (std::string word; words >> word;) {
    if (word == "default") continue;
    const auto equals = word.find('=');
    if (equals == std::string::npos) throw InputError("'{}' is not key=value, with no spaces around the =", word);
    const std::string key = word.substr(0, equals);
    table.set(key.find('.') == std::string::npos ? "search." + key : key, {word.substr(equals + 1)});
  }
  if (options.fitness != base.fitness) throw InputError("all islands must have the same search.fitness");
  options.check();
  return options;
}

}  // namespace

void IslandOptions::declare(SettingTable& table) {
  table.number("search.generations", generations, 800, {1, 1e15}, "The most generations on each island.");
  table.number("search.work", work, 0, {0, 1e18},
               "The most work over all islands, in units of about a nanosecond of one core. 0 is no cap.");
  table.count_or_auto("islands.count", count, 8, max_count,
                      "Subpopulations, whatever the ranks. auto is one per CPU of the job, fixed at the first start.");
  table.choice("islands.topology", topology, Topology::ring,
               {"none", "ring", "two_way_ring", "star", "torus", "hypercube", "complete", "random_regular", "custom"},
               "The links along which migrants travel.");
  table.number("islands.degree", degree, 3, {2, 64}, "Each island's neighbours in the random_regular topology.");
  table.list("islands.edges", edges,
             "The custom topology's links: 0>1 for one way, 0-1 for both. Islands count from 0.");
  table.number("islands.interval", interval, 5, {1, 1e15}, "Generations between migrations.");
  table.number("islands.migrants", migrants, 4, {0, 1000}, "Chromosomes that an island sends along each link.");
  table.choice("islands.emigrants", emigrants, Emigrants::best, {"best", "tournament", "random"},
               "Whose copies leave.");
  table.choice("islands.replace", replaced, Replaced::worst, {"worst", "random", "similar"},
               "Whom a migrant replaces.");
  table.list("islands.variants", variants,
             "Search settings that the islands take in turn, such as [default, population=20 mutation_rate=0.5].");
}

std::vector<SearchOptions> options_per_island(const IslandOptions& islands, const SearchOptions& search) {
  std::vector<SearchOptions> variants;
  for (const std::string& variant : islands.variants) {
    try {
      variants.push_back(with_variant(search, variant));
    } catch (const InputError& error) {
      throw InputError("islands.variants: in '{}': {}", variant, error.what());
    }
  }
  if (variants.empty()) variants.push_back(search);
  std::vector<SearchOptions> each(islands.count);
  for (std::size_t island = 0; island < each.size(); ++island) each[island] = variants[island % variants.size()];
  return each;
}

void check_islands(const IslandOptions& islands, const SearchOptions& search) {
  options_per_island(islands, search);
  links_of(islands, 0);
}

}  // namespace rulegen
