#include <fmt/format.h>

#include <algorithm>

#include "findings.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

using Warnings = std::vector<std::string>;

/// Whether the label of interest is clearly commoner under one of the model's answers than under another.
bool answers_tell_labels_apart(const Score& score) {
  double highest_low = 0, lowest_high = 1;
  for (const ClassScore& of : score.classes) {
    if (!of.network_label_rate.known()) continue;
    highest_low = std::max(highest_low, of.network_label_rate.low());
    lowest_high = std::min(lowest_high, of.network_label_rate.high());
  }
  return highest_low > lowest_high;
}

/// A model that has learnt nothing can still have a high accuracy, by always giving the commonest label.
void warn_of_weak_model(const Score& score, const Viewpoint& view, Warnings& warnings) {
  if (const auto explained = score.network_from_labels.r_squared(); explained && *explained <= 0) {
    warnings.push_back(fmt::format("The {} is no closer to the labels than their mean is: its R squared is {:.3f}.",
                                   view.model, *explained));
  }
  if (view.by_auc) {
    if (!score.network_auc || score.network_auc->low > 0.5) return;
    warnings.push_back(fmt::format("The {}'s AUC, {:.3f}, is not clearly above the 0.5 of guessing.", view.model,
                                   score.network_auc->value));
    return;
  }
  const ClassScore* commonest = commonest_class(score, &ClassScore::labelled);
  if (!score.network_accuracy.known() || score.network_accuracy.low() > commonest->labelled.value()) return;
  // Decisions that come without probabilities have no AUC, but may well give up accuracy to catch a rare label.
  if (commonest->labelled.value() >= 0.7 && answers_tell_labels_apart(score)) return;
  warnings.push_back(fmt::format("The {}'s accuracy, {}, is not clearly above the {} of always answering '{}'.",
                                 view.model, percent_text(score.network_accuracy), percent_text(commonest->labelled),
                                 printable(commonest->name)));
}

void warn_of_lost_classes(const Score& score, std::string_view model, Warnings& warnings) {
  std::vector<std::string> lost;
  std::vector<std::string> lost_by_both;
  for (const ClassScore& of : score.classes) {
    if (of.predicted > 0 || (!of.fidelity.known() && !of.coverage.known())) continue;
    (of.answered.known() && !of.fidelity.known() ? lost_by_both : lost).push_back("'" + printable(of.name) + "'");
  }
  const auto named = [](const auto& names) {
    return (names.size() == 1 ? "class " : "classes ") + abridged(names, 12);
  };
  if (!lost.empty()) warnings.push_back(fmt::format("The rules never predict {}.", named(lost)));
  if (!lost_by_both.empty()) {
    warnings.push_back(fmt::format("The rules never predict {}, and neither does the {}.", named(lost_by_both), model));
  }
}

std::string rule_name(const Score& score, std::size_t rule) {
  return rule + 1 < score.rules.size() ? fmt::format("rule {}", rule + 1) : "the default";
}

void warn_of_far_numbers(const Score& score, Extent usual, std::string_view which_rows, Warnings& warnings) {
  std::uint64_t rows = 0;
  std::vector<std::string> sources;
  const double width = usual.high - usual.low;
  for (std::size_t rule = 0; rule < score.rules.size(); ++rule) {
    const RuleScore& of = score.rules[rule];
    if (of.far_outside == 0) continue;
    rows += of.far_outside;
    const double farthest = usual.low - of.given.low > of.given.high - usual.high ? of.given.low : of.given.high;
    sources.push_back(fmt::format("{} from {}, as far as {}", count_text(of.far_outside), rule_name(score, rule),
                                  amount_text(farthest, width)));
  }
  if (rows == 0) return;
  warnings.push_back(fmt::format("On {} the rules give a number far outside the training range of {}: {}.",
                                 count_text(rows, which_rows), extent_text(usual, width), abridged(sources, 5)));
}

void warn_of_short_agreement(const Score& score, double asked, std::string_view which_rows, Warnings& warnings) {
  const auto is_short = [&](const Share& share) { return share.known() && share.high() < asked; };
  std::vector<std::string> which;
  if (is_short(score.fidelity)) which.push_back(fmt::format("all decided rows ({})", percent_text(score.fidelity)));
  for (std::size_t rule = 0; rule < score.rules.size(); ++rule) {
    const Share& agreement = score.rules[rule].alone.precision;
    if (is_short(agreement)) which.push_back(fmt::format("{} ({})", rule_name(score, rule), percent_text(agreement)));
  }
  if (which.empty()) return;
  warnings.push_back(fmt::format("On the {}s, agreement is clearly short of the {} of rules.min_agreement for {}.",
                                 which_rows, percent_text(asked), abridged(which, 6)));
}

}  // namespace

std::vector<std::string> run_warnings(const RunResults& results) {
  const auto& [base, train, test] = results.chosen();
  const Score& reported = reported_score(results.chosen());
  Warnings warnings;
  warn_of_lost_classes(train, results.model, warnings);
  for (const std::string& warning : results.warnings) warnings.push_back(printable(warning));
  if (base.standalone())
    warn_of_short_agreement(reported, results.min_agreement, test ? "held-out row" : "training row", warnings);
  warn_of_far_numbers(train, results.usual, "training row", warnings);
  if (test) warn_of_far_numbers(*test, results.usual, "held-out row", warnings);
  warn_of_weak_model(reported, Viewpoint(results), warnings);
  if (results.unfinished) {
    warnings.emplace_back("The run is unfinished: these are its best rules so far. Run the same command to go on.");
  }
  return warnings;
}

std::vector<std::string> evaluation_warnings(const Evaluation& evaluation) {
  Warnings warnings;
  warn_of_lost_classes(evaluation.score, evaluation.model, warnings);
  warn_of_far_numbers(evaluation.score, evaluation.usual, "row", warnings);
  for (const std::string& warning : evaluation.warnings) warnings.push_back(printable(warning));
  return warnings;
}

}  // namespace rulegen
