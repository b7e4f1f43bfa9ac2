#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "output/figures.hpp"
#include "output/tables.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/islands/topology.hpp"

namespace rulegen {
namespace {

using Spot = std::complex<double>;

constexpr double flow_radius = 84;
constexpr std::size_t most_on_one_circle = 20;
constexpr std::size_t most_islands_drawn = 128;
constexpr std::size_t most_links_drawn = 1024;

/// On a circle; a star's hub and a lone island are at its centre. Many take turns between two circles, or neighbours
/// would be too close for an arrow.
std::vector<Spot> island_spots(const IslandOptions& islands) {
  std::vector<Spot> spots(islands.count == 1 || islands.topology == Topology::star ? 1 : 0);
  const std::size_t around = islands.count - spots.size();
  for (std::size_t i = 0; i < around; ++i) {
    const double turn = static_cast<double>(i) / static_cast<double>(around) - 0.25;
    spots.push_back(std::polar(around > most_on_one_circle && i % 2 == 1 ? 0.68 * flow_radius : flow_radius,
                               2 * std::numbers::pi * turn));
  }
  return spots;
}

/// `load` is a link's migrants over those of the study's busiest. It alone sets the width, so that drawings compare.
Html link_marks(const Links& links, std::span<const Spot> spots, double island_radius, double load) {
  const double width = 0.3 + 2.7 * std::sqrt(load);
  const auto text = [](Spot spot) { return fmt::format("{:.1f} {:.1f}", spot.real(), spot.imag()); };
  std::string shafts;
  std::string heads;
  for (std::size_t from = 0; from < links.size(); ++from) {
    for (const std::uint32_t to : links[from]) {
      const double distance = std::abs(spots[to] - spots[from]);
      const Spot along = (spots[to] - spots[from]) / distance;
      const double head = std::min(4 + 1.5 * width, distance - 2 * island_radius);
      const Spot tip = spots[to] - along * island_radius;
      shafts += fmt::format("M{}L{}", text(spots[from] + along * island_radius), text(tip - along * head));
      heads += fmt::format("M{}L{}L{}z", text(tip), text(tip - along * Spot(1, 0.4) * head),
                           text(tip - along * Spot(1, -0.4) * head));
    }
  }
  return html(R"(<path class="links" d="{}" stroke-width="{:.2f}"/><path class="heads" d="{}"/>)", shafts, width,
              heads);
}

Html island_mark(const Standing& standing, std::size_t island, Spot spot, double radius) {
  double sent = 0;
  double accepted = 0;
  double improved = 0;
  const auto runs = static_cast<double>(standing.runs.size());
  for (const RunRecord* run : standing.runs) {
    sent += static_cast<double>(run->epochs[island].migrants_sent) / runs;
    accepted += static_cast<double>(run->epochs[island].status.counts.migrants_accepted) / runs;
    improved += static_cast<double>(run->epochs[island].status.counts.migrants_improved) / runs;
  }
  const Html label =
      radius < 10 || accepted == 0
          ? Html()
          : html(R"(<text dy=".35em" text-anchor="middle" font-size="9.5">{}</text>)", magnitude_text(accepted));
  return html(
      R"svg(<g transform="translate({:.1f} {:.1f})"><title>Island {}: {:.0f} sent, {:.0f} accepted, {:.0f} improved )svg"
      R"(on</title><circle r="{:.1f}"/>{}</g>)",
      spot.real(), spot.imag(), island, sent, accepted, improved, radius, label);
}

/// A configuration's links, and the migrants on them.
struct Flow {
  const Standing* standing;
  IslandOptions islands;
  Links links;
  std::size_t link_count = 0;

  Flow(const Analysis& analysis, std::size_t dataset, const Standing& of)
      : standing(&of),
        islands(analysis.study.settings(dataset, of.configuration).islands),
        links(islands.migrants == 0 ? Links(islands.count) : links_of(islands, analysis.study.seeds[0])) {
    for (const auto& targets : links) link_count += targets.size();
  }
  double per_link() const {
    return standing->median.migrants_sent / static_cast<double>(std::max<std::size_t>(link_count, 1));
  }
};

Html flow_drawing(const Flow& flow, double most_per_link) {
  const IslandOptions& islands = flow.islands;
  if (islands.count > most_islands_drawn || flow.link_count > most_links_drawn)
    return html("<p>Too large to draw.</p>");
  const std::vector<Spot> spots = island_spots(islands);
  const double radius = std::min(14.0, 1.7 * flow_radius / static_cast<double>(islands.count));
  Html marks = link_marks(flow.links, spots, radius, flow.per_link() / most_per_link);
  for (std::size_t i = 0; i < spots.size(); ++i) marks += island_mark(*flow.standing, i, spots[i], radius);
  return html(R"(<figure><svg viewBox="-100 -100 200 200" role="img" aria-label="The islands and their links")"
              R"( style="max-width:14rem;margin:auto">{}</svg></figure>)",
              marks);
}

Html flow_tile(const Flow& flow, const std::string& name, double most_per_link) {
  const Measures& median = flow.standing->median;
  const std::string migrants =
      median.migrants_sent == 0
          ? "No migrants"
          : fmt::format("{} migrants sent, {} accepted, {} improved on", magnitude_text(median.migrants_sent),
                        magnitude_text(median.migrants_accepted), magnitude_text(median.migrants_improved));
  return html("<div>{}<b>{}</b><small>{}, {}</small><small>{}</small></div>\n", flow_drawing(flow, most_per_link),
              keyed_name(flow.standing->configuration, name), count_text(flow.islands.count, "island"),
              count_text(flow.link_count, "link"), migrants);
}

}  // namespace

Html flow_figures(const Analysis& analysis, std::size_t dataset) {
  std::vector<Flow> flows;
  double most_per_link = 1;
  for (const Standing& standing : analysis.datasets[dataset].ranking) {
    most_per_link = std::max(most_per_link, flows.emplace_back(analysis, dataset, standing).per_link());
  }
  std::ranges::sort(flows, {}, [](const Flow& flow) { return flow.standing->configuration; });
  Html tiles;
  for (const Flow& flow : flows)
    tiles += flow_tile(flow, analysis.name_of(flow.standing->configuration), most_per_link);
  return tiles;
}

}  // namespace rulegen
