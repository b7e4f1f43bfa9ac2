#include "findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// Below this share of the rows, a class is rare.
constexpr double rare_share = 0.25;

/// The class that leaves all others together rare, if there is one.
std::optional<std::size_t> dominant_class(const Score& score, Share ClassScore::*share) {
  const ClassScore* commonest = commonest_class(score, share);
  if (commonest == nullptr || (commonest->*share).value() <= 1 - rare_share) return std::nullopt;
  return commonest - score.classes.data();
}

}  // namespace

Viewpoint::Viewpoint(const RunResults& results)
    : model(results.model),
      decision(results.decision),
      layout(results.layout),
      seen(results.seen),
      usual(results.usual) {
  settle(results.chosen().train, results.class_of_interest);
}

Viewpoint::Viewpoint(const Evaluation& evaluation)
    : model(evaluation.model),
      decision(evaluation.decision),
      layout(evaluation.layout),
      seen(evaluation.seen),
      usual(evaluation.usual) {
  settle(evaluation.score, evaluation.class_of_interest);
}

void Viewpoint::settle(const Score& score, const std::string& class_of_interest) {
  weighted = score.decided.weights.has_value();
  label_of_interest = class_of_interest;
  for (const auto& [label, outcome] : decision.outcome_of_label) {
    if (outcome == class_of_interest) label_of_interest = label;
  }
  answered = commonest_class(score, &ClassScore::answered) != nullptr || score.from_network.known();
  const auto share_of = [&](std::size_t id) {
    return (answered ? score.classes[id].answered : score.classes[id].labelled).value();
  };
  std::vector<std::size_t> occurring;
  for (std::size_t id = 0; id < score.classes.size(); ++id) {
    if (share_of(id) > 0) occurring.push_back(id);
    if (score.classes[id].name == class_of_interest) flagged = id;
  }
  if (occurring.size() == 2) {
    const std::size_t rarer = std::ranges::min(occurring, {}, share_of);
    if (!flagged || share_of(rarer) < rare_share) flagged = rarer;
  }
  rare_flags = answered && flagged && share_of(*flagged) < rare_share;
  constant_answer = dominant_class(score, &ClassScore::answered);
  constant_label = dominant_class(score, &ClassScore::labelled);
  // A cut-off gives up accuracy on purpose.
  by_auc = score.network_auc && (constant_label || rare_flags || !decision.likeliest());
}

std::string size_text(const RuleBase& base) {
  if (base.rules.empty() && base.size() > 0) return "One score with " + count_text(base.size(), "premise");
  if (base.rules.empty()) return base.standalone() ? "No rule" : "No rule but the default";
  return count_text(base.rules.size(), "rule") + " with " + count_text(base.size(), "premise");
}

const char* default_word(const RuleBase& base) {
  return base.rules.empty() && base.size() > 0 ? "always" : "otherwise";
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string interval_text(const Share& share) {
  std::string low = percent_text(share.low());
  low.pop_back();
  return fmt::format("{}-{}", low, percent_text(share.high()));
}

std::string amount_text(double value, double scale) {
  const double beyond = scale > 0 && std::abs(value) > scale ? std::log10(std::abs(value) / scale) : 0;
  const int digits = 3 + static_cast<int>(std::min(std::ceil(beyond), 12.0));
  const auto rounded = parse_number(fmt::format("{:.{}g}", value, digits));
  return rounded ? number_text(*rounded) : fmt::format("{}", value);
}

std::string extent_text(Extent extent, double scale) {
  if (!extent.known()) return "-";
  const std::string low = amount_text(extent.low, scale), high = amount_text(extent.high, scale);
  return low == high ? low : low + " to " + high;
}

const Score& reported_score(const ScoredBase& member) { return member.test ? *member.test : member.train; }

const ClassScore* commonest_class(const Score& score, Share ClassScore::*share) {
  const auto found =
      std::ranges::max_element(score.classes, {}, [&](const ClassScore& of) { return (of.*share).value(); });
  return found != score.classes.end() && ((*found).*share).known() ? &*found : nullptr;
}

bool needs_rules_above(const RuleBase& base, const RuleScore& rule) {
  constexpr double clear_loss = 0.1;
  const bool answered = rule.alone.precision.known();
  const Share& alone = answered ? rule.alone.precision : rule.alone.accuracy;
  const Share& in_place = answered ? rule.precision : rule.accuracy;
  if (base.standalone() || !alone.known() || alone.rows == in_place.rows) return false;
  const double loss = (in_place.known() ? in_place.value() : 1) - alone.value();
  return loss >= clear_loss || (loss > 0 && alone.value() < 0.5);
}

std::vector<std::string> decision_sentences(const Viewpoint& view) {
  const Decision& decision = view.decision;
  std::vector<std::string> sentences;
  if (!decision.text().empty()) {
    sentences.push_back(fmt::format("{}: {}.", decision.number ? "Explained" : "Decision", printable(decision.text())));
  }
  if (decision.threshold && decision.automatic) {
    sentences.push_back(fmt::format(
        "rulegen chose this cut-off, because '{}' is hardly ever the {}'s likeliest class. It flags about as many "
        "training rows as carry that label, or a whole group of equal risk; --threshold sets your own.",
        printable(decision.class_name), view.model));
  }
  std::vector<std::string> pairs;
  for (const auto& [label, outcome] : decision.outcome_of_label)
    pairs.push_back(fmt::format("'{}' for the label '{}'", printable(outcome), printable(label)));
  if (!pairs.empty()) sentences.push_back("Counted as right: " + abridged(pairs, 6) + '.');
  if (view.weighted) sentences.emplace_back("The figures follow the rows' weights; counts of rows do not.");
  return sentences;
}

std::string overlooked_sentence(const RunResults& results) {
  constexpr std::size_t most = 8;
  std::vector<Reliance> overlooked;
  std::ranges::copy_if(results.reliance, std::back_inserter(overlooked), &Reliance::overlooked);
  if (overlooked.empty()) return "";
  std::ranges::stable_sort(overlooked, std::greater(),
                           [](const Reliance& on) { return std::pair(on.excluded, on.network); });
  std::vector<std::string> names;
  names.reserve(overlooked.size());
  for (const Reliance& on : overlooked) {
    names.push_back(fmt::format("{} ({}{})", printable(on.name), percent_text(on.network.value_or(0)),
                                on.excluded ? ", in rules.exclude" : ""));
  }
  return fmt::format("The {} relies on columns that the rules do not use: {}. {}", results.model, abridged(names, most),
                     results.chosen().base.gives_numbers()
                         ? "Shuffling one moves its number by that share of the usual difference between two rows."
                         : "Shuffling one changes its outcome on that share of the rows.");
}

}  // namespace rulegen
