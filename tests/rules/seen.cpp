#include "rulegen/rules/seen.hpp"

#include <map>

#include "random_forms.hpp"
#include "support/catch.hpp"

using namespace rulegen;

namespace {

bool plainly_unseen(const Table& table, const SeenCells& seen, std::size_t row) {
  const Column& column = *table.find(seen.column);
  if (column.missing(row)) return !seen.blanks;
  return seen.categories && std::ranges::count(*seen.categories, column.text(row)) == 0;
}

using Sums = std::map<std::string, std::vector<double>>;

/// The definition in seen.hpp, one row at a time.
struct PlainRow {
  const RuleBase& base;
  const Table& table;
  const std::vector<SeenCells>& seen;
  const Sums& sums;
  std::size_t row;

  bool unseen(const std::string& column) const {
    const auto cells = std::ranges::find(seen, column, &SeenCells::column);
    return cells != seen.end() && plainly_unseen(table, *cells, row);
  }

  bool term_needs(const ScoreTerm& term, const std::string& column) const {
    const auto on_it = [&](const Premise& premise) { return *premise.column() == column; };
    return (term.column == column || std::ranges::any_of(term.premises, on_it)) &&
           std::ranges::all_of(term.premises, [&](const Premise& premise) {
             return on_it(premise) || unseen(*premise.column()) || test::plainly_holds(premise, table, row);
           });
  }

  bool score_needs(const std::string& score, const std::string& column) const {
    return std::ranges::any_of(base.score(score).terms,
                               [&](const ScoreTerm& term) { return term_needs(term, column); });
  }

  bool may_hold(const Premise& premise) const {
    const auto* on = premise.as<ScoreTest>();
    if (on == nullptr) return unseen(*premise.column()) || test::plainly_holds(premise, table, row);
    return (sums.at(on->score)[row] < on->threshold) == on->below ||
           std::ranges::any_of(
               seen, [&](const SeenCells& of) { return unseen(of.column) && score_needs(on->score, of.column); });
  }

  bool rule_needs(const Rule& rule, const std::string& column) const {
    const auto subject = [](const Premise& premise) {
      return std::pair(premise.flat().on_score, premise.flat().column);
    };
    return std::ranges::any_of(rule.premises, [&](const Premise& premise) {
      const auto [on_score, name] = subject(premise);
      return (on_score ? score_needs(name, column) : name == column) &&
             std::ranges::all_of(rule.premises, [&](const Premise& other) {
               return subject(other) == subject(premise) || may_hold(other);
             });
    });
  }

  bool needs(const std::string& column, RuleIndex deciding) const {
    const Conclusion& answer = conclusion_of(base, deciding);
    for (std::size_t i = 0; i < base.rules.size(); ++i) {
      const bool rival = (i < deciding || base.standalone()) && base.rules[i].then != answer;
      if ((i == deciding || rival) && rule_needs(base.rules[i], column)) return true;
    }
    const auto* of = answer.as<Conclusion::OfScore>();
    return of != nullptr && score_needs(of->score, column);
  }
};

}  // namespace

TEST_CASE("the counts of unseen cells agree with a row-by-row reading") {
  Random random(3);
  for (int trial = 0; trial < 150; ++trial) {
    const Table table = test::random_table(trial == 0 ? 4200 : 130, random);
    const RuleBase base = test::random_form(random);
    const std::vector<SeenCells> seen{
        {"c1", random.chance(0.5), {{"p", "q", "r"}}}, {"n0", random.chance(0.5)}, {"c0", false, {{"p", "q"}}}};
    const std::vector<RuleIndex> deciding = deciding_rules(base, table);
    Sums sums;
    for (const Scorecard& score : base.scores) sums[score.name] = term_values(base, score.name, table).back();
    UnseenCounts expected{table.rows, 0, std::vector<UnseenInColumn>(seen.size())};
    for (std::size_t row = 0; row < table.rows; ++row) {
      bool rested = false;
      for (std::size_t i = 0; i < seen.size(); ++i) {
        const bool unseen = plainly_unseen(table, seen[i], row);
        const bool needed = PlainRow{base, table, seen, sums, row}.needs(seen[i].column, deciding[row]);
        UnseenInColumn& counts = expected.columns[i];
        counts.cells += unseen ? 1 : 0;
        counts.needed += needed ? 1 : 0;
        if (unseen && needed) ++(table.find(seen[i].column)->missing(row) ? counts.blanks : counts.categories);
        rested = rested || (unseen && needed);
      }
      expected.rested += rested ? 1 : 0;
    }
    const CheckedDecisions found = checked_decisions(base, table, seen);
    REQUIRE(found.deciding == deciding);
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
