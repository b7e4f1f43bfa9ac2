#include "findings.hpp"
#include "rulegen/report/chart.hpp"
#include "rulegen/report/text.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

/// The members whose rules the page holds: all, unless that would make it very long.
std::vector<std::size_t> members_to_show(const RunResults& results) {
  constexpr std::size_t most_premises = 10'000;
  std::size_t premises = 0;
  for (const ScoredBase& member : results.front) premises += member.base.size();
  const std::size_t stride = 1 + premises / most_premises;
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < results.front.size(); ++i) {
    if (i % stride == 0 || i == results.recommended) shown.push_back(i);
  }
  return shown;
}

std::string member_title(const RunResults& results, std::size_t index) {
  const ScoredBase& member = results.front[index];
  const Score& score = reported_score(member);
  return fmt::format("{}: fidelity {}{}{}", size_text(member.base), percent_text(score.fidelity),
                     score.accuracy.known() ? ", accuracy " + percent_text(score.accuracy) : "",
                     index == results.recommended ? " (recommended)" : "");
}

void mark_members(Chart& chart, const RunResults& results, const std::vector<std::size_t>& shown) {
  const auto across = [&](const ScoredBase& member) { return chart.x_at(static_cast<double>(member.base.size())); };
  const double recommended = across(results.chosen());
  chart.draw(html(R"(<path class="frame" stroke-dasharray="3 3" d="M{0:.1f} {3:.0f}V{4:.0f}"/>)"
                  R"(<text x="{0:.1f}" y="{4:.0f}" dy="-8" dx="{1}" text-anchor="{2}">recommended</text>)",
                  recommended, recommended < 400 ? 6 : -6, recommended < 400 ? "start" : "end", chart.top(),
                  chart.bottom()));
  for (const std::size_t index : shown) {
    const ScoredBase& member = results.front[index];
    chart.draw(html(R"(<circle class="point" cx="{:.1f}" cy="{:.1f}" r="{}" data-member="{}" tabindex="0" )"
                    "role=\"button\" aria-pressed=\"false\"><title>{}</title></circle>\n",
                    across(member), chart.y_at(reported_score(member).fidelity.value()), shown.size() > 40 ? 3.2 : 4.5,
                    index, member_title(results, index)));
  }
}

Html front_plot(const RunResults& results, const std::vector<std::size_t>& shown) {
  std::vector<double> sizes;
  std::vector<double> reported;
  std::vector<double> training;
  for (const ScoredBase& member : results.front) {
    sizes.push_back(static_cast<double>(member.base.size()));
    reported.push_back(reported_score(member).fidelity.value());
    training.push_back(member.train.fidelity.value());
  }
  std::vector<double> both = reported;
  both.insert(both.end(), training.begin(), training.end());
  Chart chart(axis_over("Size in premises", Axis::Scale::whole, sizes),
              axis_over("Fidelity to the " + results.model, Axis::Scale::percent, both));
  const bool held_out = results.chosen().test.has_value();
  chart.line(sizes, training, held_out ? 1 : 0, "Training rows");
  if (held_out) chart.line(sizes, reported, 0, "Held-out rows");
  mark_members(chart, results, shown);
  return chart.figure("Fidelity of the best rule base at each size");
}

Html member_panel(const RunResults& results, std::size_t index) {
  const ScoredBase& member = results.front[index];
  return html(R"(<div class="member" data-member="{}" hidden><h3>{}</h3>{})"
              "<p class=note>To use it: <code>rulegen export front.json --premises {} --to json</code></p></div>\n",
              index, member_title(results, index), rule_table_html(member, results.layout, false), member.base.size());
}

}  // namespace

FrontHtml front_html(const RunResults& results) {
  const std::vector<std::size_t> shown = members_to_show(results);
  FrontHtml parts{.plot = front_plot(results, shown)};
  if (shown.size() < results.front.size()) {
    parts.plot +=
        html("<p class=note>{} of the {} are marked; front.json has them all.</p>", shown.size(), results.front.size());
  }
  for (const std::size_t index : shown) {
    parts.choices += html(R"(<option value="{}">{}</option>)", index, member_title(results, index));
    parts.members += member_panel(results, index);
  }
  return parts;
}

}  // namespace rulegen
