#pragma once

#include <cmath>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "located_row.hpp"
#include "number_range.hpp"
#include "rule_states.hpp"
#include "rulegen/reasons/explainer.hpp"

namespace rulegen::reasons {

/// The size of a change. Less is better, in the order of the members.
struct Cost {
  int last_resorts = 0;
  int columns = 0;
  double distance = 0;

  Cost operator+(const Cost& more) const {
    return {last_resorts + more.last_resorts, columns + more.columns, distance + more.distance};
  }
  Cost operator-(const Cost& less) const {
    return {last_resorts - less.last_resorts, columns - less.columns, distance - less.distance};
  }
  bool operator<(const Cost& other) const {
    if (last_resorts != other.last_resorts) return last_resorts < other.last_resorts;
    return columns != other.columns ? columns < other.columns : distance < other.distance;
  }
};

/// Something that a feature can be set to: given cells, or any number of a range. The rules treat all of it alike.
struct Choice {
  RuleSet allowing;
  /// A missing cell, a category that training never saw, or a negative number where the rules name none.
  bool last_resort = false;
  std::vector<NewCell> cells;
  std::optional<NumberRange> decimal;
  std::optional<NumberRange> whole;  ///< For a cell that is whole, if the column may hold only whole numbers.

  /// Null for given cells.
  const NumberRange* range_for(double cell) const {
    if (whole && !(std::floor(cell) < cell)) return &*whole;
    return decimal ? &*decimal : nullptr;
  }
};

/// What a person would call one fact about a row: a column, or all the dummies of a one-hot group.
struct Feature {
  std::vector<std::size_t> variables;
  std::vector<Choice> choices;  ///< Ranges in rising order, and last the blank. None when it is fixed.
  double scale = 1;             ///< A number that moves this far is as distant as another category.
  std::optional<std::pair<double, double>> seen;  ///< The range of its numbers in training, if the file has it.
};

/// One feature, set to one of its choices.
struct Move {
  std::size_t feature = 0;
  const Choice* choice = nullptr;
  double number = 0;  ///< For a range.
  Cost cost;
};

/// All the ways in which a row can be changed, in the data's own units and spellings.
class Choices {
 public:
  Choices(const RuleStates& rules, const RuleFile& file, std::span<const std::string> fixed);
  Choices(const Choices&) = delete;
  Choices& operator=(const Choices&) = delete;

  /// One for each variable that is a column, in their order, and then the other dummies of their groups.
  const std::vector<WantedColumn>& columns() const { return columns_; }
  const std::vector<Feature>& features() const { return features_; }
  /// Those that a rule tests.
  const std::vector<std::size_t>& features_of(std::size_t rule) const { return features_of_[rule]; }

  /// For each feature, the rules that allow it as the row has it.
  void find_allowing(const LocatedRow& row, std::vector<RuleSet>& allowing) const;
  /// The row's number for a feature whose choices are ranges.
  double cell(const LocatedRow& row, std::size_t feature) const { return row.numbers[features_[feature].variables[0]]; }
  Move move_to(const LocatedRow& row, std::size_t feature, const Choice& choice, double number) const {
    const double distance = std::abs(number - cell(row, feature)) / features_[feature].scale;
    return {feature, &choice, number, {choice.last_resort ? 1 : 0, 1, std::isnan(distance) ? 1 : distance}};
  }
  /// The position among a feature's choices from which distances grow both ways; 0 where all are equally far.
  std::size_t own_choice(const LocatedRow& row, std::size_t feature) const {
    const std::vector<Choice>& choices = features_[feature].choices;
    if (choices.empty() || !choices[0].decimal || std::isnan(cell(row, feature))) return 0;
    return row.states[features_[feature].variables[0]] + (choices[0].last_resort ? 1 : 0);
  }
  /// To the nearest value of a choice.
  Move nearest(const LocatedRow& row, std::size_t feature, const Choice& choice) const {
    const NumberRange* range = choice.range_for(cell(row, feature));
    return move_to(row, feature, choice, range != nullptr ? range->nearest(cell(row, feature)) : std::nan(""));
  }

 private:
  Choice given(std::vector<NewCell> cells, bool last_resort = false) const;
  Feature number_feature(std::size_t variable, const Layout& layout) const;
  Feature category_feature(std::size_t variable);
  Feature group_feature(const OneHotGroup& group, std::size_t variable);
  std::string_view truth_text(bool truth, const WantedColumn& column);

  const RuleStates& rules_;
  std::vector<WantedColumn> columns_;
  std::vector<Feature> features_;
  std::vector<std::vector<std::size_t>> features_of_;
  std::set<std::string> texts_;  ///< The categories that choices propose.
};

}  // namespace rulegen::reasons
