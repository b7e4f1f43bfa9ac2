#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// Premises as people should read them. Rules test the table's own columns, where a category may be spread over dummy
/// columns, yes is 1 and a date is a count of days. A phrase speaks of the category, the yes or no and the date
/// instead. Every text and page words rules through `phrases_of`, so that they all say the same.
struct Phrase {
  enum class Form { below, at_least, before, on_or_after, among, outside, missing, present, yes, no };

  Form form;
  std::string subject;              ///< A column, or a one-hot group.
  std::vector<std::string> values;  ///< The threshold as text, or the categories.
  bool or_missing = false;
  std::string column;                  ///< The one that its first premise tests.
  const OneHotGroup* group = nullptr;  ///< In the Layout, when the subject is one.
};

/// A phrase for each premise, except that the negated dummies of one group share one.
std::vector<Phrase> phrases_of(const Rule& rule, const Layout& layout);

/// "age >= 40", "plan = plus", "region not in {a, b}", "not member", "(signup < 2023-01-15 or missing)"
std::string phrase_text(const Phrase& phrase);

/// Whether this is a yes/no column or a dummy.
bool is_yes_no(const std::string& column, const Layout& layout);

}  // namespace rulegen
