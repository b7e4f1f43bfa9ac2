#include "rulegen/logic/pla.hpp"

#include <algorithm>
#include <bit>
#include <fstream>
#include <functional>
#include <sstream>

#include "rulegen/core/error.hpp"
#include "rulegen/core/random.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace rulegen;

namespace {

using Terms = std::vector<std::string>;

Terms terms_of(const std::string& pla) {
  Terms terms;
  std::istringstream lines(pla);
  for (std::string line; std::getline(lines, line);) {
    if (line.find_first_of("01-") == 0) terms.push_back(line.substr(0, line.find_first_of(" |")));
  }
  return terms;
}

std::string pla_of(const Terms& terms) {
  std::string pla = fmt::format(".i {}\n.o 1\n", terms.front().size());
  for (const std::string& term : terms) pla += term + " 1\n";
  return pla;
}

std::string truth_table(int inputs, const std::function<bool(unsigned)>& holds) {
  Terms terms;
  for (unsigned point = 0; point < 1U << inputs; ++point) {
    if (holds(point)) terms.push_back(fmt::format("{:0{}b}", point, inputs));
  }
  return pla_of(terms);
}

std::string minterms(int inputs, const std::vector<unsigned>& points) {
  return truth_table(inputs, [&](unsigned point) { return std::ranges::count(points, point) > 0; });
}

void mark_points(std::string_view term, std::size_t prefix, std::vector<bool>& values) {
  if (term.empty()) {
    values[prefix] = true;
    return;
  }
  if (term.front() != '1') mark_points(term.substr(1), 2 * prefix, values);
  if (term.front() != '0') mark_points(term.substr(1), 2 * prefix + 1, values);
}

std::vector<bool> values_of(const std::string& pla) {
  const Terms terms = terms_of(pla);
  std::vector<bool> values(std::size_t{1} << terms.front().size());
  for (const std::string& term : terms) mark_points(term, 0, values);
  return values;
}

void check_minimum(const std::string& pla, std::size_t cubes) {
  const std::string result = simplify_pla(pla, "f.pla");
  CHECK(terms_of(result).size() == cubes);
  CHECK_THAT(result, Says("proven minimal"));
  CHECK((values_of(result) == values_of(pla)));
}

bool holds_at(const Terms& terms, const std::string& point) {
  return std::ranges::any_of(terms, [&](const std::string& term) {
    return std::ranges::equal(term, point, [](char symbol, char bit) { return symbol == '-' || symbol == bit; });
  });
}

}  // namespace

TEST_CASE("Textbook functions reach their known minimum") {
  check_minimum(minterms(4, {3, 4, 5, 7, 9, 13, 14, 15}), 4);
  check_minimum(minterms(3, {0, 1, 2, 5, 6, 7}), 3);
  check_minimum(truth_table(9, [](unsigned point) { return std::popcount(point) >= 3 && std::popcount(point) <= 6; }),
                84);
}

TEST_CASE("A truth table with too many implicants to list is still minimised") {
  check_minimum(truth_table(14, [](unsigned point) { return (point & point >> 7) != 0; }), 7);
}

TEST_CASE("There is no limit of 64 variables") {
  const std::string middle(298, '1');
  const std::string result =
      simplify_pla(pla_of({"1" + middle + "-", "0" + middle + "1", "0" + middle + "0"}), "f.pla");
  CHECK(terms_of(result) == Terms{"-" + middle + "-"});
}

TEST_CASE("A function of 40 variables with exponentially many primes returns within the budget, and claims no proof") {
  // Thirteen times a.x + b.x, and the term with no x: each x can give way to its a or its b, for 3^13 primes.
  Terms terms{std::string(40, '-')};
  for (std::size_t index = 0; index < 13; ++index) {
    terms.front().replace(3 * index + 1, 1, "0");
    terms.push_back(std::string(40, '-').replace(3 * index, 2, "11"));
    terms.push_back(std::string(40, '-').replace(3 * index + 1, 2, "11"));
  }
  const std::size_t needed = terms.size();
  terms.push_back(std::string(terms.back()).replace(39, 1, "1"));

  const std::string result = simplify_pla(pla_of(terms), "f.pla", 50'000'000);
  CHECK_THAT(result, !Says("proven minimal"));
  const Terms found = terms_of(result);
  CHECK(found.size() == needed);
  Random random(6);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string point(40, '0');
    for (char& bit : point) bit = random.chance(0.15) ? '1' : '0';
    REQUIRE(holds_at(found, point) == holds_at(terms, point));
  }
}

TEST_CASE("The result keeps the names, and constant functions have one cube or none") {
  CHECK(simplify_pla(".i 2\n.o 1\n.ilb a b\n.ob f\n.p 2\n10 1\n11 1\n.e\n", "f.pla") ==
        "# cubes: 2 before, 1 after, proven minimal\n.i 2\n.o 1\n.ilb a b\n.ob f\n.p 1\n1- 1\n.e\n");
  CHECK(terms_of(simplify_pla(".i 2\n0- 1\n1- 1\n", "f.pla")) == Terms{"--"});
  CHECK_THAT(simplify_pla(".i 2\n.o 1\n.e\n", "f.pla"), Says("proven minimal\n.i 2\n.o 1\n.p 0\n"));
}

TEST_CASE("The type says which points are don't-cares") {
  const auto simplified = [](const std::string& type) {
    return terms_of(simplify_pla(type + "\n.i 3\n111 1\n110 -\n0-- 0\n100 ~\n", "f.pla"));
  };
  CHECK(simplified(".type f") == Terms{"111"});
  CHECK(simplified(".type fd") == Terms{"11-"});
  CHECK(simplified("") == Terms{"11-"});
  CHECK(simplified(".type fr") == Terms{"1--"});
  CHECK(simplified(".type fdr") == Terms{"1--"});
}

TEST_CASE("A PLA as people type or save it reads as a clean one does") {
  const char* text = GENERATE("\xEF\xBB\xBF.i 3\r\n.o 1\r\n1-0 1\r\n111 1\r\n.e\r\n", ".i 3\r.o 1\r1-0 1\r111 1",
                              "# note\n\n  .I\t3 # three\n.o 1\n1 - 0\t1 # first\n111|1\n.end\nnotes",
                              ".i 3\n.o 1\n.p 5\n1204\n1111\n.e");
  CHECK(simplify_pla(text, "f.pla") == simplify_pla(".i 3\n.o 1\n1-0 1\n111 1\n", "f.pla"));
}

TEST_CASE("A bad PLA gets a message with the file, the line and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "f.pla: not a PLA"},
      {"a,b\n1,2\n", "f.pla, line 1: expected .i"},
      {".i 2\n.o 3\n", "line 2: the PLA has 3 outputs"},
      {".i two\n", "line 1: .i needs a whole number from 1 to 1000000"},
      {".i 99999999999999999999\n", "line 1: .i needs a whole number"},
      {".i 2\n10 1\n.i 3\n", "line 3: a second .i"},
      {".i 2\r\n\r\n101 1\r\n", "line 3: expected 2 input symbols"},
      {".i 3\n10 11\n", "line 2: expected 3 input symbols"},
      {".i 2\n1x 1\n", "line 2: input 2 is \"x\""},
      {".i 2\n10 y\n", "line 2: the output is \"y\""},
      {".i 2\n.phase 0\n", "line 2: \".phase\" is not one of"},
      {".i 2\n.type r\n", "line 2: .type must be"},
      {".i 2\n.ilb a\n", ".ilb names 1 inputs, but .i says 2"},
      {".i 2\n.ilb a \x1b[2J\n", "line 2: this is not plain text"},
      {".i 2\n.p 3\n10 1\n", "cut short"},
      {".i 2\n.type fr\n1- 1\n-1 0\n", "line 3: this cube overlaps the one on line 4"},
  }));
  CHECK_THROWS_AS(simplify_pla(text, "f.pla"), InputError);
  CHECK_THROWS_WITH(simplify_pla(text, "f.pla"), Says(message));
}

TEST_CASE("The Berkeley benchmarks reach their known minimum") {
  const auto fixtures = test::fixtures();
  if (!fixtures) return;
  std::ifstream minima(*fixtures / "pla/MINIMA.tsv");
  std::string name;
  std::string ignored;
  std::getline(minima, ignored);
  int files = 0;
  for (std::size_t cubes = 0; minima >> name >> ignored >> ignored >> cubes >> ignored; ++files) {
    INFO(name);
    check_minimum(read_file(*fixtures / "pla" / name, max_pla_bytes), cubes);
  }
  CHECK(files >= 9);
}
