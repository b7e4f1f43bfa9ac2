#include <algorithm>
#include <cmath>
#include <numeric>

#include "findings.hpp"
#include "rulegen/report/text.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

constexpr std::size_t largest_matrix = 30;
constexpr std::size_t largest_small_matrix = 6;
constexpr std::size_t longest_column_heading = 14;

Html matrix_line(const std::vector<std::uint64_t>& counts, std::size_t own) {
  const auto total = static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
  Html cells;
  for (std::size_t given = 0; given < counts.size(); ++given) {
    if (counts[given] == 0) {
      cells += Html::trusted(counts.size() > largest_small_matrix ? "<td></td>" : "<td>0</td>");
      continue;
    }
    // The square root makes even a rare confusion visible, and the shade stays pale enough for dark figures.
    const auto shade = std::lround(110 * std::sqrt(static_cast<double>(counts[given]) / total));
    cells += html(R"(<td style="background:#{}{:02x}">{}</td>)", given == own ? "1f5f9f" : "d9730d", shade,
                  count_text(counts[given]));
  }
  return cells;
}

Html matrix_html(const Confusion& matrix, const Score& score, std::string_view actual_name) {
  const bool large = matrix.size() > largest_small_matrix;
  const std::size_t longest =
      std::ranges::max(score.classes, {}, [](const ClassScore& of) { return of.name.size(); }).name.size();
  // A long name stands whole beside its line, with a number by which its column is known.
  const bool numbered = longest > longest_column_heading;
  Html names;
  Html lines;
  for (std::size_t id = 0; id < matrix.size(); ++id) {
    const std::string name = printable(score.classes[id].name);
    const std::string heading = numbered ? fmt::format("({})", id + 1) : name;
    names += html("<th><span>{}</span></th>", heading);
    lines += html("<tr><th>{}</th>{}</tr>\n", numbered ? fmt::format("{} {}", heading, name) : name,
                  matrix_line(matrix[id], id));
  }
  return html(R"(<div class=scroll><table class="matrix{}"><tr><th class=corner></th><th class=corner colspan="{}">)"
              R"(The rules give</th></tr><tr class="{}"><th class=corner>{}</th>{}</tr>{}</table></div>)",
              large ? " large" : "", matrix.size(), matrix.size() > 3 && longest > 3 && !numbered ? "upright" : "",
              actual_name, names, lines);
}

/// For more classes than a readable matrix holds.
Html commonest_confusions_html(const Confusion& matrix, const Score& score, std::string_view actual_name) {
  struct Pair {
    std::uint64_t rows;
    std::size_t actual;
    std::size_t given;
  };
  std::vector<Pair> pairs;
  for (std::size_t actual = 0; actual < matrix.size(); ++actual) {
    for (std::size_t given = 0; given < matrix.size(); ++given) {
      if (actual != given && matrix[actual][given] > 0) pairs.push_back({matrix[actual][given], actual, given});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &Pair::rows);
  HtmlRows rows;
  for (const Pair& pair : std::span(pairs).first(std::min<std::size_t>(pairs.size(), 15))) {
    rows.push_back(
        {printable(score.classes[pair.actual].name), printable(score.classes[pair.given].name), count_text(pair.rows)});
  }
  if (rows.empty()) return html("<p>No class is confused with another.</p>");
  return html("{}<p class=note>The commonest of {}; metrics.json has them all.</p>",
              html_table({actual_name, "The rules give", "Rows"}, rows, "llr"),
              count_text(pairs.size(), "confused pair"));
}

}  // namespace

Html confusion_html(const ScoredBase& member, std::vector<std::uint64_t> RuleScore::*actual,
                    std::string_view actual_name) {
  const Score& score = reported_score(member);
  const Confusion matrix = confusion(member.base, score, actual);
  return (matrix.size() > largest_matrix ? commonest_confusions_html : matrix_html)(matrix, score, actual_name);
}

}  // namespace rulegen
