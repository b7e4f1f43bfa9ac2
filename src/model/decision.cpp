#include "rulegen/model/decision.hpp"

#include <algorithm>
#include <cmath>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"

namespace rulegen {
namespace {

std::size_t position_of(const std::string& name, std::span<const std::string> classes) {
  if (const auto found = match_class(name, classes)) return *found;
  throw InputError("decision.class: the model has no class '{}'; it has {}", printable(name),
                   printable(abridged({classes.begin(), classes.end()}, 8)));
}

/// The likeliest class of a row apart from `barred`, and the runner-up's probability over its own.
std::pair<ClassId, float> likeliest_of(std::span<const float> probabilities, std::size_t barred) {
  ClassId best = barred == 0 ? 1 : 0;
  float first = 0, second = 0;
  for (std::size_t i = 0; i < probabilities.size(); ++i) {
    if (i == barred) continue;
    if (probabilities[i] > first) best = static_cast<ClassId>(i);
    second = std::max(second, std::min(first, probabilities[i]));
    first = std::max(first, probabilities[i]);
  }
  return {best, first > 0 ? second / first : 1};
}

/// The smaller of two odds over the larger, as the runner-up's probability over the winner's is for a cut-off of 0.5.
float nearness_of_odds(double probability, double cut) {
  const double one = probability * (1 - cut), other = cut * (1 - probability);
  return std::max(one, other) > 0 ? static_cast<float>(std::min(one, other) / std::max(one, other)) : 1;
}

/// Networks work in single precision, where 0.7 is a little less than the 0.7 that the user typed.
double as_typed(double probability, double cut) {
  return static_cast<float>(probability) == static_cast<float>(cut) ? cut : probability;
}

std::vector<double> rising_numbers(const SettingValue& texts) {
  std::vector<double> numbers;
  for (const std::string& text : texts) {
    numbers.push_back(checked_number(text, {-1e300, 1e300}, false));
    if (numbers.size() > 1 && numbers.back() <= numbers.end()[-2])
      throw InputError("the cut points must rise, and {} does not", text);
  }
  if (numbers.size() > 100) throw InputError("more than the limit of 100 cut points");
  return numbers;
}

}  // namespace

void Decision::declare(SettingTable& table) {
  table.text("decision.class", class_name, "",
             "The class whose probability is acted on. With two classes it is by default the rarer.");
  table.add(
      {"decision.threshold",
       Setting::Kind::plain,
       {"auto"},
       "a number, auto or likeliest",
       "The model decides on that class from this probability, and otherwise on the likeliest other. auto takes the "
       "likeliest class, unless that would all but never be a rare one.",
       [this](const SettingValue& texts) {
         const std::string text = lower_case(joined(texts));
         automatic = text == "auto";
         threshold = automatic || text == "likeliest" ? std::nullopt
                                                      : std::optional(checked_number(text, {-1e300, 1e300}, false));
       },
       [this] {
         return SettingValue{threshold ? number_text(*threshold) : automatic ? "auto" : "likeliest"};
       }});
  table.add({"decision.bands",
             Setting::Kind::list,
             {},
             "",
             "Rising cut points on that class's probability, or on a model's number. The bands are the outcomes.",
             [this](const SettingValue& texts) { bands = rising_numbers(texts); },
             [this] {
               SettingValue texts(bands.size());
               std::ranges::transform(bands, texts.begin(), number_text);
               return texts;
             }});
  table.list(
      "decision.band_names", band_names,
      "A name for each band, from the lowest, such as [low, medium, high]. Without them a band is named by its range.");
}

std::vector<std::string> Decision::outcomes(std::span<const std::string> classes) const {
  if (number) return {};
  if (bands.empty()) return {classes.begin(), classes.end()};
  if (!band_names.empty()) return band_names;
  std::vector<std::string> names{"below " + number_text(bands.front())};
  for (std::size_t i = 1; i < bands.size(); ++i)
    names.push_back(number_text(bands[i - 1]) + " to " + number_text(bands[i]));
  names.push_back(number_text(bands.back()) + " or more");
  return names;
}

std::vector<double> Decision::values(const Answers& answers, std::span<const std::string> classes) const {
  if (classes.empty()) {
    if (std::ranges::all_of(answers.numbers, [](double number) { return std::abs(number) < 1e30; }))
      return answers.numbers;
    throw InputError("the model gives a number that is not finite, or is beyond 1e30");
  }
  if (answers.probabilities.size() != answers.classes.size() * classes.size()) {
    throw InputError("the decision is on the probability of '{}', and the model gives only classes",
                     printable(class_name));
  }
  std::vector<double> probabilities(answers.classes.size());
  const std::size_t own = position_of(class_name, classes);
  for (std::size_t row = 0; row < probabilities.size(); ++row)
    probabilities[row] = answers.probabilities[row * classes.size() + own];
  return probabilities;
}

Outcomes Decision::decide(const Answers& answers, std::span<const std::string> classes) const {
  const auto probabilities_of = [&](std::size_t row) {
    return std::span(answers.probabilities).subspan(row * classes.size(), classes.size());
  };
  if (likeliest()) {
    if (classes.empty()) throw InputError("the model gives a number, and the rules are for classes");
    Outcomes outcomes{
        answers.classes, {}, std::vector<float>(answers.probabilities.empty() ? 0 : answers.classes.size())};
    for (std::size_t row = 0; row < outcomes.doubts.size(); ++row)
      outcomes.doubts[row] = likeliest_of(probabilities_of(row), classes.size()).second;
    return outcomes;
  }
  if (number) return {.numbers = values(answers, classes)};

  Outcomes outcomes;
  const std::size_t own = classes.empty() ? 0 : position_of(class_name, classes);
  for (const double value : values(answers, classes)) {
    if (threshold) {
      const auto [other, rivalry] = likeliest_of(probabilities_of(outcomes.classes.size()), own);
      const bool flagged = as_typed(value, *threshold) >= *threshold;
      outcomes.classes.push_back(flagged ? static_cast<ClassId>(own) : other);
      outcomes.doubts.push_back(
          std::max(nearness_of_odds(value, *threshold), flagged || classes.size() == 2 ? 0 : rivalry));
      continue;
    }
    ClassId band = 0;
    float doubt = 0;
    for (const double cut : bands) {
      band += (classes.empty() ? value : as_typed(value, cut)) >= cut ? 1 : 0;
      // Only the order of doubts matters, so for a number any measure that falls with the distance will do.
      const double scale = std::abs(bands.front()) + std::abs(bands.back()) + 1e-9;
      doubt = std::max(doubt, classes.empty() ? static_cast<float>(scale / (scale + std::abs(value - cut)))
                                              : nearness_of_odds(value, cut));
    }
    outcomes.classes.push_back(band);
    outcomes.doubts.push_back(doubt);
  }
  return outcomes;
}

std::string Decision::text() const {
  const std::string value = class_name.empty() ? "its number" : fmt::format("the probability of '{}'", class_name);
  if (threshold) return fmt::format("'{}' from a probability of {}", class_name, number_text(*threshold));
  if (bands.empty()) return number && !class_name.empty() ? value : "";
  std::vector<std::string> cuts(bands.size());
  std::ranges::transform(bands, cuts.begin(), number_text);
  return fmt::format("bands of {}, cut at {}", value, joined(cuts));
}

}  // namespace rulegen
