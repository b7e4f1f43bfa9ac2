#include "rulegen/assembly/equivalence.hpp"

#include <algorithm>
#include <array>
#include <boost/dynamic_bitset.hpp>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <stdexcept>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

/// Cells that stand for all that a column can hold: each threshold and each category that a premise names, then a value
/// that is below the former and none of the latter, then a missing cell.
struct Specimens {
  std::size_t column = 0;
  bool may_be_missing = true;
  std::set<double> numbers;
  std::set<std::string_view> categories;

  std::size_t count() const { return numbers.size() + categories.size() + (may_be_missing ? 2 : 1); }
};
/// By name, and whether that is a score's.
using SpecimensByName = std::map<std::pair<std::string_view, bool>, Specimens>;
using Cells = boost::dynamic_bitset<>;
/// The cells that a rule accepts, for each column in which it refuses some.
using Box = std::map<std::size_t, Cells>;

SpecimensByName::key_type subject_of(const Premise& premise) {
  return premise.visit([](const ScoreTest& test) { return SpecimensByName::key_type(test.score, true); },
                       [](const auto& test) { return SpecimensByName::key_type(test.column, false); });
}

void collect_specimens(const RuleBase& base, SpecimensByName& columns) {
  for (const Rule& rule : base.rules) {
    for (const Premise& premise : rule.premises) {
      const auto subject = subject_of(premise);
      Specimens& specimens = columns.try_emplace(subject, Specimens{columns.size(), !subject.second}).first->second;
      premise.visit([&](const NumberTest& test) { specimens.numbers.insert(test.threshold); },
                    [&](const ScoreTest& test) { specimens.numbers.insert(test.threshold); },
                    [&](const CategoryTest& test) {
                      specimens.categories.insert(test.categories.begin(), test.categories.end());
                    },
                    [](const MissingTest&) {});
    }
  }
}

struct Specimen {
  double number = -std::numeric_limits<double>::infinity();
  std::optional<std::string_view> category;
  bool missing = false;
};

bool accepts(const Premise& premise, const Specimen& cell) {
  return premise.visit(
      [&](const NumberTest& test) {
        return cell.missing ? test.or_missing : (cell.number < test.threshold) == test.below;
      },
      [&](const ScoreTest& test) { return (cell.number < test.threshold) == test.below; },
      [&](const MissingTest& test) { return cell.missing == test.missing; },
      [&](const CategoryTest& test) {
        const bool listed = cell.category && std::ranges::count(test.categories, *cell.category) > 0;
        return cell.missing ? test.or_missing : listed == test.among;
      });
}

Cells accepted_cells(const Premise& premise, const Specimens& specimens) {
  Cells cells;
  for (const double number : specimens.numbers) cells.push_back(accepts(premise, {.number = number}));
  for (const std::string_view category : specimens.categories)
    cells.push_back(accepts(premise, {.category = category}));
  cells.push_back(accepts(premise, {}));
  if (specimens.may_be_missing) cells.push_back(accepts(premise, {.missing = true}));
  return cells;
}

/// A box for each rule, then one for the default.
std::vector<Box> boxes_of(const RuleBase& base, const SpecimensByName& columns) {
  std::vector<Box> boxes(base.rules.size() + 1);
  for (std::size_t rule = 0; rule < base.rules.size(); ++rule) {
    for (const Premise& premise : base.rules[rule].premises) {
      const Specimens& specimens = columns.at(subject_of(premise));
      const Cells cells = accepted_cells(premise, specimens);
      if (!cells.all()) boxes[rule].try_emplace(specimens.column, cells).first->second &= cells;
    }
  }
  return boxes;
}

/// For each box, the position of the first equal one among `others`, or their count.
std::vector<std::size_t> twins_of(const std::vector<Box>& boxes, const std::vector<Box>& others) {
  std::vector<std::size_t> twins;
  twins.reserve(boxes.size());
  for (const Box& box : boxes) twins.push_back(std::ranges::find(others, box) - others.begin());
  return twins;
}

/// Looks for a row that two given rules both decide, each in its own list.
class RowSearch {
 public:
  RowSearch(const SpecimensByName& columns, std::uint64_t steps) : any_row_(columns.size()), steps_left_(steps) {
    for (const auto& [name, specimens] : columns) any_row_[specimens.column].resize(specimens.count(), true);
  }

  bool gave_up() const { return gave_up_; }

  /// The last box of each span must accept the row, and the others must not.
  bool finds_row(std::span<const Box> one, std::span<const Box> other) {
    row_ = any_row_;
    for (const Box* box : {&one.back(), &other.back()}) {
      for (const auto& [column, cells] : *box) {
        if ((row_[column] &= cells).none()) return false;
      }
    }
    std::vector<const Box*> above;
    for (const Box& box : one.first(one.size() - 1)) above.push_back(&box);
    for (const Box& box : other.first(other.size() - 1)) above.push_back(&box);
    return escapes(above);
  }

 private:
  /// The columns in which the row can still fail `box`.
  auto way_out() const {
    return [this](const Box::value_type& test) { return !row_[test.first].is_subset_of(test.second); };
  }

  bool escapes(std::vector<const Box*> boxes) {
    const std::uint64_t steps = 20 * boxes.size() + 100;
    gave_up_ = gave_up_ || steps > steps_left_;
    if (gave_up_) return false;
    steps_left_ -= steps;
    std::erase_if(boxes, [&](const Box* box) {
      return std::ranges::any_of(*box, [&](const auto& test) { return !row_[test.first].intersects(test.second); });
    });
    if (boxes.empty()) return true;
    const Box& hardest =
        *std::ranges::min(boxes, {}, [&](const Box* box) { return std::ranges::count_if(*box, way_out()); });
    const auto test = std::ranges::find_if(hardest, way_out());
    if (test == hardest.end()) return false;
    const Cells before = row_[test->first];
    const bool found = std::ranges::any_of(std::array{before - test->second, before & test->second}, [&](auto& cells) {
      row_[test->first] = cells;
      return escapes(boxes);
    });
    row_[test->first] = before;
    return found;
  }

  std::vector<Cells> any_row_;
  std::vector<Cells> row_;  ///< The cells still open to the row, by column.
  std::uint64_t steps_left_;
  bool gave_up_ = false;
};

bool same_but_for_order_of_premises(const Rule& one, const Rule& other) {
  return one.then == other.then && std::ranges::is_permutation(one.premises, other.premises);
}

}  // namespace

Equivalence check_equivalence(const RuleBase& one, const RuleBase& other, std::uint64_t steps) {
  if (one.standalone() || other.standalone())
    throw std::invalid_argument("standalone rules are compared class by class");
  for (const Scorecard& score : one.scores) {
    const auto namesake = std::ranges::find(other.scores, score.name, &Scorecard::name);
    if (namesake != other.scores.end() && *namesake != score) return Equivalence::undecided;
  }
  if (one.otherwise == other.otherwise && std::ranges::equal(one.rules, other.rules, same_but_for_order_of_premises)) {
    return Equivalence::same;
  }
  SpecimensByName columns;
  collect_specimens(one, columns);
  collect_specimens(other, columns);
  const std::vector<Box> left = boxes_of(one, columns);
  const std::vector<Box> right = boxes_of(other, columns);
  const std::vector<std::size_t> left_twins = twins_of(left, right);
  const std::vector<std::size_t> right_twins = twins_of(right, left);
  RowSearch search(columns, steps);
  for (RuleIndex i = 0; i < left.size(); ++i) {
    for (RuleIndex j = 0; j < right.size(); ++j) {
      // A rule never decides a row that its twin, further up, has taken.
      if (left_twins[i] < j || right_twins[j] < i || conclusion_of(one, i) == conclusion_of(other, j)) continue;
      if (search.finds_row({left.data(), i + 1}, {right.data(), j + 1})) return Equivalence::different;
      if (search.gave_up()) return Equivalence::undecided;
    }
  }
  return Equivalence::same;
}

}  // namespace rulegen
