#include <sstream>

#include "embedded/run_html.hpp"
#include "embedded/run_js.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

Html paragraphs_html(const char* style, const std::vector<std::string>& sentences) {
  Html paragraphs;
  for (const std::string& sentence : sentences) paragraphs += html("<p class={}>{}</p>\n", style, printable(sentence));
  return paragraphs;
}

/// The figures by which to judge the rules at a glance.
Html headline_html(const ScoredBase& member, const Viewpoint& view) {
  Html figures;
  for (const Total& total : totals_of(member.base, reported_score(member), view)) {
    if (total.value && total.of_imitation)
      figures += html("<li>{}: <b>{}</b></li>", capitalised(total.name), total.shown.text);
  }
  return figures;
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
  return fmt::format("{} · {} · {}{}{}", size_text(chosen.base), results.data_name,
                     count_text(chosen.train.rows, "training row"),
                     chosen.test ? ", " + count_text(chosen.test->rows) + " held out" : "",
                     chosen.base.gives_numbers() ? "" : " · " + count_text(chosen.train.classes.size(), "class"));
}

Html run_body(const RunResults& results) {
  const ScoredBase& chosen = results.chosen();
  const Score& score = reported_score(chosen);
  const Viewpoint view(results);
  const bool of_classes = !chosen.base.gives_numbers();
  const FrontHtml front = front_html(results, view);
  return render_html(
      embedded::run_html,
      {{"model", results.model},
       {"rows", count_text(score.rows, reported_rows(chosen))},
       {"held_out", chosen.test ? "yes" : ""},
       {"standalone", chosen.base.standalone() ? percent_text(results.min_agreement) : ""},
       {"listed", chosen.base.standalone() || chosen.base.rules.empty() ? "" : "yes"},
       {"scores", chosen.base.scores.empty() ? "" : "yes"},
       {"decision", paragraphs_html("decision", decision_sentences(view))},
       {"warnings", paragraphs_html("warning", run_warnings(results))},
       {"headline", headline_html(chosen, view)},
       {"rules", rule_base_html(chosen, view)},
       {"hints", paragraphs_html("hint", results.hints)},
       {"overlooked", overlooked_sentence(results)},
       {"term_curves", term_curves_html(results)},
       {"tiles", tiles_html(chosen, view)},
       {"by_auc", view.by_auc ? "yes" : ""},
       {"classes", classes_html(chosen, view)},
       {"numbers_plot", numbers_plot_html(results)},
       {"paper", html_facts(results.paper)},
       {"reason", results.reason},
       {"front", front.plot},
       {"choices", front.choices},
       {"members", front.members},
       {"against_network",
        of_classes ? confusion_html(chosen, &RuleScore::by_answer, "The " + results.model + " gives") : Html()},
       {"against_labels",
        score.accuracy.known() ? confusion_html(chosen, &RuleScore::by_label, "The label is") : Html()},
       {"disagreement", of_classes ? disagreement_html(results) : Html()},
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
