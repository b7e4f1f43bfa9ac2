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

TEST_CASE("columns align by characters") {
  CHECK(aligned_text({{"é", "1"}, {"abc", "22"}}, "lr") == "é     1\nabc  22\n");
}
