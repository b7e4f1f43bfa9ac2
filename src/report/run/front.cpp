#include "rulegen/core/text.hpp"
#include "rulegen/report/chart.hpp"
#include "rulegen/report/text.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

/// The members whose rules the page holds: all, unless that would make it very long.
std::vector<std::size_t> members_to_show(const RunResults& results) {
  constexpr std::size_t most_premises = 5'000;
  std::size_t premises = 0;
  for (const ScoredBase& member : results.front) premises += member.base.size();
  const std::size_t stride = 1 + premises / most_premises;
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < results.front.size(); ++i) {
    if (i % stride == 0 || i == results.recommended) shown.push_back(i);
  }
  return shown;
}

/// The members' leading figures.
using FrontTotals = std::vector<std::vector<Total>>;

std::string member_title(const RunResults& results, const FrontTotals& totals, std::size_t index) {
  std::vector<std::string> figures;
  for (const Total& total : totals[index]) {
    if (total.value && !total.heading.empty()) figures.push_back(total.heading + ' ' + total.shown.text);
  }
  return fmt::format("{}: {}{}", size_text(results.front[index].base), joined(figures),
                     index == results.recommended ? " (recommended)" : "");
}

/// One figure of each member. A member without it, as one that flags no row, stands at 0.
std::vector<double> figure_by_member(const FrontTotals& totals, std::size_t figure) {
  std::vector<double> values;
  values.reserve(totals.size());
  for (const std::vector<Total>& of_member : totals) values.push_back(of_member[figure].value.value_or(0));
  return values;
}

void mark_members(Chart& chart, const RunResults& results, const FrontTotals& totals,
                  const std::vector<std::size_t>& shown) {
  const auto across = [&](const ScoredBase& member) { return chart.x_at(static_cast<double>(member.base.size())); };
  const double recommended = across(results.chosen());
  chart.draw(html(R"(<path class="frame" stroke-dasharray="3 3" d="M{0:.1f} {3:.0f}V{4:.0f}"/>)"
                  R"(<text x="{0:.1f}" y="{4:.0f}" dy="-8" dx="{1}" text-anchor="{2}">recommended</text>)",
                  recommended, recommended < 400 ? 6 : -6, recommended < 400 ? "start" : "end", chart.top(),
                  chart.bottom()));
  const std::vector<double> heights = figure_by_member(totals, 0);
  for (const std::size_t index : shown) {
    // The points are one stop of the Tab key, and the arrow keys move among them.
    chart.draw(html(R"(<circle class="point" cx="{:.1f}" cy="{:.1f}" r="{}" data-member="{}" tabindex="{}" )"
                    "role=\"button\" aria-pressed=\"false\"><title>{}</title></circle>\n",
                    across(results.front[index]), chart.y_at(heights[index]), shown.size() > 40 ? 3.2 : 4.5, index,
                    index == results.recommended ? 0 : -1, member_title(results, totals, index)));
  }
}

Html front_plot(const RunResults& results, const Viewpoint& view, const FrontTotals& totals,
                const std::vector<std::size_t>& shown) {
  std::vector<double> sizes;
  FrontTotals training;
  for (const ScoredBase& member : results.front) {
    sizes.push_back(static_cast<double>(member.base.size()));
    training.push_back(totals_of(member.base, member.train, view));
  }
  const std::string rows = capitalised(reported_rows(results.chosen())) + 's';
  std::vector<Curve> curves{{rows, sizes, figure_by_member(totals, 0)}};
  if (results.chosen().test) curves.push_back({"Training rows", sizes, figure_by_member(training, 0)});
  std::string title = capitalised(totals[0][0].name);
  if (view.rare_flags && !results.chosen().base.standalone()) {
    title = "Share of the flags";
    for (Curve& curve : curves) curve.name += ", " + totals[0][0].heading;
    curves.push_back({rows + ", " + totals[0][1].heading, sizes, figure_by_member(totals, 1)});
  }
  std::vector<double> heights;
  for (const Curve& curve : curves) heights.insert(heights.end(), curve.y.begin(), curve.y.end());
  Chart chart(axis_over("Size in premises", Axis::Scale::whole, sizes),
              axis_over(title, totals[0][0].is_share ? Axis::Scale::percent : Axis::Scale::plain, heights));
  for (std::size_t i = curves.size(); i-- > 0;) chart.line(sizes, curves[i].y, i, curves[i].name);
  mark_members(chart, results, totals, shown);
  return chart.figure(title + ", for the best rule base at each size");
}

Html member_panel(const ScoredBase& member, const Viewpoint& view, std::size_t index, const std::string& title) {
  return html(R"(<div class="member" data-member="{}" hidden><h3>{}</h3>{}{})"
              "<p class=note>To use it: <code>rulegen export front.json --premises {} --to json</code></p></div>\n",
              index, title, rule_base_html(member, view), tiles_html(member, view), member.base.size());
}

}  // namespace

FrontHtml front_html(const RunResults& results, const Viewpoint& view) {
  const std::vector<std::size_t> shown = members_to_show(results);
  FrontTotals totals;
  for (const ScoredBase& member : results.front) totals.push_back(totals_of(member.base, reported_score(member), view));
  FrontHtml parts{.plot = front_plot(results, view, totals, shown)};
  if (shown.size() < results.front.size()) {
    parts.plot +=
        html("<p class=note>{} of the {} are marked; front.json has them all.</p>", shown.size(), results.front.size());
  }
  for (const std::size_t index : shown) {
    const std::string title = member_title(results, totals, index);
    parts.choices += html(R"(<option value="{}">{}</option>)", index, title);
    parts.members += member_panel(results.front[index], view, index, title);
  }
  return parts;
}

}  // namespace rulegen
