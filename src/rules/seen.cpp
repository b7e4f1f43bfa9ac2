#include "rulegen/rules/seen.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <unordered_set>

#include "matcher.hpp"
#include "rulegen/core/parallel.hpp"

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
UnseenCounts counted_by_block(const Table& table, std::span<const SeenCells> seen, MarkNeeded mark_needed) {
  std::vector<UnseenFinder> finders;
  for (const SeenCells& cells : seen) finders.emplace_back(*table.find(cells.column), cells);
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

/// One rule's premises on one column.
struct ColumnTests {
  std::optional<std::size_t> seen;   ///< The column's position among the SeenCells, if it is there.
  std::vector<std::uint32_t> tests;  ///< Positions in the result of `Matcher::test_premises`.
};

std::vector<std::vector<ColumnTests>> tests_by_column(const RuleBase& base, const Matcher& matcher,
                                                      std::span<const SeenCells> seen) {
  std::map<std::string_view, std::optional<std::size_t>> positions;
  for (std::size_t i = 0; i < seen.size(); ++i) positions[seen[i].column] = i;
  std::vector<std::vector<ColumnTests>> rules(base.rules.size() + 1);  // The default tests nothing.
  for (RuleIndex rule = 0; rule < base.rules.size(); ++rule) {
    const std::vector<Premise>& premises = base.rules[rule].premises;
    std::map<std::string_view, std::vector<std::uint32_t>> tests;
    for (std::size_t i = 0; i < premises.size(); ++i) {
      if (const std::string* column = premises[i].column()) tests[*column].push_back(matcher.tests_of(0, rule)[i]);
    }
    for (auto& [column, own] : tests) rules[rule].push_back({positions[column], std::move(own)});
  }
  return rules;
}

/// Marks each column of a rule as needed on those of `rows` where no other column makes the rule fail.
void mark_rule(const std::vector<ColumnTests>& rule, const RowBits& rows, const std::vector<RowBits>& premises,
               std::vector<ColumnBits>& columns) {
  const auto failing = [&](const ColumnTests& column) {
    RowBits holds = rows;
    for (const std::uint32_t test : column.tests) holds = holds & premises[test];
    return rows.without(column.seen ? holds | columns[*column.seen].unseen() : holds);
  };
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

}  // namespace

SeenCells seen_cells(const Column& training) {
  SeenCells seen{training.name, training.has_missing()};
  if (training.numeric() || !training.left_out.empty()) return seen;
  std::vector<std::size_t> rows(training.categories.size());
  for (const std::int32_t code : training.codes) {
    if (code != Column::missing_code) ++rows[code];
  }
  // Statistical offices commonly publish no count below 10. A tiny table gets by with a tenth of its rows.
  const std::size_t enough = std::clamp<std::size_t>(training.size() / 10, 3, 10);
  std::size_t rare_rows = 0;
  std::vector<std::string>& listed = seen.categories.emplace();
  for (std::size_t code = 0; code < rows.size(); ++code) {
    if (rows[code] >= enough) listed.push_back(training.categories[code]);
    rare_rows += rows[code] < enough ? rows[code] : 0;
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
  const Matcher matcher({&base, 1}, table);
  const std::vector<std::string> classes = classes_of(base);
  const std::vector<ClassId> given = rule_classes(base, classes);
  const auto rules = tests_by_column(base, matcher, seen);
  std::vector<RuleIndex> deciding(table.rows);
  UnseenCounts unseen = counted_by_block(table, seen, [&](RowBlock block, std::vector<ColumnBits>& columns) {
    const std::vector<RowBits> premises = matcher.test_premises(block);
    std::vector<RowBits> of_class(classes.size());
    matcher.walk(0, block, premises, [&](RuleIndex rule, const RowBits&, const RowBits& decides) {
      decides.for_each([&](std::size_t row) { deciding[block.first + row] = rule; });
      of_class[given[rule]] = of_class[given[rule]] | decides;
    });
    RowBits undecided = RowBits::first(block.rows);
    matcher.walk(0, block, premises, [&](RuleIndex rule, const RowBits&, const RowBits& decides) {
      mark_rule(rules[rule], decides | undecided.without(of_class[given[rule]]), premises, columns);
      undecided = undecided.without(decides);
    });
  });
  return {std::move(deciding), std::move(unseen)};
}

UnseenCounts unseen_in_all_rows(const Table& table, std::span<const SeenCells> seen) {
  return counted_by_block(table, seen, [](RowBlock block, std::vector<ColumnBits>& columns) {
    for (ColumnBits& bits : columns) bits.needed = RowBits::first(block.rows);
  });
}

}  // namespace rulegen
