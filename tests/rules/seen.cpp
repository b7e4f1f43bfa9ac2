#include "rulegen/rules/seen.hpp"

#include "examples.hpp"
#include "support/catch.hpp"

using namespace rulegen;

namespace {

bool plainly_unseen(const Table& table, const SeenCells& seen, std::size_t row) {
  const Column& column = *table.find(seen.column);
  if (column.missing(row)) return !seen.blanks;
  return seen.categories && std::ranges::count(*seen.categories, column.text(row)) == 0;
}

/// The definition in seen.hpp, one row at a time.
bool plainly_needed(const RuleBase& base, const Table& table, const std::vector<SeenCells>& seen,
                    const std::string& column, std::size_t row) {
  const auto may_hold = [&](const Premise& premise) {
    const auto cells = std::ranges::find(seen, *premise.column(), &SeenCells::column);
    return *premise.column() == column || test::plainly_holds(premise, table, row) ||
           (cells != seen.end() && plainly_unseen(table, *cells, row));
  };
  const std::size_t deciding = test::plainly_deciding(base, table, row);
  for (std::size_t i = 0; i <= deciding && i < base.rules.size(); ++i) {
    const Rule& rule = base.rules[i];
    if (i < deciding && rule.then == class_of(base, deciding)) continue;
    if (std::ranges::count(rule.premises, column, [](const Premise& premise) { return *premise.column(); }) > 0 &&
        std::ranges::all_of(rule.premises, may_hold))
      return true;
  }
  return false;
}

}  // namespace

TEST_CASE("the counts of unseen cells agree with a row-by-row reading") {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const Table table = test::random_table(trial == 0 ? 4200 : 130, random);
    const RuleBase base = test::random_base(random);
    const std::vector<SeenCells> seen{
        {"c1", random.chance(0.5), {{"p", "q", "r"}}}, {"n0", random.chance(0.5)}, {"c0", false, {{"p", "q"}}}};
    UnseenCounts expected{table.rows, 0, std::vector<UnseenInColumn>(seen.size())};
    for (std::size_t row = 0; row < table.rows; ++row) {
      bool rested = false;
      for (std::size_t i = 0; i < seen.size(); ++i) {
        const bool unseen = plainly_unseen(table, seen[i], row);
        const bool needed = plainly_needed(base, table, seen, seen[i].column, row);
        UnseenInColumn& counts = expected.columns[i];
        counts.cells += unseen ? 1 : 0;
        counts.needed += needed ? 1 : 0;
        if (unseen && needed) ++(table.find(seen[i].column)->missing(row) ? counts.blanks : counts.categories);
        rested = rested || (unseen && needed);
      }
      expected.rested += rested ? 1 : 0;
    }
    const CheckedDecisions found = checked_decisions(base, table, seen);
    REQUIRE(found.deciding == deciding_rules(base, table));
    REQUIRE(found.unseen == expected);
  }
}

TEST_CASE("neither rare categories nor those of a left-out column are listed") {
  Column column{"employer", ColumnKind::categorical, {}, {}, {"Ann Lee", "only in the test rows", "the state"}};
  column.codes.assign(191, 2);
  column.codes.resize(200, 0);
  CHECK(seen_cells(column) == SeenCells{"employer", false, {{"the state"}}, 0.045});
  column.codes.push_back(Column::missing_code);
  column.left_out = "identifier";
  CHECK(seen_cells(column) == SeenCells{"employer", true});
}
