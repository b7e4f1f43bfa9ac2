#include "rulegen/report/wording.hpp"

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
  if (premise.op == Op::less || premise.op == Op::at_least) {
    return premise.value > 0 && premise.value <= 1 ? std::optional(premise.op == Op::at_least) : std::nullopt;
  }
  const auto listed = premise.values.size() == 1 ? truth_value(premise.values.front()) : std::nullopt;
  return listed ? std::optional(*listed == (premise.op == Op::in)) : std::nullopt;
}

Phrase literal_phrase(const Premise& premise, const Layout& layout) {
  const auto phrase = [&](Form form, std::vector<std::string> values) {
    return Phrase{form, premise.column, std::move(values), premise.or_missing, premise.column};
  };
  const bool less = premise.op == Op::less;
  switch (premise.op) {
    case Op::less:
    case Op::at_least:
      if (std::ranges::count(layout.dates, premise.column) > 0) {
        return phrase(less ? Form::before : Form::on_or_after, {date_text(premise.value)});
      }
      return phrase(less ? Form::below : Form::at_least, {number_text(premise.value)});
    case Op::in:
    case Op::not_in:
      return phrase(premise.op == Op::in ? Form::among : Form::outside, premise.values);
    case Op::missing:
    case Op::present:
      break;
  }
  return {premise.op == Op::missing ? Form::missing : Form::present, premise.column, {}, false, premise.column};
}

Phrase phrase_of(const Premise& premise, const Layout& layout) {
  const std::optional<bool> set = value_required(premise);
  if (!set || !is_yes_no(premise.column, layout)) return literal_phrase(premise, layout);
  const OneHotGroup* group = group_of(premise.column, layout);
  if (group == nullptr) return {*set ? Form::yes : Form::no, premise.column, {}, premise.or_missing, premise.column};
  const std::string& value = group->values[std::ranges::find(group->columns, premise.column) - group->columns.begin()];
  return {*set ? Form::among : Form::outside, group->name, {value}, premise.or_missing, premise.column, group};
}

/// In quotes where a reader could not tell where it ends.
std::string category_text(const std::string& category) {
  const bool clear = category.find_first_of(",{}\"") == std::string::npos && trimmed(category) == category &&
                     category.find(" and ") == std::string::npos && category.find(" or ") == std::string::npos;
  return clear ? printable(category) : '"' + printable(category) + '"';
}

std::string test_text(const Phrase& phrase) {
  std::string subject = printable(phrase.subject);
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

std::vector<Phrase> phrases_of(const Rule& rule, const Layout& layout) {
  std::vector<Phrase> phrases;
  for (const Premise& premise : rule.premises) {
    Phrase phrase = phrase_of(premise, layout);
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

std::string phrase_text(const Phrase& phrase) {
  return phrase.or_missing ? '(' + test_text(phrase) + " or missing)" : test_text(phrase);
}

}  // namespace rulegen
