#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen {

/// What the rules are to reproduce, for each row.
struct Outcomes {
  std::vector<ClassId> classes;  ///< Positions in `Decision::outcomes`; empty for numbers.
  std::vector<double> numbers;   ///< Empty for classes.
  /// From 0 where the model is far from another outcome to 1 on the boundary. Empty when it does not say.
  std::vector<float> doubts;
};

/// The step from what a model says to what people do. Few act on the likeliest class: they decline from a probability
/// of 0.1, or sort cases into bands. The rules explain that outcome, so this is the one place where it is worked out,
/// and rule files keep it so that later commands judge the model in the same way.
struct Decision {
  /// The class of interest, whose probability the cut-off, the bands or the number are of. Empty when there is none.
  std::string class_name;
  std::optional<double> threshold;
  /// As a setting: whether a rare class may get a cut-off that nobody asked for. Once settled: whether it got one.
  bool automatic = false;
  std::vector<double> bands;            ///< Rising cut points. A value on one belongs to the band above.
  std::vector<std::string> band_names;  ///< One more than the cut points.
  bool number = false;                  ///< Whether the outcome is the number or the probability itself.
  /// Where outcomes have names of their own: the outcome that is right for each label.
  std::map<std::string, std::string> outcome_of_label;

  /// The `decision.` settings, which may leave the class and the bands' names open.
  void declare(SettingTable& table);

  bool likeliest() const { return !threshold && bands.empty() && !number; }
  /// The names of the outcomes, for a model with these classes. None for a number.
  std::vector<std::string> outcomes(std::span<const std::string> classes) const;
  /// Throws InputError when the answers lack the probabilities or the class that it needs.
  Outcomes decide(const Answers& answers, std::span<const std::string> classes) const;
  /// For each row, the probability of `class_name`, or else the model's number.
  std::vector<double> values(const Answers& answers, std::span<const std::string> classes) const;
  /// "'bad' from a probability of 0.1". Empty for the likeliest class, and for a model's own number.
  std::string text() const;

  bool operator==(const Decision&) const = default;
};

}  // namespace rulegen
