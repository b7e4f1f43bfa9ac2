#include <sstream>

#include "embedded/run_html.hpp"
#include "embedded/run_js.hpp"
#include "findings.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

Html warnings_html(const RunResults& results) {
  Html boxes;
  for (const std::string& warning : run_warnings(results)) boxes += html("<p class=warning>{}</p>\n", warning);
  return boxes;
}

Html left_out_html(Facts columns) {
  constexpr std::size_t most = 40;
  if (columns.size() > most) {
    columns[most] = {"…", "and " + count_text(columns.size() - most, "more column")};
    columns.resize(most + 1);
  }
  return html_facts(columns);
}

/// config.yaml has a comment on each setting. They are dropped here, since they would fill pages in print.
std::string without_comments(const std::string& yaml) {
  std::istringstream lines(yaml);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) kept.append(line).push_back('\n');
  }
  return kept;
}

std::string run_subtitle(const RunResults& results) {
  const ScoredBase& chosen = results.chosen();
  return fmt::format("{} · {} · {}{} · {}", size_text(chosen.base), results.data_name,
                     count_text(chosen.train.rows, "training row"),
                     chosen.test ? ", " + count_text(chosen.test->rows) + " held out" : "",
                     count_text(chosen.train.classes.size(), "class"));
}

Html run_body(const RunResults& results) {
  const ScoredBase& chosen = results.chosen();
  const Score& score = reported_score(chosen);
  const bool labelled = score.accuracy.known();
  const FrontHtml front = front_html(results);
  return render_html(
      embedded::run_html,
      {{"model", results.model},
       {"rows", count_text(score.rows, chosen.test ? "held-out row" : "training row")},
       {"held_out", chosen.test ? "yes" : ""},
       {"labelled", labelled ? "yes" : ""},
       {"warnings", warnings_html(results)},
       {"fidelity", percent_text(score.fidelity)},
       {"rules", rule_table_html(chosen, results.layout, true)},
       {"tiles", tiles_html(results)},
       {"classes", classes_html(results)},
       {"paper", html_facts(results.paper)},
       {"reason", results.reason},
       {"front", front.plot},
       {"choices", front.choices},
       {"members", front.members},
       {"against_network", confusion_html(chosen, &RuleScore::by_answer, "The " + results.model + " gives")},
       {"against_labels", labelled ? confusion_html(chosen, &RuleScore::by_label, "The label is") : Html()},
       {"disagreement", disagreement_html(results)},
       {"columns", columns_html(results)},
       {"left_out", left_out_html(results.left_out)},
       {"network", network_html(results)},
       {"search", search_html(results)},
       {"simplifier", simplifier_html(results)},
       {"provenance", html_facts(results.provenance)},
       {"settings", without_comments(results.settings_yaml)}});
}

}  // namespace

std::string report_html(const RunResults& results) {
  const std::string& target = results.layout.target;
  const std::string title = target.empty() ? "Rules that explain the " + results.model : "Rules for “" + target + "”";
  return html_page(title, run_subtitle(results), run_body(results), embedded::run_js);
}

}  // namespace rulegen
