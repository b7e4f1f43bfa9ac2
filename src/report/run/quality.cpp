#include <algorithm>
#include <numeric>

#include "findings.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

Html tile_html(const std::string& name, const ScoredBase& member, Share Score::*figure) {
  const Share share = reported_score(member).*figure;
  if (!share.known()) return {};
  const Share training = member.test ? member.train.*figure : Share{};
  return html("<div>{}<strong>{}</strong><small>95% interval {}</small><small>{}</small></div>", name,
              percent_text(share), interval_text(share, "–"),
              training.known() ? percent_text(training) + " on training rows" : "");
}

std::uint64_t misses(Share share) { return share.rows - share.hits; }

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

Html tiles_html(const RunResults& results) {
  Html tiles = tile_html("Fidelity to the " + results.model, results.chosen(), &Score::fidelity);
  tiles += tile_html("Accuracy of the rules", results.chosen(), &Score::accuracy);
  tiles += tile_html("Accuracy of the " + results.model, results.chosen(), &Score::network_accuracy);
  return tiles;
}

Html classes_html(const RunResults& results) {
  constexpr std::size_t most = 40;
  const Score& score = reported_score(results.chosen());
  HtmlRows rows;
  for (const std::size_t id : classes_to_show(score, most)) {
    const ClassScore& of = score.classes[id];
    rows.push_back({printable(of.name), count_text(of.fidelity.rows), count_text(of.predicted), share_html(of.fidelity),
                    percent_text(of.coverage)});
  }
  Html table = html_table({"Class", "Given by the " + results.model, "Given by the rules", "Fidelity", "Coverage"},
                          rows, "lrrlr");
  if (score.classes.size() > most) {
    table += html("<p>These are the {} classes of {} with the lowest fidelity; metrics.json has them all.</p>", most,
                  count_text(score.classes.size()));
  }
  return table;
}

Html disagreement_html(const RunResults& results) {
  const RuleBase& base = results.chosen().base;
  const Score& score = reported_score(results.chosen());
  const std::uint64_t total = misses(score.fidelity);
  if (total == 0) return html("<p>They agree on all {}.</p>", count_text(score.rows, "row"));

  std::vector<RuleIndex> worst(score.rules.size());
  std::iota(worst.begin(), worst.end(), 0);
  std::erase_if(worst, [&](RuleIndex rule) { return misses(score.rules[rule].precision) == 0; });
  std::ranges::stable_sort(worst, std::greater(), [&](RuleIndex rule) { return misses(score.rules[rule].precision); });
  worst.resize(std::min<std::size_t>(worst.size(), 8));
  HtmlRows rows;
  for (const RuleIndex rule : worst) {
    const Share precision = score.rules[rule].precision;
    rows.push_back({rule < base.rules.size() ? fmt::format("Rule\u00a0{}", rule + 1) : "Otherwise",
                    printable(class_of(base, rule)), rival_text(score, rule, class_of(base, rule)),
                    count_text(misses(precision)) + " of " + count_text(precision.rows)});
  }
  return html(
      "<p>They disagree on {} of the {}, most often under these rules.</p>{}", count_text(total),
      count_text(score.fidelity.rows, "row"),
      html_table({"", "It gives", "The " + results.model + " gives instead", "Rows that differ"}, rows, "lllr"));
}

}  // namespace rulegen
