#include "rulegen/model/settle_decision.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/model/cut_off.hpp"

namespace rulegen {
namespace {

/// Our own network gets a cut-off when it would flag less than this share of the rows that carry a label.
constexpr double least_flagged_share = 0.2;
/// Among many classes, one with fewer rows is not what the model is for.
constexpr double least_rows_of_interest = 10;

class Settler {
 public:
  Settler(Decision asked, const DecisionEvidence& evidence)
      : decision_(std::move(asked)),
        evidence_(evidence),
        rows_(evidence.rows),
        classes_(evidence.model.classes()),
        labelled_(classes_.size()),
        answered_(classes_.size()) {
    std::vector<std::optional<ClassId>> class_of_label;
    for (const std::string& label : rows_.classes) class_of_label.push_back(match_class(label, classes_));
    for (std::size_t row = 0; row < evidence.answers.classes.size(); ++row) {
      answered_[evidence.answers.classes[row]] += weight(row);
      if (!rows_.labels.empty() && class_of_label[rows_.labels[row]])
        labelled_[*class_of_label[rows_.labels[row]]] += weight(row);
    }
  }

  Decision settled() && {
    const bool may_choose = std::exchange(decision_.automatic, false);
    classes_.empty() ? settle_number() : settle_classes(may_choose);
    if (!rows_.labels.empty() && !decision_.number) pair_names();
    return std::move(decision_);
  }

 private:
  double weight(std::size_t row) const { return rows_.weights.empty() ? 1 : rows_.weights[row]; }
  bool has_labels() const { return std::ranges::max(labelled_) > 0; }

  /// A cut-off on a number is two bands.
  void settle_number() {
    const std::string name = std::exchange(decision_.class_name, "");
    if (const auto threshold = std::exchange(decision_.threshold, std::nullopt)) {
      decision_.bands = {*threshold};
      if (!name.empty()) decision_.band_names = {"not " + name, name};
    } else if (!name.empty()) {
      throw InputError("decision.class: the {} gives a number, not classes", evidence_.model.noun());
    }
    decision_.number = decision_.bands.empty();
  }

  void settle_classes(bool may_choose) {
    if (!decision_.bands.empty()) decision_.number = false;
    if (decision_.number && decision_.threshold)
      throw InputError("decision.threshold makes classes, so it does not go with network.output: number");
    if (!decision_.class_name.empty()) {
      const auto named = match_class(decision_.class_name, classes_);
      if (!named) {
        throw InputError("decision.class: the {} has no class '{}'; it has {}", evidence_.model.noun(),
                         printable(decision_.class_name), printable(abridged(classes_, 8)));
      }
      decision_.class_name = classes_[*named];
    }
    if (decision_.likeliest()) {
      if (may_choose && evidence_.model.has_probabilities()) choose_cut_off();
      return;
    }
    if (!evidence_.model.has_probabilities()) {
      throw InputError("the decision is on a probability, and the {} gives only classes", evidence_.model.noun());
    }
    for (const double cut : decision_.threshold ? std::vector{*decision_.threshold} : decision_.bands) {
      if (cut <= 0 || cut > 1)
        throw InputError("decision.{}: {} is no probability above 0", decision_.threshold ? "threshold" : "bands",
                         number_text(cut));
    }
    if (!decision_.class_name.empty()) return;
    if (classes_.size() != 2) {
      throw InputError("decision.class must say whose probability decides: one of {}",
                       printable(abridged(classes_, 8)));
    }
    const std::vector<double>& counts = has_labels() ? labelled_ : answered_;
    decision_.class_name = classes_[counts[0] < counts[1] ? 0 : 1];
  }

  /// The class that the likeliest class would all but never be, if there is just one, or nothing else to explain.
  std::optional<std::size_t> neglected_class() const {
    const double row_weight =
        std::accumulate(answered_.begin(), answered_.end(), 0.0) / static_cast<double>(rows_.features.rows);
    std::vector<std::size_t> neglected;
    for (std::size_t i = 0; i < classes_.size(); ++i) {
      if (labelled_[i] == 0 || (!decision_.class_name.empty() && classes_[i] != decision_.class_name)) continue;
      if (decision_.class_name.empty() && classes_.size() > 2 && labelled_[i] < least_rows_of_interest * row_weight)
        continue;
      if (answered_[i] == 0 || (evidence_.own_network && answered_[i] < least_flagged_share * labelled_[i]))
        neglected.push_back(i);
    }
    const bool one_answer = std::ranges::count(answered_, 0.0) + 1 == std::ssize(answered_);
    if (neglected.empty() || (neglected.size() > 1 && !one_answer)) return std::nullopt;
    return std::ranges::max(neglected, {}, [&](std::size_t i) { return labelled_[i]; });
  }

  void choose_cut_off() {
    const auto rare = neglected_class();
    if (!rare) return;
    const std::vector<double> values = Decision{classes_[*rare]}.values(evidence_.answers, classes_);
    const ClassId label = match_class(classes_[*rare], rows_.classes).value_or(-1);
    std::vector<ScoredRow> scored(values.size());
    for (std::size_t row = 0; row < values.size(); ++row)
      scored[row] = {values[row], weight(row), rows_.labels[row] == label};
    decision_.threshold = cut_off_for(std::move(scored));
    decision_.automatic = decision_.threshold.has_value();
    if (decision_.automatic) decision_.class_name = classes_[*rare];
  }

  /// Outcomes and labels that share no name are paired by how often they meet, if there are as many of each.
  void pair_names() {
    const std::vector<std::string> outcomes = decision_.outcomes(classes_);
    const std::set<ClassId> labels(rows_.labels.begin(), rows_.labels.end());
    const auto is_outcome = [&](ClassId label) { return match_class(rows_.classes[label], outcomes).has_value(); };
    if (labels.size() != outcomes.size() || std::ranges::any_of(labels, is_outcome)) return;

    const std::vector<ClassId> given = decision_.decide(evidence_.answers, classes_).classes;
    std::map<std::pair<ClassId, ClassId>, double> meetings;
    std::vector<double> of_label(rows_.classes.size()), of_outcome(outcomes.size());
    for (std::size_t row = 0; row < given.size(); ++row) {
      meetings[{rows_.labels[row], given[row]}] += weight(row);
      of_label[rows_.labels[row]] += weight(row);
      of_outcome[given[row]] += weight(row);
    }
    // By how much more often than chance: with a rare label, every outcome meets the common one most.
    const double all = std::accumulate(of_label.begin(), of_label.end(), 0.0);
    std::vector<std::tuple<double, ClassId, ClassId>> pairs;
    for (const ClassId label : labels) {
      for (ClassId outcome = 0; outcome < std::ssize(outcomes); ++outcome) {
        const auto met = meetings.find({label, outcome});
        pairs.emplace_back(of_label[label] * of_outcome[outcome] / all - (met == meetings.end() ? 0 : met->second),
                           label, outcome);
      }
    }
    std::ranges::sort(pairs);
    std::vector<bool> taken(outcomes.size());
    for (const auto& [shortfall, label, outcome] : pairs) {
      if (!taken[outcome])
        taken[outcome] = decision_.outcome_of_label.try_emplace(rows_.classes[label], outcomes[outcome]).second;
    }
  }

  Decision decision_;
  const DecisionEvidence& evidence_;
  const Dataset& rows_;
  const std::vector<std::string>& classes_;
  std::vector<double> labelled_, answered_;  ///< The weight of the rows, for each of the model's classes.
};

}  // namespace

void check_decision(const Decision& asked) {
  if (asked.threshold && !asked.bands.empty())
    throw InputError("decision.threshold and decision.bands each make the decision; keep one");
  if (asked.band_names.empty()) return;
  if (asked.bands.empty()) throw InputError("decision.band_names needs decision.bands, the cut points between them");
  if (asked.band_names.size() != asked.bands.size() + 1) {
    throw InputError("decision.band_names has {}, and {} in decision.bands make {}",
                     count_text(asked.band_names.size(), "name"), count_text(asked.bands.size(), "cut point"),
                     count_text(asked.bands.size() + 1, "band"));
  }
  const std::set<std::string> distinct(asked.band_names.begin(), asked.band_names.end());
  if (distinct.size() < asked.band_names.size() || distinct.contains(""))
    throw InputError("decision.band_names: each band needs a name of its own");
}

Decision settle_decision(Decision asked, const DecisionEvidence& evidence) {
  return Settler(std::move(asked), evidence).settled();
}

}  // namespace rulegen
