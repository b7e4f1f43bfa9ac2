#include "rulegen/islands/topology.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "rulegen/core/error.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen {
namespace {

constexpr std::size_t max_complete_islands = 2048;

void join_islands(Links& links, std::size_t one, std::size_t other) {
  links[one].push_back(other);
  links[other].push_back(one);
}

void link_ring(Links& links) {
  for (std::size_t island = 0; island < links.size(); ++island) links[island].push_back((island + 1) % links.size());
}

/// Joins each island with the one `step` further round a circle.
void link_circle(Links& links, std::size_t step) {
  for (std::size_t island = 0; island < links.size(); ++island) {
    join_islands(links, island, (island + step) % links.size());
  }
}

void link_star(Links& links) {
  for (std::size_t island = 1; island < links.size(); ++island) join_islands(links, 0, island);
}

void link_torus(Links& links) {
  const std::size_t count = links.size();
  auto rows = static_cast<std::size_t>(std::sqrt(count));
  while (count % rows != 0) --rows;
  if (rows < 2) {
    throw InputError("islands.topology: a torus needs at least 2 rows of 2, and {} islands fill no such grid; try {}",
                     count, std::max<std::size_t>(4, count + 1));
  }
  const std::size_t columns = count / rows;
  link_circle(links, columns);
  for (std::size_t island = 0; island < count; ++island) {
    join_islands(links, island, island - island % columns + (island + 1) % columns);
  }
}

void link_hypercube(Links& links) {
  const std::size_t count = links.size();
  if (!std::has_single_bit(count)) {
    throw InputError("islands.topology: a hypercube needs a power of two, not {} islands; try {} or {}", count,
                     std::bit_floor(count), std::bit_ceil(count));
  }
  for (std::size_t island = 0; island < count; ++island) {
    for (std::size_t bit = 1; bit < count; bit *= 2) links[island].push_back(island ^ bit);
  }
}

void link_complete(Links& links) {
  if (links.size() > max_complete_islands) {
    throw InputError("islands.topology: complete takes at most {} islands, not {}; try hypercube or torus",
                     max_complete_islands, links.size());
  }
  for (std::size_t island = 0; island < links.size(); ++island) {
    for (std::size_t other = 0; other < island; ++other) join_islands(links, island, other);
  }
}

void drop_repeated_links(Links& links) {
  for (auto& targets : links) {
    std::ranges::sort(targets);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  }
}

bool all_connected(const Links& links) {
  std::vector<std::uint32_t> reached = {0};
  std::vector<bool> seen(links.size());
  seen[0] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const std::uint32_t target : links[reached[next]]) {
      if (!seen[target]) reached.push_back(target);
      seen[target] = true;
    }
  }
  return reached.size() == links.size();
}

/// Turns two links a-b and c-d into a-d and c-b where it can, which keeps every island's degree.
void swap_two_links(Links& links, Random& random) {
  const std::uint32_t a = random.below(links.size());
  const std::uint32_t c = random.below(links.size());
  const std::uint32_t b = random.pick(links[a]);
  const std::uint32_t d = random.pick(links[c]);
  if (a == d || c == b || std::ranges::count(links[a], d) + std::ranges::count(links[c], b) > 0) return;
  std::ranges::replace(links[a], b, d);
  std::ranges::replace(links[b], a, c);
  std::ranges::replace(links[c], d, b);
  std::ranges::replace(links[d], c, a);
}

void link_random_regular(Links& links, std::size_t degree, Random random) {
  const std::size_t count = links.size();
  if (degree >= count || degree * count % 2 != 0) {
    throw InputError(
        "islands.topology: {} islands cannot have {} neighbours each; islands.degree must be below islands.count, and "
        "one of the two even",
        count, degree);
  }
  for (std::size_t step = 1; step <= degree / 2; ++step) link_circle(links, step);
  if (degree % 2 == 1) link_circle(links, count / 2);
  drop_repeated_links(links);
  do {
    for (std::size_t swap = 0; swap < 4 * count * degree; ++swap) swap_two_links(links, random);
  } while (!all_connected(links));
}

void link_edge(Links& links, std::string_view edge) {
  const auto sign = edge.find_first_of("<->");
  const auto after = edge.find_first_not_of("<->", sign);
  const std::string_view arrow = after == std::string_view::npos ? "" : edge.substr(sign, after - sign);
  const bool both_ways = arrow == "-" || arrow == "<->";
  if (!both_ways && arrow != ">" && arrow != "->") throw InputError("write 0>1 for one way or 0-1 for both");
  const Range islands = {0, static_cast<double>(links.size() - 1)};
  const auto from = static_cast<std::uint32_t>(checked_number(edge.substr(0, sign), islands, true));
  const auto to = static_cast<std::uint32_t>(checked_number(edge.substr(after), islands, true));
  if (from == to) throw InputError("an island cannot send to itself");
  links[from].push_back(to);
  if (both_ways) links[to].push_back(from);
}

void link_custom(Links& links, const std::vector<std::string>& edges) {
  if (edges.empty()) throw InputError("islands.topology: custom needs islands.edges, such as [0>1, 1-2]");
  for (const std::string& edge : edges) {
    try {
      link_edge(links, edge);
    } catch (const InputError& error) {
      throw InputError("islands.edges: in '{}': {}", edge, error.what());
    }
  }
}

}  // namespace

Links links_of(const IslandOptions& options, std::uint64_t seed) {
  Links links(options.count);
  if (options.count < 2) return links;
  // clang-format off
  switch (options.topology) {
    case Topology::none: break;
    case Topology::ring: link_ring(links); break;
    case Topology::two_way_ring: link_circle(links, 1); break;
    case Topology::star: link_star(links); break;
    case Topology::torus: link_torus(links); break;
    case Topology::hypercube: link_hypercube(links); break;
    case Topology::complete: link_complete(links); break;
    case Topology::random_regular: link_random_regular(links, options.degree, Random(seed, "topology")); break;
    case Topology::custom: link_custom(links, options.edges); break;
  }
  // clang-format on
  drop_repeated_links(links);
  return links;
}

}  // namespace rulegen
