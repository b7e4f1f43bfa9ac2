#include "roles/classes.hpp"

#include <algorithm>
#include <numeric>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

/// Refuses short classes that differ only in case: y and Y may be one class, while the letters a and A are two.
void refuse_doubtful_case(const Column& classes, const ColumnReading& reading) {
  std::unordered_map<std::string, const std::string*> first_with_key;
  for (const std::string& name : classes.categories) {
    const std::string& other = *first_with_key.emplace(class_key(name), &name).first->second;
    if (&other != &name && category_key(other) != category_key(name))
      throw InputError(
          "{}: the classes {} and {} in column {} differ only in case; spell them alike if they are one "
          "class, or list the column in data.verbatim if they are two",
          reading.head.source, cited(other), cited(name), cited(reading.name));
  }
}

std::string truth_key(std::string_view text) { return truth_value(text) == true ? "1" : "0"; }

bool names_amounts(const std::vector<std::string>& names, std::size_t cells) {
  std::vector<double> values;
  for (const std::string& name : names) {
    if (!looks_numeric(name)) return false;
    values.push_back(parse_number(name).value_or(0.5));  // 12,5 and $3 are amounts too, so any fraction will do.
  }
  return is_continuous(values, cells);
}

}  // namespace

bool is_continuous(const std::vector<double>& values, std::size_t cells) {
  if (values.size() <= 3) return false;
  const bool whole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
  if (!whole) return values.size() > 10 || 2 * values.size() > cells;
  const auto [low, high] = std::ranges::minmax(values);
  const bool numbered_from_zero_or_one = low >= 0 && high <= static_cast<double>(values.size());
  return values.size() > 20 && !numbered_from_zero_or_one;
}

Column read_classes(RawColumn raw, const ColumnSettings& settings, ColumnReading& reading) {
  const bool numeric = !settings.holds_codes() && holds_numbers(raw, reading);
  if (!numeric && has_na_among_codes(raw, reading))
    throw InputError(
        "{}: NA in column {} may be a missing label or a class like the other two-letter codes; add NA to data.missing "
        "if it is missing, or list the column in data.verbatim if it is a class",
        reading.head.source, cited(reading.name));
  Column classes = to_categories(std::move(raw), reading);
  if (reading.verbatim || classes.categories.size() > table_limits::categories) return classes;
  refuse_doubtful_case(classes, reading);
  const bool truths = std::ranges::all_of(classes.categories, [](auto& name) { return truth_value(name).has_value(); });
  merge_spellings(classes, truths ? truth_key : class_key, reading);
  return classes;
}

void check_classes(const Column& classes, const ColumnSettings& settings, const std::string& source,
                   const char* setting) {
  const std::size_t distinct = classes.categories.size();
  const std::size_t cells = classes.size() - classes.missing_count();
  const auto refusal = [&](const std::string& cause) {
    return InputError("{}: column {} {}; another column can be chosen with {}", source, cited(classes.name), cause,
                      setting);
  };
  if (distinct == 0) throw refusal("is empty");
  if (!settings.holds_codes() && names_amounts(classes.categories, cells))
    throw refusal(
        fmt::format("has {} different numbers, written like codes; list it in data.categorical if these are classes, "
                    "or in data.numeric if they are amounts",
                    distinct));
  if (!settings.holds_codes() && distinct >= 10 && 2 * distinct > cells)
    throw refusal(fmt::format("looks like an identifier ({} different values in {} rows)", distinct, cells));
  if (distinct > table_limits::classes)
    throw refusal(fmt::format("has {} classes, more than the limit of {}", distinct, table_limits::classes));
}

LabelFit label_fit(const Column& column, const Column& answers) {
  constexpr double enough_to_reject = 200;
  const SpellingIndex index(answers.categories, class_key);
  std::vector<double> labelled(answers.categories.size());
  std::vector<double> answered(labelled.size());
  double cells = 0;
  double known = 0;
  double agreeing = 0;
  for (std::size_t row = 0; row < column.size(); row += 1 + column.size() / 2'000) {
    if (column.missing(row) || answers.missing(row)) continue;
    const auto label = index.find(column.text(row));
    ++cells;
    ++answered[answers.codes[row]];
    if (!label && known == 0 && cells > enough_to_reject && column.numeric()) return {};
    if (!label) continue;
    ++known;
    ++labelled[*label];
    agreeing += *label == answers.codes[row] ? 1 : 0;
  }
  if (2 * known <= cells || (column.numeric() && 5 * known < 4 * cells)) return {};
  const double by_chance = std::inner_product(labelled.begin(), labelled.end(), answered.begin(), 0.0) / cells;
  // Any input of 0 and 1 has the classes 0 and 1, so a numeric column must also agree with most answers.
  return {true, !column.numeric() || 5 * agreeing > 3 * cells,
          (agreeing - by_chance) / std::max(1.0, cells - by_chance)};
}

void set_classes(Dataset& data, Column labels, Column answers) {
  data.classes = labels.categories;
  const SpellingIndex index(labels.categories, class_key);
  std::vector<ClassId> class_of_answer;
  for (const std::string& answer : answers.categories) {
    const auto label = index.find(answer);
    class_of_answer.push_back(label.value_or(static_cast<ClassId>(data.classes.size())));
    if (!label) data.classes.push_back(answer);
  }
  const auto only_answered = std::span(data.classes).subspan(labels.categories.size());
  // If no answer is a label, the answers have names of their own, such as accept and decline beside good and bad.
  if (!only_answered.empty() && only_answered.size() < answers.categories.size())
    data.notes.push_back("no row is labelled with the answers " + cited_list(only_answered));
  recode(answers.codes, class_of_answer);
  const std::vector<ClassId> sorted = sort_names(data.classes);
  recode(labels.codes, sorted);
  recode(answers.codes, sorted);
  data.labels = std::move(labels.codes);
  data.answers = std::move(answers.codes);
}

}  // namespace rulegen::reading
