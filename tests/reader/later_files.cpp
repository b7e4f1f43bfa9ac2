#include "reader/reading.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen::test {
namespace {

const char* const homes = "id,size,home,class\n7,1.5,rent,yes\n9,20,own,no\n";
const std::vector<WantedColumn> size_and_home = {{"size"}, {"home", ColumnKind::categorical, {"rent"}}};

std::string streamed(std::string_view bytes, const std::vector<WantedColumn>& wanted, const Layout& training = {}) {
  const TableFile file(bytes);
  const auto chunk = TableStream(file.options.file, file.options, wanted, training).next();
  return chunk ? shown(chunk->table) : "no rows";
}

}  // namespace

TEST_CASE("A test file is matched by name") {
  const Dataset test = test_set_of(homes, "CLASS;extra;Home;Size\nNo.;?;boat;2,5\nyes;?;RENT;\n");
  CHECK(shown(test.features) == "id=, size=2.5, home=boat,rent");
  CHECK(test.features.columns[2].categories == Texts{"own", "rent", "boat"});
  CHECK(test.features.columns[0].left_out == "identifier");
  CHECK(labels_of(test) == "no,yes");
  CHECK_THAT(joined(test.notes), Says("never saw 'boat'") && Says("'No.' is read as 'no'"));
  CHECK(test_set_of(homes, "size,home\n1,own\n").labels.empty());
  CHECK_THROWS_WITH(test_set_of(homes, "size,class\n1,yes\n"), Says("test.csv: there is no column 'home'"));
  CHECK_THROWS_WITH(test_set_of(homes, "size,home\n1,own\nbig,own\n"), Says("line 3: 'big'"));
}

TEST_CASE("A test label that training never saw is reported") {
  const Dataset test = test_set_of(homes, "size,home,class\n1,own,yes\n2,own,maybe\n3,own,no\n");
  CHECK(labels_of(test) == "yes,no");
  CHECK_THAT(joined(test.notes), Says("'maybe', of 1 row"));
  CHECK_THROWS_WITH(test_set_of(homes, "size,home,class\n1,own,1\n2,own,0\n"), Says("training never saw"));
}

TEST_CASE("A test file has its answers where the training file has them") {
  const Dataset test = test_set_of("said,x\na,1\nb,3\n", "x,said\n5,b\n", {{"answers", {"1"}}});
  CHECK(test.answers == std::vector{1});
}

TEST_CASE("Files without a header follow the training file, with or without its label") {
  const char* training = "e,x,s\np,b,y\ne,x,y\np,b,s\n";
  const Overrides first = {{"target", {"1"}}};
  CHECK(shown(test_set_of(training, "p,f,g\n", first).features) == "column_2=f column_3=g");
  CHECK(shown(test_set_of(training, "b,s\nx,y\n", first).features) == "column_2=b,x column_3=s,y");
  CHECK(shown(test_set_of(training, "p,b,\n", first).features) == "column_2=b column_3=");
  CHECK(shown(test_set_of(homes, "3,2.5,own,no\n").features) == "id=3 size=2.5 home=own");
  CHECK(shown(test_set_of("1.5,a\n2.5,b\n", "size,kind\n3,a\n4,b\n").features) == "column_1=3,4");
  CHECK_THROWS_WITH(test_set_of(training, "p,b,s,s\n", first), Says("4 columns where that file has 3"));

  const Overrides named = {{"names", {"y", "cap", "skin"}}, {"target", {"y"}}};
  CHECK(shown(test_set_of(training, "b,s\n", named).features) == "cap=b skin=s");
  CHECK(shown(test_set_of(training, "skin,cap,y\ns,b,e\n", named).features) == "cap=b skin=s");
  const Layout inputs_only{{"column_2", "column_3"}};
  CHECK(streamed("7,1.5,2.5,a\n", {{"column_2"}, {"column_3"}}, inputs_only) == "column_2=1.5 column_3=2.5");
  CHECK(streamed("1.5,2.5\n", {{"column_2"}, {"column_3"}}, inputs_only) == "column_2=1.5 column_3=2.5");
  CHECK_THROWS_WITH(streamed("1.5,rent\n2.5,own\n", size_and_home), Says("no header"));
}

TEST_CASE("A header with other names is not taken for a row") {
  const Layout training{{"colour", "home", "class"}, "class"};
  const std::vector<WantedColumn> wanted = {{"colour", ColumnKind::categorical}};
  const auto row = [](int i) { return i % 2 == 0 ? "red,own" : "blue,rent"; };
  CHECK_THROWS_WITH(streamed(rows_of("couleur,maison", 20, row), wanted, training), Says("no column 'colour'"));
  CHECK_THROWS_WITH(streamed("color,home\nred,own\n", wanted, training), Says("no column 'colour'"));
}

TEST_CASE("A stream gives the wanted columns under their names") {
  CHECK(streamed("HOME,junk,Size\nRent,1 x,2\nboat,,NA\n", size_and_home) == "size=2, home=rent,boat");
  CHECK(streamed("job\n2.0\n3\n02\n", {{"job", ColumnKind::categorical, {"1", "2"}}}) == "job=2,3,02");
  CHECK(streamed("g\nAA\nAa\n", {{"g", ColumnKind::categorical, {"Aa"}}}) == "g=AA,Aa");
  CHECK(streamed("r\nNA\n?\n", {{"r", ColumnKind::categorical, {"NA"}}}) == "r=NA,");
  CHECK(streamed("on\nTrue\nfalse\n", {{"on"}}) == "on=1,0");
  CHECK(streamed("unit price\n1,5\n\"\"\n2,5\n", {{"unit price"}}) == "unit price=1.5,,2.5");
  CHECK(streamed("a,b\n1,2\n", {{"b"}, {"c", ColumnKind::numeric, {}, true}}) == "b=2 c=");
  CHECK(streamed("2020,2019\n1,2\n", {{"2019"}}, {{"2019", "2020", "y"}, "y"}) == "2019=2");
  CHECK(streamed("size,home\n", size_and_home) == "no rows");
  CHECK_THROWS_WITH(streamed("X,y\n1,2\n", {{"x"}, {"X"}}), Says("cannot be both"));
}

TEST_CASE("A stream spells cells as the training file did") {
  const Layout training = dataset_of("size,home,y\n-9,EU,a\n1,NA,b\n2,AS,a\n", {{"missing", {"-9"}}}).layout;
  CHECK(streamed("size,home\n-9,NA\n3,EU\n", size_and_home, training) == "size=,3 home=NA,EU");
}

TEST_CASE("A long stream comes in order and in bounded chunks") {
  constexpr int rows = 100'000;
  const TableFile file(rows_of("key,size,home", rows, [](int i) { return fmt::format("{:07},{}.5,h{}", i, i, i); }));
  TableStream stream(file.options.file, file.options, size_and_home);
  stream.carry(stream.find("KEY").value_or(9));
  int row = 0;
  int right = 0;
  while (const auto chunk = stream.next()) {
    const std::vector<Column>& columns = chunk->table.columns;
    CHECK(columns[1].categories.size() == chunk->table.rows + 1);
    CHECK(chunk->table.rows < rows / 4);
    for (std::size_t i = 0; i < chunk->table.rows; ++i, ++row) {
      const std::string cells = fmt::format("{},{},{}", chunk->carried[0][i], columns[0].text(i), columns[1].text(i));
      right += cells == fmt::format("{:07},{}.5,h{}", row, row, row) ? 1 : 0;
    }
  }
  CHECK(row == rows);
  CHECK(right == rows);
}

TEST_CASE("A model that goes by order chooses among all columns, and gets its own categories") {
  const TableFile file("id,size,home,flag\n7,1.5,RENT,1\n9,-9,N/A,1\n");
  const ColumnChooser choose = [](const Table& table) {
    REQUIRE(shown(table) == "id=7,9 size=1.5, home=RENT, flag=1,1");
    CHECK(table.columns[0].left_out == "identifier");
    CHECK(table.columns[3].left_out.empty());
    return std::vector<WantedColumn>{{"home", ColumnKind::categorical, {"rent", "N/A"}}, {"size"}};
  };
  TableStream stream(file.options.file, file.options, Layout{.missing = {"-9"}}, choose);
  CHECK(shown(stream.next().value_or(Chunk()).table) == "home=rent,N/A size=1.5,");
}

TEST_CASE("A training file for an existing model is read with its categories and spellings") {
  const TableFile file("size;home;plan;y\n2.500;RENT;N/A;a\n-9;boat;Gold;b\n7;NA;gold;a\n");
  const ColumnChooser choose = [](const Table&) {
    return std::vector<WantedColumn>{{"home", ColumnKind::categorical, {"rent"}},
                                     {"plan", ColumnKind::categorical, {"N/A", "gold", "Gold"}}};
  };
  const Dataset data = read_dataset(file.options, {}, {.missing = {"-9"}, .decimal = ","}, choose);
  CHECK(shown(data.features) == "size=2500,,7 home=rent,boat, plan=N/A,Gold,gold");
  CHECK_THAT(joined(data.notes), Says("'home': the network does not know 'boat'"));
  CHECK(data.layout.verbatim == Texts{"plan"});
  CHECK(data.layout.missing == Texts{"-9"});
}

TEST_CASE("A later file has the training file's decimal mark, unless it shows its own") {
  const char* training = "x\tk\ty\n1.200,5\tp\ta\n7\tq\tb\n";
  CHECK(shown(test_set_of(training, "x\tk\n2.500\tp\n").features) == "x=2500 k=p");
  CHECK(shown(test_set_of(training, "x\tk\n2.500\tp\n2.5\tp\n").features) == "x=2.5,2.5 k=p,p");
  const Layout stated = dataset_of("x,y\n\"1,254\",a\n2,b\n", {{"decimal", {"comma"}}}).layout;
  CHECK(streamed("x,y\n\"1,421\",a\n", {{"x"}}, stated) == "x=1.421");
  CHECK(dataset_of("x,y\n1,a\n2,b\n").layout.decimal.empty());
}

TEST_CASE("One training column never stands in for another") {
  const char* training = "change,% change,y\n1,5,a\n2,6,b\n";
  for (const char* test : {"% change,y\n5,a\n", "% CHANGE,y\n5,a\n"})
    CHECK_THROWS_WITH(test_set_of(training, test), Says("there is no column 'change'"));
  CHECK(shown(test_set_of(training, "% Change,CHANGE\n5,1\n").features) == "change=1 % change=5");
  CHECK(test_set_of("% y,y\n1,a\n2,b\n", "% y\n1\n").labels.empty());
}

TEST_CASE("A file with no header that may lack the identifier instead of the label is refused") {
  const char* training = "id,v,z,y\n1,4,7,0\n2,5,8,1\n";
  CHECK_THROWS_WITH(test_set_of(training, "4,7,0\n5,8,1\n"), Says("may be 'y' or 'id'"));
  CHECK(shown(test_set_of(training, "1,4,7\n2,5,1\n").features) == "id=1,2 v=4,5 z=7,1");
  CHECK_THROWS_WITH(test_set_of("y,v,id\na,4,1\nb,5,2\n", "a,4\nb,5\n", {{"target", {"y"}}}), Says("'y' or 'id'"));
}

TEST_CASE("Empty rows can keep their place, across batches too") {
  const auto row = [](int i) { return i % 50'000 < 49'000 ? "," : fmt::format("{},rent", i); };
  const TableFile file(rows_of("size,home", 200'000, row) + ",\n,\nTotal,\n,\n");
  TableStream stream(file.options.file, file.options, size_and_home);
  stream.keep_empty_rows();
  int rows = 0;
  int in_place = 0;
  while (const auto chunk = stream.next()) {
    for (const double size : chunk->table.columns[0].numbers) in_place += size == rows++ ? 1 : 0;
  }
  CHECK(rows == 200'000);
  CHECK(in_place == 4'000);
  CHECK_THAT(joined(stream.notes()), Says("skipped 3 rows") && Says("read 196,000 rows"));
}

}  // namespace rulegen::test
