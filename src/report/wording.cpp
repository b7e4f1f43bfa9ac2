#include "rulegen/report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rulegen/core/display.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
#include "rulegen/data/names.hpp"

namespace rulegen {
namespace {

using Form = Phrase::Form;

const OneHotGroup* group_of(const std::string& column, const Layout& layout) {
  const auto found = std::ranges::find_if(
      layout.one_hot, [&](const OneHotGroup& group) { return std::ranges::count(group.columns, column) > 0; });
  return found == layout.one_hot.end() ? nullptr : &*found;
}

/// Of a column of 0 and 1, or of False and True: the one value on which the premise holds, if there is just one.
std::optional<bool> value_required(const Premise& premise) {
  using Value = std::optional<bool>;
  return premise.visit(
      [](const NumberTest& test) { return test.threshold > 0 && test.threshold <= 1 ? Value(!test.below) : Value(); },
      [](const CategoryTest& test) {
        const auto listed = test.categories.size() == 1 ? truth_value(test.categories.front()) : std::nullopt;
        return listed ? Value(*listed == test.among) : Value();
      },
      [](const MissingTest&) { return Value(); }, [](const ScoreTest&) { return Value(); });
}

Phrase literal_phrase(const Premise& premise, const Layout& layout) {
  return premise.visit(
      [&](const NumberTest& test) -> Phrase {
        if (std::ranges::count(layout.dates, test.column) > 0) {
          return {test.below ? Form::before : Form::on_or_after,
                  test.column,
                  {date_text(test.threshold)},
                  test.or_missing,
                  test.column};
        }
        return {test.below ? Form::below : Form::at_least,
                test.column,
                {number_text(test.threshold)},
                test.or_missing,
                test.column};
      },
      [](const CategoryTest& test) -> Phrase {
        return {test.among ? Form::among : Form::outside, test.column, test.categories, test.or_missing, test.column};
      },
      [](const MissingTest& test) -> Phrase {
        return {test.missing ? Form::missing : Form::present, test.column, {}, false, test.column};
      },
      [](const ScoreTest& test) -> Phrase {
        return {test.below ? Form::below : Form::at_least, test.score, {number_text(test.threshold)}};
      });
}

Phrase phrase_of(const Premise& premise, const Layout& layout) {
  Phrase literal = literal_phrase(premise, layout);
  const std::string& column = literal.column;
  const std::optional<bool> set = value_required(premise);
  if (!set || !is_yes_no(column, layout)) return literal;
  const OneHotGroup* group = group_of(column, layout);
  if (group == nullptr) return {*set ? Form::yes : Form::no, column, {}, literal.or_missing, column};
  const std::string& value = group->values[std::ranges::find(group->columns, column) - group->columns.begin()];
  return {*set ? Form::among : Form::outside, group->name, {value}, literal.or_missing, column, group};
}

/// A premise on a checklist as a count of its items. Empty when it holds for every count, or for none.
std::string checklist_count(const ScoreTest& test, const Scorecard& score) {
  const auto holds = [&](double sum) { return (sum < test.threshold) == test.below; };
  double sum = score.constant;
  for (std::size_t count = 1; count <= score.terms.size(); ++count) {
    sum += score.terms.front().weight;  // Step by step, to round as the evaluator does.
    if (holds(sum) == holds(score.constant)) continue;
    const std::size_t all = score.terms.size();
    if (holds(sum))
      return count == all ? fmt::format("all of these {}", all) : fmt::format("at least {} of these {}", count, all);
    return count == 1 ? fmt::format("none of these {}", all) : fmt::format("at most {} of these {}", count - 1, all);
  }
  return "";
}

/// In quotes where a reader could not tell where it ends.
std::string category_text(const std::string& category) {
  const bool clear = category.find_first_of(",{}\"") == std::string::npos && trimmed(category) == category &&
                     category.find(" and ") == std::string::npos && category.find(" or ") == std::string::npos;
  return clear ? printable(category) : '"' + printable(category) + '"';
}

std::string test_text(const Phrase& phrase) {
  std::string subject = printable(phrase.subject);
  if (!phrase.count.empty()) return phrase.count + " (" + subject + ')';
  std::vector<std::string> values(phrase.values.size());
  std::ranges::transform(phrase.values, values.begin(), category_text);
  switch (phrase.form) {
    case Form::below:
    case Form::before:
      return subject + " < " + values.front();
    case Form::at_least:
    case Form::on_or_after:
      return subject + " >= " + values.front();
    case Form::among:
      return subject + (values.size() == 1 ? " = " + values.front() : " in {" + joined(values) + '}');
    case Form::outside:
      return subject + (values.size() == 1 ? " != " + values.front() : " not in {" + joined(values) + '}');
    case Form::missing:
      return subject + " is missing";
    case Form::present:
      return subject + " is present";
    case Form::no:
      return "not " + subject;
    case Form::yes:
      break;
  }
  return subject;
}

}  // namespace

bool is_yes_no(const std::string& column, const Layout& layout) {
  return std::ranges::count(layout.yes_no, column) > 0 || group_of(column, layout) != nullptr;
}

std::vector<Phrase> phrases_of(const Rule& rule, const Layout& layout, std::span<const Scorecard> scores) {
  std::vector<Phrase> phrases;
  for (const Premise& premise : rule.premises) {
    Phrase phrase = phrase_of(premise, layout);
    if (const auto* test = premise.as<ScoreTest>()) {
      const auto score = std::ranges::find(scores, test->score, &Scorecard::name);
      if (score != scores.end() && is_checklist(*score)) phrase.count = checklist_count(*test, *score);
    }
    const auto earlier = std::ranges::find_if(phrases, [&](const Phrase& other) {
      return phrase.group != nullptr && other.group == phrase.group && other.or_missing == phrase.or_missing &&
             phrase.form == Form::outside && other.form == Form::outside;
    });
    if (earlier == phrases.end()) {
      phrases.push_back(std::move(phrase));
    } else {
      earlier->values.push_back(phrase.values.front());
    }
  }
  return phrases;
}

std::string conclusion_text(const Conclusion& conclusion) {
  return conclusion.visit([](Conclusion::Undecided) { return std::string("undecided"); },
                          [](const std::string& name) { return printable(name); },
                          [](double number) { return number_text(number); },
                          [](const Conclusion::OfScore& of) { return printable(of.score); });
}

std::string phrase_text(const Phrase& phrase) {
  return phrase.or_missing ? '(' + test_text(phrase) + " or missing)" : test_text(phrase);
}

}  // namespace rulegen
