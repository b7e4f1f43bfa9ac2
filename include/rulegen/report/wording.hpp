#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/rules/rule_base.hpp"
#include "rulegen/rules/seen.hpp"

namespace rulegen {

/// Premises as people should read them. Rules test the table's own columns, where a category may be spread over dummy
/// columns, yes is 1 and a date is a count of days. A phrase speaks of the category, the yes or no and the date
/// instead. Every text and page words rules through `phrases_of`, so that they all say the same.
struct Phrase {
  enum class Form { below, at_least, before, on_or_after, among, outside, missing, present, yes, no };

  Form form;
  std::string subject;              ///< A column, a one-hot group or a score.
  std::vector<std::string> values;  ///< The threshold as text, or the categories.
  bool or_missing = false;
  std::string column;                  ///< The one that its first premise tests; empty for a score.
  const OneHotGroup* group = nullptr;  ///< In the Layout, when the subject is one.
  std::string count;                   ///< When the subject is a checklist: "at least 3 of these 5".
};

/// A phrase for each premise, except that the negated dummies of one group share one. Give the rule base's `scores`,
/// so that a premise on a checklist is worded as a count.
std::vector<Phrase> phrases_of(const Rule& rule, const Layout& layout, std::span<const Scorecard> scores = {});

/// "age >= 40", "plan = plus", "region not in {a, b}", "not member", "(signup < 2023-01-15 or missing)"
std::string phrase_text(const Phrase& phrase);

/// Printable: a class, a number, a score's name or "undecided".
std::string conclusion_text(const Conclusion& conclusion);

/// Whether the score only counts: it has several terms, and each gives the same points when its premises hold.
bool is_checklist(const Scorecard& score);

/// Printable: "+3 if home = rent", "+1 for each 10 of debt above 20", "-0.23 x income (missing counts as 125)". What a
/// missing cell counts as is left out where it adds nothing, and where `seen` says that training had no blanks.
std::string term_text(const ScoreTerm& term, const Layout& layout, std::span<const SeenCells> seen = {});

/// A score in printable words, for a page or a table to lay out.
struct ScoreWords {
  /// The constant, or empty when that is 0. For a checklist: "1 for each of these 5 that holds:".
  std::string start;
  std::vector<std::string> terms;  ///< For a checklist, only their conditions.
};
ScoreWords score_words(const Scorecard& score, const Layout& layout, std::span<const SeenCells> seen = {});

/// The same as aligned lines, of which the first starts with "risk = ".
std::vector<std::string> score_lines(const Scorecard& score, const Layout& layout,
                                     std::span<const SeenCells> seen = {});

/// Whether this is a yes/no column or a dummy.
bool is_yes_no(const std::string& column, const Layout& layout);

}  // namespace rulegen
