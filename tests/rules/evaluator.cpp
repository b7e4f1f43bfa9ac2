#include "rulegen/rules/evaluator.hpp"

#include "examples.hpp"
#include "support/catch.hpp"

using namespace rulegen;

TEST_CASE("the evaluator agrees with a row-by-row reading, across word and block ends") {
  Random random(1);
  for (const std::size_t rows : {0, 1, 63, 64, 65, 2047, 2048, 2049, 4200}) {
    const Table table = test::random_table(rows, random);
    for (int trial = 0; trial < 25; ++trial) {
      const RuleBase base = test::random_base(random);
      std::vector<RuleIndex> expected(rows);
      for (std::size_t row = 0; row < rows; ++row) expected[row] = test::plainly_deciding(base, table, row);
      REQUIRE(deciding_rules(base, table) == expected);
    }
  }
}

TEST_CASE("classify gives positions in the caller's classes") {
  const Table table{"t", {{.name = "x", .numbers = {1, 2, 3}}}, 3};
  const RuleBase base{{{{{"x", Op::at_least, 2}}, "a"}}, "c"};
  CHECK(classify(base, table, test::three_classes) == std::vector<ClassId>{2, 0, 0});
  CHECK_THROWS_WITH(classify(base, table, std::vector<std::string>{"a"}), Says("'c'"));
}

TEST_CASE("a column that is absent or of the other kind is refused") {
  Random random(2);
  const Table table = test::random_table(3, random);
  const auto run = [&](const Premise& premise) { return deciding_rules({{{{premise}, "a"}}, "b"}, table); };
  CHECK_THROWS_WITH(run({"age", Op::missing}), Says("random: no column 'age'"));
  CHECK_THROWS_WITH(run({"c0", Op::less, 1}), Says("'c0' holds categories"));
  CHECK_THROWS_WITH(run({"n0", Op::in, 0, {"p"}}), Says("'n0' holds numbers"));
}

TEST_CASE("columns_of gathers each column's kind, categories and rules") {
  const RuleBase base{{{{{"home", Op::missing}, {"note", Op::present}}, "a"},
                       {{{"home", Op::in, 0, {"rent", "own"}}, {"home", Op::not_in, 0, {"own"}}}, "b"}},
                      "a"};
  const std::vector<ColumnUse> uses = columns_of(base);
  REQUIRE(uses.size() == 2);
  CHECK(uses[0].kind == ColumnKind::categorical);
  CHECK(uses[0].categories == std::vector<std::string>{"own", "rent"});
  CHECK(uses[0].premises == 4);
  CHECK(uses[0].rules == std::vector<RuleIndex>{0, 1});
  CHECK_FALSE(uses[1].kind.has_value());
}
