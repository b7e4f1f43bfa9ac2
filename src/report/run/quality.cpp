#include <algorithm>
#include <numeric>

#include "rulegen/report/chart.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

std::uint64_t misses(const Share& share) { return share.rows - share.hits; }

/// The class, other than the rule's own, that the network gives most often on the rule's rows.
std::string rival_text(const Score& score, RuleIndex rule, const std::string& own) {
  const std::vector<std::uint64_t>& counts = score.rules[rule].by_answer;
  std::uint64_t most = 0;
  std::string rival;
  for (std::size_t id = 0; id < counts.size(); ++id) {
    if (counts[id] <= most || score.classes[id].name == own) continue;
    most = counts[id];
    rival = fmt::format("{} ({})", printable(score.classes[id].name), count_text(most, "row"));
  }
  return rival;
}

}  // namespace

Html tiles_html(const ScoredBase& member, const Viewpoint& view) {
  const std::vector<Total> totals = totals_of(member.base, reported_score(member), view);
  const std::vector<Total> training = totals_of(member.base, member.train, view);
  Html tiles;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    const bool beside = member.test && training[i].value;
    if (!totals[i].value && !beside) continue;
    const ShownFigure& shown = totals[i].shown;
    tiles += html("<div>{}<strong>{}</strong><small>{}</small><small>{}</small></div>", capitalised(totals[i].name),
                  shown.text, shown.interval.empty() ? "" : "95% interval " + shown.interval,
                  beside ? training[i].shown.text + " on training rows" : "");
  }
  return html("<div class=tiles>{}</div>", tiles);
}

Html classes_html(const ScoredBase& member, const Viewpoint& view) {
  constexpr std::size_t most = 40;
  const Score& score = reported_score(member);
  const std::vector<std::size_t> shown = classes_to_show(score, most);
  std::vector<FigureColumn> columns = class_columns(member.base, score, view, shown);
  if (columns.empty()) return {};
  if (!member.base.standalone() && view.decision.bands.empty()) {
    FigureColumn& coverage = columns.emplace_back(FigureColumn{
        "coverage",
        fmt::format("of the rows {}, the share on which any of its rules holds, even if an earlier rule decides.",
                    score.accuracy.known() ? "with that label" : "of the class")});
    for (const std::size_t id : shown) coverage.cells.push_back({percent_text(score.classes[id].coverage)});
  }
  std::vector<Html> head{view.decision.bands.empty() ? "Class" : "Band"};
  for (const FigureColumn& column : columns) head.emplace_back(capitalised(column.name));
  HtmlRows rows;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    rows.push_back({printable(score.classes[shown[i]].name)});
    for (const FigureColumn& column : columns) rows.back().push_back(figure_html(column.cells[i]));
  }
  Html table = html("<div class=shares>{}</div><p class=note>{}</p>",
                    html_table(head, rows, "l" + std::string(columns.size(), 'r')), legend_html(columns));
  if (score.classes.size() > most) {
    table += html("<p>These are the {} classes of {} with the lowest fidelity; metrics.json has them all.</p>", most,
                  count_text(score.classes.size()));
  }
  return table;
}

Html numbers_plot_html(const RunResults& results) {
  if (results.number_bins.empty()) return {};
  std::vector<double> ends;
  for (const NumberBin& bin : results.number_bins)
    ends.insert(ends.end(), {bin.rules, bin.network - bin.spread, bin.network + bin.spread});
  Chart chart(axis_over("The rules' number", Axis::Scale::plain, ends),
              axis_over("The " + results.model + "'s number", Axis::Scale::plain, ends), {560, 380});
  const std::vector<double> diagonal{std::ranges::min(ends), std::ranges::max(ends)};
  chart.line(diagonal, diagonal, 1, "Where they would be equal");
  for (const NumberBin& bin : results.number_bins) {
    chart.draw(html(R"(<g class="bin"><title>{0}</title><path d="M{1:.0f} {2:.0f}V{3:.0f}"/>)"
                    R"(<circle cx="{1:.0f}" cy="{4:.0f}" r="3"/></g>)",
                    count_text(bin.rows, "row"), chart.x_at(bin.rules), chart.y_at(bin.network - bin.spread),
                    chart.y_at(bin.network + bin.spread), chart.y_at(bin.network)));
  }
  return chart.figure("The " + results.model + "'s numbers against the rules'");
}

Html disagreement_html(const RunResults& results) {
  const RuleBase& base = results.chosen().base;
  const Score& score = reported_score(results.chosen());
  const std::uint64_t total = misses(score.fidelity);
  const char* row = base.standalone() ? "decided row" : "row";
  if (total == 0) return html("<p>They agree on all {}.</p>", count_text(score.fidelity.rows, row));

  std::vector<RuleIndex> worst(score.rules.size());
  std::iota(worst.begin(), worst.end(), 0);
  std::erase_if(worst, [&](RuleIndex rule) { return misses(score.rules[rule].precision) == 0; });
  std::ranges::stable_sort(worst, std::greater(), [&](RuleIndex rule) { return misses(score.rules[rule].precision); });
  worst.resize(std::min<std::size_t>(worst.size(), 8));
  HtmlRows rows;
  for (const RuleIndex rule : worst) {
    const Share& precision = score.rules[rule].precision;
    rows.push_back({rule < base.rules.size() ? fmt::format("Rule\u00a0{}", rule + 1) : "Otherwise",
                    printable(class_of(base, rule)), rival_text(score, rule, class_of(base, rule)),
                    count_text(misses(precision)) + " of " + count_text(precision.rows)});
  }
  return html(
      "<p>They disagree on {} of the {}, most often under these rules.</p>{}", count_text(total),
      count_text(score.fidelity.rows, row),
      html_table({"", "It gives", "The " + results.model + " gives instead", "Rows that differ"}, rows, "lllr"));
}

}  // namespace rulegen
