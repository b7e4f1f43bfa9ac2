#include "rulegen/rules/seen.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <unordered_set>

#include "matcher.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/rules/seen_groups.hpp"

namespace rulegen {
namespace {

/// Finds the cells of a column that training did not see.
class UnseenFinder {
 public:
  UnseenFinder(const Column& column, const SeenCells& seen) : column_(column), blanks_seen_(seen.blanks) {
    if (!seen.categories) return;
    const std::unordered_set<std::string_view> listed(seen.categories->begin(), seen.categories->end());
    for (const std::string& category : column.categories) unlisted_.push_back(listed.contains(category) ? 0 : 1);
    if (std::ranges::count(unlisted_, 1) == 0) unlisted_.clear();
  }

  RowBits blanks(RowBlock block) const { return blanks_seen_ ? RowBits() : missing_rows(column_, block); }
  RowBits categories(RowBlock block) const {
    if (unlisted_.empty()) return {};
    return RowBits::where(block.of(column_.codes), [&](std::int32_t code) { return code >= 0 && unlisted_[code]; });
  }

 private:
  const Column& column_;
  bool blanks_seen_;
  std::vector<char> unlisted_;  ///< By code. Empty when all are listed, which spares a clean table the look-ups.
};

/// One column in one block of rows.
struct ColumnBits {
  RowBits blanks;
  RowBits categories;
  RowBits needed;

  RowBits unseen() const { return blanks | categories; }
};

/// Has `mark_needed(block, columns)` fill in `needed` for each block, and adds up the blocks.
template <class MarkNeeded>
UnseenCounts counted_by_block(const Table& table, std::span<const SeenCells> seen, std::span<const GroupColumn> groups,
                              MarkNeeded mark_needed) {
  std::vector<UnseenFinder> finders;
  for (const SeenCells& cells : seen) {
    const auto group = std::ranges::find_if(groups, [&](const auto& one) { return one.column.name == cells.column; });
    finders.emplace_back(group == groups.end() ? *table.find(cells.column) : group->column, cells);
  }
  std::vector<UnseenCounts> blocks(RowBlock::count(table.rows));
  parallel_for(blocks.size(), [&](std::size_t index) {
    const RowBlock block = RowBlock::at(index, table.rows);
    std::vector<ColumnBits> columns;
    columns.reserve(finders.size());
    for (const UnseenFinder& finder : finders) columns.push_back({finder.blanks(block), finder.categories(block)});
    mark_needed(block, columns);
    RowBits rested;
    for (const ColumnBits& bits : columns) {
      rested = rested | (bits.needed & bits.unseen());
      blocks[index].columns.push_back({bits.unseen().count(), bits.needed.count(), (bits.needed & bits.blanks).count(),
                                       (bits.needed & bits.categories).count()});
    }
    blocks[index].rows = block.rows;
    blocks[index].rested = rested.count();
  });
  UnseenCounts total{.columns = std::vector<UnseenInColumn>(seen.size())};
  for (const UnseenCounts& block : blocks) total.add(block);
  return total;
}

/// The premises of a rule or a term on one column, or on one score.
struct ColumnTests {
  std::optional<std::size_t> seen;   ///< Its position among the ColumnBits, if it is there.
  std::vector<std::uint32_t> tests;  ///< Positions in the result of `Matcher::test_premises`.
};

/// Those of `rows` on which the premises fail, and the cell is one that training saw.
RowBits failing_rows(const ColumnTests& column, const RowBits& rows, const std::vector<RowBits>& premises,
                     const std::vector<ColumnBits>& columns) {
  RowBits holds = rows;
  for (const std::uint32_t test : column.tests) holds = holds & premises[test];
  return rows.without(column.seen ? holds | columns[*column.seen].unseen() : holds);
}

/// Marks each column of a rule as needed on those of `rows` where no other column makes the rule fail.
void mark_rule(const std::vector<ColumnTests>& rule, const RowBits& rows, const std::vector<RowBits>& premises,
               std::vector<ColumnBits>& columns) {
  const auto failing = [&](const ColumnTests& column) { return failing_rows(column, rows, premises, columns); };
  RowBits once;  // The rows on which at least one column fails, and at least two.
  RowBits twice;
  for (const ColumnTests& column : rule) {
    const RowBits fails = failing(column);
    twice = twice | (once & fails);
    once = once | fails;
  }
  for (const ColumnTests& column : rule) {
    if (!column.seen) continue;
    RowBits& needed = columns[*column.seen].needed;
    needed = needed | rows.without(twice | once.without(failing(column)));
  }
}

/// The base, and then for each score a base whose rules are its terms, so that one Matcher tests all their premises.
std::vector<RuleBase> with_terms_as_rules(const RuleBase& base) {
  std::vector<RuleBase> bases{base};
  for (const Scorecard& score : base.scores) {
    std::vector<Rule>& rules = bases.emplace_back().rules;
    for (const ScoreTerm& term : score.terms) rules.push_back({term.premises});
  }
  return bases;
}

/// Works out which columns each row's answer needed. A score counts as one more column, which is unseen where a term
/// needs an unseen cell. Where the score is needed, so are the columns that its terms need.
class NeedFinder {
 public:
  NeedFinder(const RuleBase& base, const Table& table, std::span<const SeenCells> seen,
             std::span<const GroupColumn> groups)
      : bases_(with_terms_as_rules(base)), matcher_(bases_, table) {
    for (const GroupColumn& group : groups) {
      for (const std::string& dummy : group.dummies) group_of_[dummy] = group.column.name;
    }
    for (std::size_t i = 0; i < seen.size(); ++i) columns_[seen[i].column] = i;
    for (std::size_t score = 0; score < base.scores.size(); ++score) {
      scores_[base.scores[score].name] = seen.size() + score;
      std::vector<Condition>& terms = terms_.emplace_back();
      for (const ScoreTerm& term : base.scores[score].terms) {
        terms.push_back(condition(score + 1, static_cast<RuleIndex>(terms.size()), term.column));
      }
    }
    std::map<Conclusion, std::size_t> outcomes;
    for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
      rules_.push_back(rule < base.rules.size() ? condition(0, rule, "") : Condition());
      outcome_of_.push_back(outcomes.try_emplace(conclusion_of(base, rule), outcomes.size()).first->second);
    }
    outcomes_ = outcomes.size();
  }

  /// Fills in `needed` of the columns, and the block's part of `deciding`.
  void mark(RowBlock block, std::vector<ColumnBits>& columns, std::vector<RuleIndex>& deciding) const {
    const std::vector<RowBits> premises = matcher_.test_premises(block);
    const RowBits all = RowBits::first(block.rows);
    const std::size_t first_score = columns.size();
    for (const std::vector<Condition>& terms : terms_)
      columns.push_back({unseen_in_score(terms, all, premises, columns)});

    std::vector<RowBits> of_outcome(outcomes_);
    matcher_.walk(0, block, premises, [&](RuleIndex rule, const RowBits&, const RowBits& decides) {
      decides.for_each([&](std::size_t row) { deciding[block.first + row] = rule; });
      of_outcome[outcome_of_[rule]] = of_outcome[outcome_of_[rule]] | decides;
    });
    RowBits reached = all;  // Standalone rules have no order, so each of them is reached on all rows.
    matcher_.walk(0, block, premises, [&](RuleIndex rule, const RowBits&, const RowBits& decides) {
      mark_rule(rules_[rule], decides | reached.without(of_outcome[outcome_of_[rule]]), premises, columns);
      if (!bases_.front().standalone()) reached = reached.without(decides);
      if (const auto* of = conclusion_of(bases_.front(), rule).as<Conclusion::OfScore>()) {
        RowBits& needed = columns[scores_.at(of->score)].needed;
        needed = needed | decides;
      }
    });
    for (std::size_t score = 0; score < terms_.size(); ++score) {
      for (const Condition& term : terms_[score])
        mark_rule(term, columns[first_score + score].needed, premises, columns);
    }
    columns.resize(first_score);
  }

 private:
  using Condition = std::vector<ColumnTests>;
  using Positions = std::map<std::string_view, std::size_t>;

  std::string_view group_or_column(std::string_view column) const {
    const auto group = group_of_.find(column);
    return group == group_of_.end() ? column : group->second;
  }

  /// `read` is a column that is needed without being tested, or empty.
  Condition condition(std::size_t base, RuleIndex rule, std::string_view read) const {
    std::map<std::pair<bool, std::string_view>, std::vector<std::uint32_t>>
        tests;  // By whether it is a score, and name.
    if (!read.empty()) tests[{false, group_or_column(read)}];
    const std::vector<Premise>& premises = bases_[base].rules[rule].premises;
    for (std::size_t i = 0; i < premises.size(); ++i) {
      const auto* on_score = premises[i].as<ScoreTest>();
      const std::string_view name =
          on_score != nullptr ? std::string_view(on_score->score) : group_or_column(*premises[i].column());
      tests[{on_score != nullptr, name}].push_back(matcher_.tests_of(base, rule)[i]);
    }
    Condition grouped;
    for (auto& [key, own] : tests) {
      const Positions& positions = key.first ? scores_ : columns_;
      const auto found = positions.find(key.second);
      grouped.push_back({found == positions.end() ? std::nullopt : std::optional(found->second), std::move(own)});
    }
    return grouped;
  }

  /// The rows on which some term has an unseen cell, and fails on no seen one.
  static RowBits unseen_in_score(const std::vector<Condition>& terms, const RowBits& all,
                                 const std::vector<RowBits>& premises, const std::vector<ColumnBits>& columns) {
    RowBits rows;
    for (const Condition& term : terms) {
      RowBits unseen, failing;
      for (const ColumnTests& column : term) {
        if (column.seen) unseen = unseen | columns[*column.seen].unseen();
        failing = failing | failing_rows(column, all, premises, columns);
      }
      rows = rows | unseen.without(failing);
    }
    return rows;
  }

  std::vector<RuleBase> bases_;
  Matcher matcher_;
  Positions columns_;  ///< Among the ColumnBits, where the scores follow the columns.
  Positions scores_;
  std::map<std::string_view, std::string_view> group_of_;  ///< By dummy.
  std::vector<std::vector<Condition>> terms_;              ///< For each score.
  std::vector<Condition> rules_;                           ///< The default comes last, and tests nothing.
  std::vector<std::size_t> outcome_of_;                    ///< Rules with equal conclusions have the same.
  std::size_t outcomes_ = 0;
};

/// From the `rank`-th least number to the `rank`-th greatest, if there are so many.
std::optional<std::pair<double, double>> inner_range(std::vector<double> numbers, std::size_t rank) {
  std::erase_if(numbers, [](double number) { return !std::isfinite(number); });
  if (numbers.size() < 2 * rank) return std::nullopt;
  const auto ranked = [&](std::size_t position) {
    std::ranges::nth_element(numbers, numbers.begin() + static_cast<std::ptrdiff_t>(position));
    return numbers[position];
  };
  return std::pair{ranked(rank - 1), ranked(numbers.size() - rank)};
}

}  // namespace

SeenCells seen_cells(const Column& training) {
  SeenCells seen{training.name, training.has_missing()};
  if (!training.left_out.empty()) return seen;
  // Statistical offices commonly publish no count below 10. A tiny table gets by with a tenth of its rows.
  const std::size_t enough = std::clamp<std::size_t>(training.size() / 10, 3, 10);
  if (training.numeric()) {
    seen.range = inner_range(training.numbers, enough);
    return seen;
  }
  std::vector<std::size_t> rows(training.categories.size());
  for (const std::int32_t code : training.codes) {
    if (code != Column::missing_code) ++rows[code];
  }
  std::size_t rare_rows = 0;
  std::vector<std::string>& listed = seen.categories.emplace();
  const std::size_t named = named_categories(training);
  for (std::size_t code = 0; code < rows.size(); ++code) {
    const bool common = code < named && rows[code] >= enough;
    if (common) listed.push_back(training.categories[code]);
    rare_rows += common ? 0 : rows[code];
  }
  // Rounded up to six decimals, so that it is short in a file and 0 only when it is exact.
  if (rare_rows > 0) seen.rare_share = std::ceil(1e6 * rare_rows / training.size()) / 1e6;
  return seen;
}

void UnseenCounts::add(const UnseenCounts& more) {
  rows += more.rows;
  rested += more.rested;
  columns.resize(more.columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i].cells += more.columns[i].cells;
    columns[i].needed += more.columns[i].needed;
    columns[i].blanks += more.columns[i].blanks;
    columns[i].categories += more.columns[i].categories;
  }
}

CheckedDecisions checked_decisions(const RuleBase& base, const Table& table, std::span<const SeenCells> seen) {
  return checked_decisions(base, table, seen, {});
}

CheckedDecisions checked_decisions(const RuleBase& base, const Table& table, std::span<const SeenCells> seen,
                                   std::span<const GroupColumn> groups) {
  const NeedFinder finder(base, table, seen, groups);
  std::vector<RuleIndex> deciding(table.rows);
  UnseenCounts unseen = counted_by_block(table, seen, groups, [&](RowBlock block, std::vector<ColumnBits>& columns) {
    finder.mark(block, columns, deciding);
  });
  return {std::move(deciding), std::move(unseen)};
}

UnseenCounts unseen_in_all_rows(const Table& table, std::span<const SeenCells> seen) {
  return counted_by_block(table, seen, {}, [](RowBlock block, std::vector<ColumnBits>& columns) {
    for (ColumnBits& bits : columns) bits.needed = RowBits::first(block.rows);
  });
}

}  // namespace rulegen
