#include <zlib.h>

#include "reader/reading.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen::test {
namespace {

std::string gzipped(const std::string& text, const std::string& level = "1") {
  const TempFolder folder;
  const std::string path = folder.path() / "packed";
  gzFile file = gzopen(path.c_str(), ("wb" + level).c_str());
  gzwrite(file, text.data(), text.size());
  gzclose(file);
  return read_file(path, text.size() + 100);
}

const std::string clean_table = "size,home,class\n1.5,rent,yes\n20,own,no\n,rent,no\n-3,own,yes\n";
const std::string arff_table = R"(% note
@RELATION r
@attribute size real
@attribute 'home' {rent, own}
@attribute class{yes,no}
@data
1.5,'rent',yes % first
% skipped
20, own,no
?,rent,no
-3,"own",yes
)";

std::string awkward_word(Random& random) {
  static const Texts pieces = {"word", ",", ";", "\"", "\n", "\r\n", "\t", " ", "é", "%", "'", "\\"};
  return "w" + random.pick(pieces) + std::to_string(random.below(3)) + "z";
}

std::string in_csv_quotes(const std::string& text) {
  std::string written = "\"";
  for (const char letter : text) written += letter == '"' ? "\"\"" : std::string(1, letter);
  return written + '"';
}

}  // namespace

TEST_CASE("A table reads the same however it is saved") {
  const std::string bytes = GENERATE(
      values<std::string>({clean_table,
                           gzipped(clean_table),
                           gzipped(clean_table) + std::string(512, '\0'),
                           gzipped(clean_table.substr(0, 20)) + gzipped(clean_table.substr(20)),
                           "\xef\xbb\xbf" + clean_table,
                           "sep=,\r\n" + clean_table,
                           "Customers, by home\n\n" + clean_table,
                           "Report,,\nExported,2024-01-01,\n,,\n" + clean_table + ",,\n , ,\n",
                           clean_table + "Total,,\n",
                           "# by me, today, here\n# more\n" + clean_table,
                           "Homes, north, sold, 2024\n" + clean_table,
                           "size,home,class\r1.5,rent,yes\r20,own,no\r\r?,rent,no\r-3,own,yes",
                           "size,home,class\r\n1.5,rent,yes\n20,own,no\r\nsize,home,class\nNA,rent,no\n-3,own,yes\n",
                           "size,home,class\n(m2),-,\n1.5,rent,yes\n20,own,no\n,rent,no\n-3,own,yes\n",
                           "size;home;class;\n1,5;rent;yes;\n20;own;no;\n;rent;no;\n-3,0;own;yes;\n",
                           "size,home,class,\n1.5,rent,yes\n20,own,no\nNaN,rent,no\n-3,own,yes\n",
                           "size,home,class\n1.5,rent,yes,\n20,own,no,\nnull,rent,no,\n-3,own,yes,\n",
                           "size\thome\tclass\n1,5\trent\tyes\n2e1\town\tno\n\trent\tno\n-3\town\tyes\n",
                           "size|home|class\n1.5|rent|yes\n+20|own|no\n|rent|no\n-3|own|yes\n",
                           " size  home class\n 1.5 \"rent\"\tyes \n 20 own no\n ? rent no\n -3 own yes\n",
                           "\"size\" , \"home\", class\n\"1.5\", rent ,yes\n20,\" own\",no\n\"\",rent,no\n-3,own,yes\n",
                           arff_table}));
  CAPTURE(bytes);
  const Dataset data = dataset_of(bytes);
  CHECK(shown(data.features) == "size=1.5,20,,-3 home=rent,own,rent,own");
  CHECK(labels_of(data) == "yes,no,no,yes");
  CHECK(data.checksum == dataset_of(clean_table).checksum);
}

TEST_CASE("The checksum follows every value") {
  const auto checksum_of = [](const char* text) { return dataset_of(text).checksum; };
  const auto first = checksum_of("x,k,y\n1,p,a\n2,q,b\n");
  for (const char* other : {"x,k,y\n1,p,a\n-2,q,b\n", "x,k,y\n-1,p,a\n-2,q,b\n", "x,k,y\n1,p,b\n2,q,a\n",
                            "x,k,y\n1,p,a\n2,r,b\n", "z,k,y\n1,p,a\n2,q,b\n", "x,k,y\n2,q,b\n1,p,a\n"})
    CHECK(checksum_of(other) != first);
}

TEST_CASE("Random tables of many batches come back cell for cell, on one thread and on two") {
  const int seed = GENERATE(0, 1, 2, 3, 4, 5);
  Random random(seed);
  const char separator = ",;\t"[seed % 3];
  const std::string line_end = Texts{"\n", "\r\n", "\r"}[seed / 2];
  std::vector<double> numbers;
  Texts words;
  std::string text = fmt::format("number{0}word{0}class{1}", separator, line_end);
  for (int row = 0; row < 30'000; ++row) {
    numbers.push_back((random.unit() - 0.5) * std::pow(10.0, static_cast<double>(random.below(40)) - 20));
    words.push_back(awkward_word(random));
    text +=
        fmt::format("{1}{0}{2}{0}c{3}{4}", separator, numbers.back(), in_csv_quotes(words.back()), row % 2, line_end);
  }
  const int threads = thread_count();
  set_thread_count(1 + seed % 2);
  const Dataset data = dataset_of(seed == 0 ? gzipped(text) : text, {{"verbatim", {"word"}}, {"keep", {"word"}}});
  set_thread_count(threads);
  CHECK((data.features.columns[0].numbers == numbers));
  CHECK((cells_of(data.features.columns[1]) == words));
}

TEST_CASE("Cells of any length, bare, padded or quoted, come back from any place in a row") {
  const int seed = GENERATE(range(0, 9));
  Random random(seed);
  const std::string separator(1, ",;\t"[seed % 3]);
  const std::string line_end = Texts{"\n", "\r\n", "\r"}[seed / 3];
  const Texts names = texts_of(24, [](int i) { return fmt::format("c{}", i); });
  std::vector<Texts> columns(names.size());
  std::string text = joined(names, separator) + separator + "class" + line_end;
  for (int row = 0; row < 300; ++row) {
    for (Texts& column : columns) {
      const std::string filling(random.below(random.below(20) == 0 ? 150 : 8), "a \"!"[random.below(4)]);
      const std::string& cell = column.emplace_back(random.below(10) == 0 ? "" : "!" + filling + "é");
      const Texts spellings = {" " + cell, cell + "  ", in_csv_quotes(cell), " " + in_csv_quotes(cell) + " "};
      text += (random.below(4) == 0 ? random.pick(spellings) : cell) + separator;
    }
    text += fmt::format("k{}{}", row % 2, line_end);
  }
  const Dataset data = dataset_of(text, {{"verbatim", names}, {"keep", names}});
  REQUIRE(data.features.columns.size() == columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) CHECK((cells_of(data.features.columns[i]) == columns[i]));
}

TEST_CASE("A last row of totals is told from a category, however long the file") {
  const auto row = [](int i) { return fmt::format("{},{},{}", i == 7 ? "Sum" : "part", i % 50, i % 2); };
  const std::string table = rows_of("kind,amount,class", 100'000, row);
  CHECK(dataset_of(table + "Sum,3,1\n").features.rows == 100'001);
  CHECK(dataset_of(table + "Total,3,1\n").features.rows == 100'000);
  CHECK(dataset_of(table + "Total,3,1\n" + rows_of("", 100'000, [](int) { return ",,"; })).features.rows == 100'000);
}

TEST_CASE("A fault far into a file is reported with its line") {
  const std::string line_end = GENERATE("\n", "\r\n", "\r");
  std::string text = "x,note,y" + line_end;
  for (int row = 0; row < 30'000; ++row)
    text += fmt::format("{}.5,\"two{}lines\",{}{}", row, line_end, row % 2, line_end);
  CHECK_THROWS_WITH(dataset_of(text + "oops,z,1"), Says("line 60002: 'oops' in column 'x'"));
  CHECK_THROWS_WITH(dataset_of(text + "1,z"), Says("line 60002: 2 cells where the table has 3 columns"));
  CHECK_THROWS_WITH(dataset_of(text + "1,\xe9,1"), Says("line 60002: byte 0xe9"));
}

TEST_CASE("A header is told from a row of data") {
  const auto names_of = [](const std::string& text) { return joined(dataset_of(text).layout.columns, " "); };
  const std::string words =
      rows_of("", 24, [](int i) { return fmt::format("{},{},{}", "xo"[i % 2], "xob"[i % 3], "pn"[i / 12]); });
  const std::string numbers =
      rows_of("", 24, [](int i) { return fmt::format("{}.5,{}.25,{}", i, 30 - i, "pn"[i % 2]); });
  CHECK(names_of(words) == "column_1 column_2 column_3");
  CHECK(names_of("left,right,wins\n" + words) == "left right wins");
  CHECK(names_of("x,y,wins\n" + words) == "x y wins");
  CHECK(names_of(numbers) == "column_1 column_2 column_3");
  CHECK(names_of("9.5,3.5,rare\n" + numbers.substr(0, 60)) == "column_1 column_2 column_3");
  CHECK(names_of("0,1,2\n" + numbers) == "0 1 2");
  CHECK(names_of("1,2,3,4\n0.5,0.1,0.2,7\n0.2,0.3,0.1,8\n") == "1 2 3 4");
  CHECK(names_of("# a,b,c\n" + numbers) == "# a b c");
  CHECK(names_of("# of doors,right,wins\n" + words) == "# of doors right wins");
  CHECK(names_of("# by me, here, today\nleft,right,wins\n" + words) == "left right wins");
  CHECK(names_of("Board,,Game\nleft,right,wins\n" + words) == "left right wins");
  CHECK_THROWS_WITH(names_of("left,right,wins\ngauche,droite,gagne\n" + words),
                    Says("line 2 looks like a second header"));
  CHECK_THROWS_WITH(names_of("a,b\n" + numbers), Says("line 2: 3 cells"));
  CHECK(names_of("a,a,a.1\n" + numbers) == "a a.2 a.1");
  CHECK(names_of(",a,b\n" + numbers) == "column_1 a b");
  CHECK(names_of("a b\n\"r1\" 1.5 p\n\"r2\" 2.5 n\n") == "column_1 a b");
  CHECK_THROWS_WITH(names_of("2019,2020,trend\n" + numbers), Says("data.header"));
  CHECK(dataset_of("2019,2020,trend\n" + numbers, {{"header", {"yes"}}}).layout.columns[0] == "2019");
  CHECK(dataset_of("2019,2020,trend\n" + numbers, {{"target", {"trend"}}}).features.rows == 24);
  CHECK(dataset_of(numbers, {{"names", {"u", "v", "w"}}}).features.rows == 24);
  CHECK(dataset_of("a,b,c\n" + numbers, {{"names", {"u", "v", "w"}}}).layout.columns == Texts{"u", "v", "w"});
}

TEST_CASE("A title is told from a first row with missing cells") {
  const Dataset titled = dataset_of("Report,,,\nExported,2024,,\n1,2,3,b\n4,5,6,a\n7,8,9,b\n");
  CHECK(shown(titled.features) == "column_1=1,4,7 column_2=2,5,8 column_3=3,6,9");
  CHECK(dataset_of(",,,a\n1,2,3,b\n4,5,6,a\n7,8,9,b\n").features.rows == 4);
}

TEST_CASE("Other encodings are read when named") {
  const std::string latin = "\xe2ge,y\n1,\xe9t\xe9\n2,hiver\n";
  CHECK_THROWS_WITH(dataset_of(latin), Says("line 1") && Says("data.encoding"));
  CHECK(labels_of(dataset_of(latin, {{"encoding", {"Latin-1"}}})) == "été,hiver");
  std::string wide = "\xff\xfe";
  for (const char letter : latin) wide += std::string{letter, '\0'};
  CHECK_THROWS_WITH(dataset_of(wide), Says("data.encoding"));
  CHECK(shown(dataset_of(wide, {{"encoding", {"utf-16"}}}).features) == "âge=1,2");
  CHECK_THROWS_WITH(dataset_of(latin, {{"encoding", {"klingon"}}}), Says("'klingon' is unknown"));
}

TEST_CASE("A damaged file is refused with its cause") {
  const auto [bytes, cause] = GENERATE(table<std::string, std::string>({
      {"", "empty"},
      {"a,b\n", "no rows"},
      {"PK\3\4\xff", "workbook"},
      {gzipped(clean_table).substr(0, 40), "cut short"},
      {gzipped(clean_table) + gzipped(clean_table).substr(1), "damaged"},
      {gzipped(clean_table) + std::string(2, '\0') + gzipped(clean_table).substr(2), "damaged"},
      {clean_table + "1,rent,yes,more\n", "line 6: 4 cells"},
      {clean_table + "1,\"rent,yes\n2,own,no\n", "line 6: a quote is never closed"},
      {clean_table + "1,\"rent\"ed,yes\n", "line 6: text follows a closing quote"},
      {"a,b,c,d\n1,2,x\n3,4,y\n", "line 2: 3 cells"},
      {"a,b,c\n1,2,3,x\n1,4,5,y\n", "line 2: 4 cells"},
      {"@relation r\n@attribute a real\n", "no @data"},
      {"@relation r\n@attribute a relational\n@data\n", "line 2: the type"},
      {"@relation r\n@attribute a real\n@data\n{0 1}\n", "line 4: sparse"},
  }));
  CHECK_THROWS_WITH(dataset_of(bytes), Says("train.csv") && Says(cause));
}

TEST_CASE("Input past a limit is refused") {
  const auto refusal = [](const std::string& text) { return dataset_of(gzipped(text)); };
  CHECK_THROWS_WITH(refusal(clean_table + "1," + std::string(2 << 20, 'x') + ",no\n"), Says("a cell is longer"));
  CHECK_THROWS_WITH(refusal(clean_table + std::string(30'000, ',') + "\n"), Says("limit of 20000 columns"));
  CHECK_THROWS_WITH(refusal(clean_table + "\"" + std::string(40 << 20, '\n')), Says("line 6: a quote is never closed"));
  CHECK_THROWS_WITH(refusal(clean_table + std::string(40 << 20, '\n')), Says("limit of 10,000,000 rows"));
  std::string bomb = gzipped(clean_table);
  const std::string member =
      gzipped(rows_of("", 16, [](int) { return "1," + std::string(500'000, 'x') + ",no"; }), "9");
  for (int copy = 0; copy < 1000; ++copy) bomb += member;
  CHECK_THROWS_WITH(dataset_of(bomb), Says("for each packed byte"));
  const std::string wide_rows = gzipped(rows_of("", 2000, [](int) { return joined(Texts(250, "1"), ","); }));
  CHECK_THROWS_WITH(dataset_of(joined(Texts(2000, wide_rows), "")), Says("going by its size") && Says("250 columns"));
  const auto classes = rows_of("x,y", 4000, [](int i) { return fmt::format("{}.5,c{}", i, i % 1001); });
  CHECK_THROWS_WITH(refusal(classes), Says("1001 classes, more than the limit of 1000"));
}

}  // namespace rulegen::test
