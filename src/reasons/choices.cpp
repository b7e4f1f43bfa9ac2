#include "choices.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"

namespace rulegen::reasons {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

bool among(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

std::vector<WantedColumn> columns_by_variable(const RuleStates& rules, const RuleFile& file) {
  std::map<std::string, WantedColumn> used;
  for (ColumnUse& use : columns_of(file))
    used[use.name] = {use.name, use.kind.value_or(ColumnKind::categorical), std::move(use.categories)};
  std::vector<WantedColumn> columns;
  for (std::size_t variable = 0; variable < rules.columns(); ++variable) {
    const std::string& name = rules.variables()[variable].column;
    // Only a score that no rule uses can name another column.
    columns.push_back(used.try_emplace(name, WantedColumn{.name = name, .optional = true}).first->second);
  }
  return columns;
}

/// The names in `fixed` as the file spells them, with a group standing for its dummies.
std::vector<std::string> fixed_columns(std::span<const std::string> fixed, const std::vector<WantedColumn>& columns,
                                       const Layout& layout) {
  std::vector<std::string> known = layout.columns, found;
  const auto know = [&](const std::string& name) {
    if (!among(known, name)) known.push_back(name);
  };
  for (const WantedColumn& column : columns) know(column.name);
  for (const OneHotGroup& group : layout.one_hot) {
    know(group.name);
    std::ranges::for_each(group.columns, know);
  }
  for (const std::string& name : fixed) {
    if (!layout.columns.empty()) {
      found.push_back(known[named_column(known, name, "--fixed")]);
    } else if (const auto position = match_column(name, known)) {
      found.push_back(known[*position]);
    }
  }
  for (const OneHotGroup& group : layout.one_hot) {
    if (among(found, group.name) || std::ranges::find_first_of(group.columns, found) != group.columns.end())
      found.insert(found.end(), group.columns.begin(), group.columns.end());
  }
  return found;
}

/// What the numbers that the rules name for a column show about it.
struct ColumnScale {
  double scale = 1;
  bool may_be_whole = true;
  bool may_be_negative = true;
};

ColumnScale scale_of(const RuleStates::Variable& variable, const RuleBase& base, bool is_date) {
  constexpr double year = 365;
  const std::vector<double>& cuts = variable.cuts;
  if (is_date) return {.scale = std::max(year, cuts.empty() ? 0 : cuts.back() - cuts.front())};
  double low = cuts.empty() ? 0 : std::min(0.0, cuts.front()), high = cuts.empty() ? 0 : std::max(0.0, cuts.back());
  for (const Scorecard& score : base.scores) {
    for (const ScoreTerm& term : score.terms) {
      if (term.column != variable.column) continue;
      low = std::min(low, term.missing_as);
      high = std::max(high, term.missing_as);
    }
  }
  return {.scale = high > low ? high - low : 1,
          .may_be_whole = std::ranges::all_of(cuts, [](double cut) { return std::floor(2 * cut) == 2 * cut; }),
          .may_be_negative = low < 0 || (!cuts.empty() && cuts.front() == 0)};
}

}  // namespace

Choices::Choices(const RuleStates& rules, const RuleFile& file, std::span<const std::string> fixed)
    : rules_(rules), columns_(columns_by_variable(rules, file)) {
  const Layout& layout = file.layout;
  const std::vector<std::string> unchangeable = fixed_columns(fixed, columns_, layout);
  std::map<std::size_t, std::size_t> feature_of;
  for (std::size_t variable = 0; variable < rules.columns(); ++variable) {
    if (feature_of.contains(variable)) continue;
    const std::string& name = rules.variables()[variable].column;
    const auto group = std::ranges::find_if(layout.one_hot, [&](const auto& one) { return among(one.columns, name); });
    if (group != layout.one_hot.end()) {
      features_.push_back(group_feature(*group, variable));
    } else {
      const bool numeric = columns_[variable].kind == ColumnKind::numeric;
      features_.push_back(numeric ? number_feature(variable, layout) : category_feature(variable));
    }
    Feature& feature = features_.back();
    if (const auto seen = std::ranges::find(file.seen, name, &SeenCells::column); seen != file.seen.end())
      feature.seen = seen->range;
    std::vector<NewCell> blanks;
    for (const std::size_t own : feature.variables) {
      feature_of[own] = features_.size() - 1;
      blanks.push_back({own});
    }
    feature.choices.push_back(given(std::move(blanks), true));
    if (among(unchangeable, name)) feature.choices.clear();
  }
  for (std::size_t rule = 0; rule <= rules.default_rule(); ++rule) {
    std::set<std::size_t> tested;
    for (const std::size_t variable : rules.variables_of(rule)) {
      if (variable < rules.columns()) tested.insert(feature_of[variable]);
    }
    features_of_.emplace_back(tested.begin(), tested.end());
  }
}

Choice Choices::given(std::vector<NewCell> cells, bool last_resort) const {
  RuleSet allowing = rules_.possible();
  for (const NewCell& cell : cells) {
    if (cell.column >= rules_.columns()) continue;
    const auto state_of = Overloaded{[&](NewCell::Missing) { return rules_.missing_state(cell.column); },
                                     [&](auto value) { return rules_.state_of(cell.column, value); }};
    allowing &= rules_.allowing(cell.column, std::visit(state_of, cell.value));
  }
  return {allowing, last_resort, std::move(cells)};
}

Feature Choices::number_feature(std::size_t variable, const Layout& layout) const {
  const RuleStates::Variable& source = rules_.variables()[variable];
  if (among(layout.yes_no, source.column)) return {{variable}, {given({{variable, 0.0}}), given({{variable, 1.0}})}};

  const bool is_date = among(layout.dates, source.column);
  const ColumnScale named = scale_of(source, rules_.base(), is_date);
  // A step of about a hundredth of the column's size: just below 30 is 29.9, and just below 30,000 is 29,999.
  const int decimals = is_date ? 0 : std::max(0, 2 - static_cast<int>(std::floor(std::log10(named.scale))));
  std::vector<double> ends = source.cuts;
  if (!named.may_be_negative) ends.insert(ends.begin(), 0);
  ends.insert(ends.begin(), -infinity);
  ends.push_back(infinity);
  Feature feature{{variable}, {}, named.scale};
  for (std::size_t i = 0; i + 1 < ends.size(); ++i) {
    feature.choices.push_back({.allowing = rules_.allowing(variable, rules_.state_of(variable, ends[i])),
                               .last_resort = i == 0 && !named.may_be_negative,
                               .decimal = NumberRange::decimal(ends[i], ends[i + 1], decimals),
                               .whole = named.may_be_whole ? NumberRange::whole(ends[i], ends[i + 1]) : std::nullopt});
  }
  return feature;
}

Feature Choices::category_feature(std::size_t variable) {
  const WantedColumn& column = columns_[variable];
  const std::vector<std::string_view>& named = rules_.variables()[variable].categories;
  Feature feature{{variable}};
  for (const std::string_view category : named) feature.choices.push_back(given({{variable, category}}));

  // One category stands for all that no premise names.
  const auto is_unnamed = [&](const std::string& text) { return rules_.state_of(variable, text) == named.size(); };
  const auto seen = std::ranges::find_if(column.categories, is_unnamed);
  const std::optional<bool> truth = named.size() == 1 ? truth_value(named.front()) : std::nullopt;
  if (seen != column.categories.end()) {
    feature.choices.push_back(given({{variable, *texts_.insert(*seen).first}}));
  } else if (truth) {
    feature.choices.push_back(given({{variable, truth_text(!*truth, column)}}));
  } else {
    std::string other = "other";
    for (int number = 2; match_class(other, column.categories); ++number) other = fmt::format("other {}", number);
    feature.choices.push_back(given({{variable, *texts_.insert(other).first}}, true));
  }
  return feature;
}

/// `variable` is one of its dummies, whose spelling those take that no rule reads.
Feature Choices::group_feature(const OneHotGroup& group, std::size_t variable) {
  Feature feature;
  std::vector<std::size_t> dummies;
  for (const std::string& name : group.columns) {
    dummies.push_back(std::ranges::find(columns_, name, &WantedColumn::name) - columns_.begin());
    // A numeric column reads True and False too.
    if (dummies.back() == columns_.size()) columns_.push_back({.name = name, .optional = true});
    if (dummies.back() < rules_.columns()) feature.variables.push_back(dummies.back());
  }
  for (std::size_t level = 0; level < dummies.size() + (group.complete ? 0 : 1); ++level) {
    std::vector<NewCell> cells;
    for (const std::size_t dummy : dummies) {
      const bool set = cells.size() == level;
      const WantedColumn& spelling = columns_[dummy < rules_.columns() ? dummy : variable];
      cells.push_back(spelling.kind == ColumnKind::numeric ? NewCell{dummy, set ? 1.0 : 0.0}
                                                           : NewCell{dummy, truth_text(set, spelling)});
    }
    feature.choices.push_back(given(std::move(cells)));
  }
  return feature;
}

/// As the column spells it, or else in the style in which it spells the opposite.
std::string_view Choices::truth_text(bool truth, const WantedColumn& column) {
  for (const std::string& category : column.categories) {
    if (truth_value(category) == truth) return *texts_.insert(category).first;
  }
  for (const auto& [no, yes] : {std::pair{"0", "1"}, {"false", "true"}, {"FALSE", "TRUE"}}) {
    if (among(column.categories, truth ? no : yes)) return truth ? yes : no;
  }
  return truth ? "True" : "False";
}

void Choices::find_allowing(const LocatedRow& row, std::vector<RuleSet>& allowing) const {
  allowing.resize(features_.size());
  for (std::size_t feature = 0; feature < features_.size(); ++feature) {
    allowing[feature] = rules_.possible();
    for (const std::size_t variable : features_[feature].variables)
      allowing[feature] &= rules_.allowing(variable, row.states[variable]);
  }
}

}  // namespace rulegen::reasons
