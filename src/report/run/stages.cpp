#include <algorithm>

#include "findings.hpp"
#include "rulegen/report/chart.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/report/wording.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

/// Most progress comes early, so a long run gets a logarithmic axis of steps, which leaves out step 0.
Chart chart_over(const std::vector<Curve>& curves, const std::string& x_title, const std::string& y_title) {
  const bool long_run = !curves.front().x.empty() && curves.front().x.back() > 50;
  std::vector<double> x;
  std::vector<double> y;
  for (const Curve& curve : curves) {
    for (std::size_t i = 0; i < curve.x.size(); ++i) {
      if (long_run && curve.x[i] == 0) continue;
      x.push_back(curve.x[i]);
      y.push_back(curve.y[i]);
    }
  }
  return {axis_over(x_title, long_run ? Axis::Scale::logarithmic : Axis::Scale::whole, x),
          axis_over(y_title, Axis::Scale::plain, y)};
}

void draw_each(Chart& chart, const std::vector<Curve>& curves) {
  for (std::size_t i = 0; i < curves.size(); ++i) chart.line(curves[i].x, curves[i].y, i, curves[i].name);
}

/// The median island, in a band from the worst to the best. All islands are recorded at the same generations.
void draw_spread(Chart& chart, const std::vector<Curve>& islands) {
  const Curve& shortest = *std::ranges::min_element(islands, {}, [](const Curve& curve) { return curve.y.size(); });
  std::vector<double> worst;
  std::vector<double> median;
  std::vector<double> best;
  std::vector<double> values(islands.size());
  for (std::size_t point = 0; point < shortest.y.size(); ++point) {
    std::ranges::transform(islands, values.begin(), [&](const Curve& curve) { return curve.y[point]; });
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    worst.push_back(std::ranges::min(values));
    median.push_back(*middle);
    best.push_back(std::ranges::max(values));
  }
  chart.band(shortest.x, worst, best, 0);
  chart.line(shortest.x, median, 0,
             fmt::format("Median of {}, between the worst and the best", count_text(islands.size(), "island")));
}

Html changed_rules_html(std::string_view heading, const std::vector<Rule>& rules, const Layout& layout) {
  constexpr std::size_t most = 20;
  if (rules.empty()) return {};
  HtmlRows rows;
  for (const Rule& rule : std::span(rules).first(std::min(rules.size(), most))) {
    rows.push_back({condition_html(rule, layout), conclusion_text(rule.then)});
  }
  if (rules.size() > most) rows.push_back({"and " + count_text(rules.size() - most, "more rule"), ""});
  return html("<div>{}</div>", html_table({heading, "Then"}, rows, "ll"));
}

}  // namespace

Html network_html(const RunResults& results) {
  if (results.learning.empty()) return html_facts(results.network);
  Chart chart = chart_over(results.learning, "Epoch", "Loss (lower is better)");
  draw_each(chart, results.learning);
  return html("{}{}", chart.figure("The network's loss after each epoch"), html_facts(results.network));
}

Html search_html(const RunResults& results) {
  constexpr std::size_t most_lines = 8;
  if (results.fitness.empty()) return html_facts(results.search);
  Chart chart = chart_over(results.fitness, "Generation", "Best fitness (higher is better)");
  (results.fitness.size() > most_lines ? draw_spread : draw_each)(chart, results.fitness);
  return html("{}{}", chart.figure("Each island's best fitness by generation"), html_facts(results.search));
}

Html simplifier_html(const RunResults& results) {
  if (!results.simplified || results.simplified->rules_before == 0) return {};
  const SimplifierWork& work = *results.simplified;
  const RuleBase& base = results.chosen().base;
  const char* proof = work.proven_minimal && !base.gives_numbers()
                          ? " Each run of rules of one class is proven minimal, given the other rules."
                          : "";
  if (work.removed.empty() && work.added.empty()) return html("<p>Nothing: it found no shorter form.{}</p>", proof);
  return html(
      "<p>It went from {} with {} to {} with {}, and every possible row keeps its outcome.{}</p>"
      "<div class=pair>{}{}</div>",
      count_text(work.rules_before, "rule"), count_text(work.premises_before, "premise"),
      count_text(base.rules.size(), "rule"), count_text(base.size(), "premise"), proof,
      changed_rules_html("Removed", work.removed, results.layout),
      changed_rules_html("Put in their place", work.added, results.layout));
}

}  // namespace rulegen
