#include "rulegen/report/text.hpp"

#include "rulegen/report/csv.hpp"
#include "rulegen/report/wording.hpp"
#include "support/catch.hpp"

using namespace rulegen;

TEST_CASE("text that a spreadsheet would run stays text") {
  for (const std::string text : {"=1+1", "+1+1", "-2+3", "@SUM(A1)", "-A1", "+cmd|x!A0", " =1", "-NOW()", "=a"}) {
    CHECK(csv_cell(text) == "'" + text);
  }
  CHECK(csv_cell("\t=1") == "\"'\t=1\"");
  CHECK(csv_cell("a;=1") == "\"a;=1\"");
}

TEST_CASE("ordinary labels and numbers stay as they are in a CSV") {
  for (const char* text :
       {"-1", "+", "-", "-ve", "+ve", "+1", "++", "+/-", "-1e-07", "-5%", "=", "a=b", "<=50K", "é", ""}) {
    CHECK(csv_cell(text) == text);
  }
  CHECK(csv_line(std::vector<std::string>{"a,b", "say \"x\"", "two\nlines"}) ==
        "\"a,b\",\"say \"\"x\"\"\",\"two\nlines\"\n");
}

TEST_CASE("printable spells out what would act on a terminal") {
  CHECK(printable("a\nb\x1b[2J\x7f") == "a\\nb\\x1b[2J\\x7f");
  CHECK(printable("\xc2\x9b \xe2\x80\xa8") == "\\u009b \\u2028");
  CHECK(printable("café – 漢") == "café – 漢");
}

TEST_CASE("a share is 100% or 0% only when it is") {
  CHECK(percent_text(Share{99999, 100000}) == "99.9%");
  CHECK(percent_text(Share{1, 100000}) == "0.1%");
  CHECK(percent_text(Share{5, 5}) == "100%");
  CHECK(percent_text(Share{2, 3}) == "66.7%");
  CHECK(percent_text(Share{}) == "-");
}

TEST_CASE("counts have separators and plurals") {
  CHECK(count_text(1234567) == "1,234,567");
  CHECK(count_text(100, "class") == "100 classes");
  CHECK(count_text(1, "rule") == "1 rule");
}

TEST_CASE("premises read as they are evaluated") {
  CHECK(premise_text({"age", Op::less, 1e-7, {}, true}) == "(age < 1e-07 or missing)");
  CHECK(premise_text({"home", Op::not_in, 0, {"rent"}}) == "home != rent");
  CHECK(premise_text({"home", Op::in, 0, {"a, b", "c"}}) == "home in {\"a, b\", c}");
}

TEST_CASE("dummies, yes/no columns and dates read as words") {
  const Layout layout{.dates = {"signup"},
                      .yes_no = {"member"},
                      .one_hot = {{"region", {"r_a", "r_b", "r_c"}, {"a", "b", "c"}}, {"plan", {"p_plus"}, {"plus"}}}};
  const auto words = [&](std::vector<Premise> premises) {
    std::string text;
    for (const Phrase& phrase : phrases_of({std::move(premises)}, layout)) text += phrase_text(phrase) + ';';
    return text;
  };
  CHECK(words({{"p_plus", Op::at_least, 1}, {"member", Op::at_least, 0.5}}) == "plan = plus;member;");
  CHECK(words({{"r_a", Op::less, 1}, {"p_plus", Op::less, 1}, {"r_b", Op::in, 0, {"False"}}}) ==
        "region not in {a, b};plan != plus;");
  CHECK(words({{"r_c", Op::not_in, 0, {"False"}}, {"member", Op::less, 1, {}, true}}) ==
        "region = c;(not member or missing);");
  CHECK(words({{"r_a", Op::less, 1, {}, true}, {"r_b", Op::less, 1}}) == "(region != a or missing);region != b;");
  CHECK(words({{"signup", Op::at_least, 19372}}) == "signup >= 2023-01-15;");
  // These do not part 0 from 1, so no word would be true to them.
  CHECK(words({{"member", Op::at_least, 2}, {"r_a", Op::less, 0}}) == "member >= 2;r_a < 0;");
}

TEST_CASE("a weight is points for a round amount where that is exact") {
  const auto [weight, text] = GENERATE(table<double, std::string>({{-0.02, "-1 for each 50 of income"},
                                                                   {0.1, "+1 for each 10 of income"},
                                                                   {0.04, "+1 for each 25 of income"},
                                                                   {0.003, "+3 for each 1000 of income"},
                                                                   {1e-6, "+1 for each 1000000 of income"},
                                                                   {0.23, "+0.23 x income"},
                                                                   {-3, "-3 x income"},
                                                                   {0.0199, "+0.0199 x income"}}));
  CHECK(term_text({weight, {}, ScoreTerm::Shape::value, "income"}, {}) == text);
}

TEST_CASE("terms read as words, and speak of missing cells only where those count") {
  using enum ScoreTerm::Shape;
  const Layout layout{.dates = {"signup"}, .yes_no = {"member"}, .one_hot = {{"plan", {"p_plus"}, {"plus"}}}};
  const std::vector<SeenCells> seen{{"age", false}, {"debt", true}};
  const auto words = [&](const ScoreTerm& term) { return term_text(term, layout, seen); };
  CHECK(words({3, {{"home", Op::in, 0, {"rent"}}, {"member", Op::less, 1}}}) == "+3 if home = rent and not member");
  CHECK(words({0.1, {}, above, "debt", 20, 5}) == "+1 for each 10 of debt above 20");
  CHECK(words({0.23, {}, below, "debt", 20, 5}) == "+0.23 x (debt below 20) (missing counts as 5)");
  CHECK(words({2, {{"member", Op::at_least, 1}}, value, "debt", 0, 5}) ==
        "+2 x debt if member (missing debt counts as 5)");
  CHECK(words({2, {{"debt", Op::less, 9}}, value, "debt", 0, 5}) == "+2 x debt if debt < 9");
  CHECK(words({2, {}, value, "age", 0, 40}) == "+2 x age");
  CHECK(words({-2, {}, value, "p_plus"}) == "-2 if plan = plus");
  CHECK(words({0.02, {}, above, "signup", 19372, 19373}) ==
        "+1 for each 50 days of signup after 2023-01-15 (missing counts as 2023-01-16)");
}

TEST_CASE("a score's lines align, and a checklist is counted") {
  using Lines = std::vector<std::string>;
  Scorecard score{"é", 0, {{2, {{"a", Op::less, 1}}}, {2, {{"b", Op::missing}}}, {2, {{"c", Op::less, 3}}}}};
  const auto words = [&](bool below, double cut) {
    return phrase_text(phrases_of({{ScoreTest{"é", below, cut}}}, {}, {&score, 1}).front());
  };
  CHECK(score_lines(score, {}) ==
        Lines{"é = 2 for each of these 3 that holds:", "    * a < 1", "    * b is missing", "    * c < 3"});
  CHECK(words(false, 3) == "at least 2 of these 3 (é)");
  CHECK(words(true, 4) == "at most 1 of these 3 (é)");
  CHECK(words(true, 2) == "none of these 3 (é)");
  CHECK(words(false, 6) == "all of these 3 (é)");
  CHECK(words(false, 7) == "é >= 7");
  for (ScoreTerm& term : score.terms) term.weight = -1;
  CHECK(words(true, -1) == "at least 2 of these 3 (é)");
  score.terms[0].weight = 3;
  CHECK(score_lines(score, {}) == Lines{"é = +3 if a < 1", "    -1 if b is missing", "    -1 if c < 3"});
  CHECK(words(false, 1) == "é >= 1");
}

TEST_CASE("columns align by characters") {
  CHECK(aligned_text({{"é", "1"}, {"abc", "22"}}, "lr") == "é     1\nabc  22\n");
}
