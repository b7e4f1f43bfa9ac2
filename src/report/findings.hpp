#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/report/results.hpp"

/// What the text, the page and metrics.json all say about a score, in sentences. All text is printable.
namespace rulegen {

/// What is being explained, and so which figures matter. It is settled once, on the training rows or the whole table,
/// so that the held-out rows, every member of the front and every group are shown by the same figures.
struct Viewpoint {
  explicit Viewpoint(const RunResults& results);
  explicit Viewpoint(const Evaluation& evaluation);

  std::string model;
  const Decision& decision;
  const Layout& layout;
  const std::vector<SeenCells>& seen;
  Extent usual;
  std::string label_of_interest;
  bool weighted = false;
  bool answered = false;  ///< Whether there is a model to compare with.
  /// The class that is acted on, as a position in the score's classes: the rarer of two, or the class of interest.
  std::optional<std::size_t> flagged;
  bool rare_flags = false;  ///< Whether that class is so rare that fidelity says little.
  /// An outcome, and a label, so common that always giving it would look good.
  std::optional<std::size_t> constant_answer, constant_label;
  bool by_auc = false;  ///< Whether the model is judged by AUC, and not by accuracy.

 private:
  void settle(const Score& score, const std::string& class_of_interest);
};

/// "3 rules with 7 premises"
std::string size_text(const RuleBase& base);

/// What stands in place of the default's conditions.
const char* default_word(const RuleBase& base);

/// With its first letter in upper case.
std::string capitalised(std::string text);

/// "93.9-99.3%"
std::string interval_text(const Share& share);

/// Rounded to three digits of `scale`, or of itself if it is smaller.
std::string amount_text(double value, double scale);
/// "12.5 to 48"
std::string extent_text(Extent extent, double scale);

/// The score on the held-out rows, or without any, on the training rows.
const Score& reported_score(const ScoredBase& member);

/// The class with the greatest `share`; null when that is not known.
const ClassScore* commonest_class(const Score& score, Share ClassScore::*share);

/// Whether a rule of an ordered list is right much less often by itself than in its place.
bool needs_rules_above(const RuleBase& base, const RuleScore& rule);

/// The decision and the weights, a sentence or two each. None for the likeliest class on rows that count alike.
std::vector<std::string> decision_sentences(const Viewpoint& view);

/// Names the columns on which the model relies and the rules do not. Empty when there are none.
std::string overlooked_sentence(const RunResults& results);

std::vector<std::string> run_warnings(const RunResults& results);
std::vector<std::string> evaluation_warnings(const Evaluation& evaluation);

}  // namespace rulegen
