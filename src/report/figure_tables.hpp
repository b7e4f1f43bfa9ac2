#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "findings.hpp"

/// Which figures are shown of each form of rule, with their names and meanings. The terminal and the page only lay
/// these out, so they cannot differ, and neither needs to know the forms. All text is printable.
namespace rulegen {

struct ShownFigure {
  std::string text;      ///< "-" when it is not known.
  std::string interval;  ///< "93.9-99.3%"; may be empty.
};

/// A figure for a whole rule base.
struct Total {
  std::string name;     ///< "fidelity to the network"
  std::string heading;  ///< The same in a word or two, for a table of sizes or of groups. Empty for a lesser figure.
  ShownFigure shown;
  std::optional<double> value;
  bool is_share = true;
  bool of_imitation = false;  ///< Whether it compares the rules with the model, and not with the labels.
};

/// The most telling comes first. The list depends only on the form of the rules and on `view`, so it also has the
/// figures that these rows do not give, without a value.
std::vector<Total> totals_of(const RuleBase& base, const Score& score, const Viewpoint& view);

/// The same, and how often the rules and the model give the class that is acted on, in which groups of rows may differ.
std::vector<Total> group_totals(const RuleBase& base, const Score& score, const Viewpoint& view);

/// A figure for each rule, or for each class.
struct FigureColumn {
  std::string name;
  std::string meaning;  ///< To follow "Name: ". Empty when the name says it all.
  std::vector<ShownFigure> cells;
};

/// The default comes last. The first column counts the rows, which `which_rows` names: "training row". Rules are marked
/// by their figures in `marked_by`, so that a rule has its mark in every table or in none.
std::vector<FigureColumn> rule_columns(const RuleBase& base, const Score& score, const Score& marked_by,
                                       const Viewpoint& view, std::string_view which_rows);

/// The rows that a rule's figures are of: all that it covers if it stands alone, and otherwise those that it decides.
const Share& rule_share(const RuleBase& base, const RuleScore& rule);

/// Each rule's share of the counted rows less its share of the training rows. Empty when those are not known.
std::vector<double> moved_shares(const Evaluation& evaluation);

/// Positions of all classes, or of the `most` that the rules serve worst.
std::vector<std::size_t> classes_to_show(const Score& score, std::size_t most);

/// Empty when there is nothing to compare the rules with.
std::vector<FigureColumn> class_columns(const RuleBase& base, const Score& score, const Viewpoint& view,
                                        std::span<const std::size_t> shown);

}  // namespace rulegen
