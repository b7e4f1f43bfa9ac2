#include "rulegen/report/chart.hpp"

#include <cmath>
#include <numeric>

#include "support/catch.hpp"

using namespace rulegen;

TEST_CASE("html escapes every argument that is not markup") {
  CHECK(html("<b title=\"{}\">{}{}</b>", "\"'", std::string("<&>"), html("<i>{:.1f}</i>", 0.5)).markup() ==
        "<b title=\"&quot;&#39;\">&lt;&amp;&gt;<i>0.5</i></b>");
  CHECK(render_html("{{a}}{{#b}}hidden{{/b}}", {{"a", "{{b}}<"}, {"b", ""}}).markup() == "{{b}}&lt;");
}

TEST_CASE("every value falls inside the plot, whatever its scale") {
  const auto scale = GENERATE(Axis::Scale::plain, Axis::Scale::whole, Axis::Scale::percent, Axis::Scale::logarithmic);
  const auto values = GENERATE(std::vector<double>{1}, std::vector<double>{0.93, 0.9301}, std::vector<double>{3, 7e11},
                               std::vector<double>{1e-9, 2e-9}, std::vector<double>{5, 5});
  const Chart chart(axis_over("x", scale, values), axis_over("y", scale, values));
  for (const double value : values) {
    CHECK(chart.x_at(value) == Approx(280).margin(280));
    CHECK(chart.y_at(value) == Approx(150).margin(150));
  }
}

TEST_CASE("a long line is thinned, keeps its ends and skips what is not a number") {
  std::vector<double> x(100001);
  std::iota(x.begin(), x.end(), 0);
  std::vector<double> y = x;
  std::fill_n(y.begin() + 10, 5000, std::nan(""));
  Chart chart(axis_over("x", Axis::Scale::whole, x), axis_over("y", Axis::Scale::plain, y));
  chart.line(x, y, 0);
  const std::string svg = chart.figure("").markup();
  CHECK(svg.size() < 5000);
  CHECK_THAT(svg, !Says("nan"));
  for (const double end : {0.0, 1e5})
    CHECK_THAT(svg, Says(fmt::format("{:.1f},{:.1f} ", chart.x_at(end), chart.y_at(end))));
}
