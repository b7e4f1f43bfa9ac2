#include "findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// Warns when the model does no better than always giving the commonest label, which can look like a high accuracy.
void warn_of_weak_model(const Score& score, std::string_view model, std::vector<std::string>& warnings) {
  if (!score.network_accuracy.known()) return;
  const ClassScore& commonest =
      *std::ranges::max_element(score.classes, {}, [](const ClassScore& of) { return of.coverage.rows; });
  const Share guessing{commonest.coverage.rows, score.accuracy.rows};
  if (score.network_accuracy.low() > guessing.value()) return;
  warnings.push_back(fmt::format("The {}'s accuracy, {}, is not clearly above the {} of always answering '{}'.", model,
                                 percent_text(score.network_accuracy), percent_text(guessing),
                                 printable(commonest.name)));
}

}  // namespace

std::string size_text(const RuleBase& base) {
  if (base.rules.empty()) return "No rule but the default";
  return count_text(base.rules.size(), "rule") + " with " + count_text(base.size(), "premise");
}

std::string interval_text(Share share, std::string_view dash) {
  std::string low = percent_text(share.low());
  low.pop_back();
  return fmt::format("{}{}{}", low, dash, percent_text(share.high()));
}

const Score& reported_score(const ScoredBase& member) { return member.test ? *member.test : member.train; }

std::vector<std::size_t> classes_to_show(const Score& score, std::size_t most) {
  std::vector<std::size_t> shown(score.classes.size());
  std::iota(shown.begin(), shown.end(), 0);
  if (shown.size() <= most) return shown;
  std::ranges::stable_sort(shown, {}, [&](std::size_t id) {
    const Share share = score.fidelity.known() ? score.classes[id].fidelity : score.classes[id].coverage;
    return share.known() ? share.value() : 2;
  });
  shown.resize(most);
  return shown;
}

std::vector<std::string> all_warnings(const Score& score, std::string_view model,
                                      const std::vector<std::string>& others) {
  std::vector<std::string> lost;
  std::vector<std::string> lost_by_both;
  for (const ClassScore& of : score.classes) {
    if (of.predicted > 0 || (!of.fidelity.known() && !of.coverage.known())) continue;
    (score.fidelity.known() && !of.fidelity.known() ? lost_by_both : lost).push_back("'" + printable(of.name) + "'");
  }
  const auto named = [](const auto& names) {
    return (names.size() == 1 ? "class " : "classes ") + abridged(names, 12);
  };
  std::vector<std::string> warnings;
  if (!lost.empty()) warnings.push_back(fmt::format("The rules never predict {}.", named(lost)));
  if (!lost_by_both.empty()) {
    warnings.push_back(fmt::format("The rules never predict {}, and neither does the {}.", named(lost_by_both), model));
  }
  for (const std::string& warning : others) warnings.push_back(printable(warning));
  return warnings;
}

std::vector<std::string> run_warnings(const RunResults& results) {
  std::vector<std::string> warnings = all_warnings(results.chosen().train, results.model, results.warnings);
  warn_of_weak_model(reported_score(results.chosen()), results.model, warnings);
  if (results.unfinished) {
    warnings.emplace_back("The run is unfinished: these are its best rules so far. Run the same command to go on.");
  }
  return warnings;
}

}  // namespace rulegen
