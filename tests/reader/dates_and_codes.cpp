#include "reader/reading.hpp"
#include "rulegen/data/dates.hpp"

namespace rulegen::test {
namespace {

std::string dates_in(const Column& column) {
  Texts texts;
  for (const double days : column.numbers) texts.push_back(std::isnan(days) ? "" : date_text(days));
  return joined(texts, ",");
}

}  // namespace

TEST_CASE("A kept column of dates holds days", "[dates]") {
  const auto read = [](const Texts& cells, const char* order = "auto") {
    return dates_in(column_of("day", cells, {{"keep", {"day"}}, {"date_order", {order}}}));
  };
  for (const Texts& cells : std::vector<Texts>{{"2024-01-31", "", "2024-02-03"},
                                               {"2024/1/31", "NA", "2024/2/3"},
                                               {"31.01.2024", "-", "03.02.2024"},
                                               {"1/31/24", "", "2/3/24"},
                                               {"31/01/24", "", "03/02/24"},
                                               {"24-01-31", "", "24-02-03"},
                                               {"31 January 2024", "", "3-Feb-24"},
                                               {"Jan 31, 2024", "", "February 3, 2024 12:00 AM"}})
    CHECK(read(cells) == "2024-01-31,,2024-02-03");
  CHECK(read({"2024-01", "1/13/2024 6:30 PM"}) == "2024-01-01,2024-01-13 18:30:00");
  CHECK_THROWS_WITH(read({"01/01/2024", "01/02/2024"}), Says("line 3: '01/02/2024'") && Says("data.date_order"));
  CHECK(read({"01/01/2024", "01/02/2024"}, "dmy") == "2024-01-01,2024-02-01");
  CHECK_THROWS_WITH(read({"13/01/2024", "14/01/2024", "01/15/2024"}), Says("line 4") && Says("not a date"));
  CHECK(
      column_of("day", {"2024-01-31", "2024-02-03"}, {{"keep", {"day"}}, {"categorical", {"day"}}}).categories.size() ==
      2);
}

TEST_CASE("Later files may spell their dates in another way", "[dates]") {
  const TableFile file("day,y\n31/01/2024,a\n03/02/2024,b\n", {{"keep", {"day"}}});
  Layout layout = read_dataset(file.options).layout;
  CHECK(layout.dates == Texts{"day"});
  const auto streamed = [&](const std::string& rows) {
    TableStream stream(file.folder.write("later.csv", "day,y\n" + rows), defaults<DataOptions>(), {{"day"}}, layout);
    return dates_in(stream.next().value().table.columns[0]);
  };
  CHECK(streamed("2024-03-04,a\n20240305,a\n") == "2024-03-04,2024-03-05");
  CHECK(streamed("04/03/2024,a\n") == "2024-03-04");
  CHECK(streamed("03/04/2024,a\n03/25/2024,a\n") == "2024-03-04,2024-03-25");
  CHECK_THROWS_WITH(streamed("45322,a\n"), Says("not a date"));
  layout.date_order.clear();
  CHECK_THROWS_WITH(streamed("04/03/2024,a\n"), Says("ambiguous"));
  CHECK(dates_in(test_set_of("day,y\n2024-01-31,a\n2024-02-03,b\n", "day,y\n5 May 2024,a\n", {{"keep", {"day"}}})
                     .features.columns[0]) == "2024-05-05");
}

TEST_CASE("A leading zero, or more digits than a double has, marks a code", "[codes]") {
  const Texts zips = {"03301", "10001", "", "03301", "94110"};
  CHECK(column_of("zip", zips).categories == Texts{"03301", "10001", "94110"});
  CHECK(joined(cells_of(column_of("zip", zips, {{"numeric", {"zip"}}})), " ") == "3301 10001  3301 94110");
  CHECK(column_of("x", {"007.5", "012", "100"}).numeric());
  CHECK(column_of("x", {"0", "0.5", "10"}).numeric());
  for (const char* stem : {"123456789012345600", "-123456789012345600", "98765432109876543210987"}) {
    const Texts shops = texts_of(30, [&](int i) { return stem + std::to_string(i % 3); });
    CHECK(cells_of(column_of("shop", shops)) == shops);
    CHECK(column_of("shop", shops).left_out.empty());
  }
  CHECK(column_of("x", {"12000000000000000000", "5"}).numeric());
  // A network that takes the code as a number must get one.
  const TableFile file("zip,y\n03301,a\n10001,b\n");
  CHECK(read_dataset(file.options, [](const Table&) { return true; }).features.columns[0].numeric());
}

TEST_CASE("Values that an ARFF file declares are values", "[codes]") {
  const Dataset data = dataset_of(
      "@relation r\n@attribute area {NA,null,'?',Asia,asia}\n@attribute y {a,b}\n@data\n"
      "NA,a\nnull,b\n'?',a\n?,b\nAsia,a\nasia,b\n");
  CHECK(cells_of(data.features.columns[0]) == Texts{"NA", "null", "?", "", "Asia", "asia"});
  CHECK(data.layout.verbatim == Texts{"area"});
}

TEST_CASE("A column's place does not decide whether it is left out", "[codes]") {
  const auto serial = [](int i) { return std::to_string(500 + 7 * i + i % 3); };
  CHECK(column_of("ref", texts_of(60, serial)).left_out == "identifier");
  CHECK(dataset_of(rows_of("ref,x,y", 60, [&](int i) {
          return serial(i) + fmt::format(",{},{}", i % 7, i % 2);
        })).layout.left_out == Texts{"ref"});
  CHECK(column_of("Unnamed: 0", {"7", "3", "9"}).left_out == "row names");
}

TEST_CASE("A missing code may hold for one column alone", "[missing]") {
  const std::string table = "months,temp,a=b,y\n-9,-9,x,a\n3,99,n=0,b\n99,4,z,a\n";
  const TableFile file(table, {{"missing", {"Months=-9", "99", "a=b=z", "n=0"}}});
  const Dataset data = read_dataset(file.options);
  CHECK(shown(data.features) == "months=,3, temp=-9,,4 a=b=x,,");
  CHECK(data.layout.missing == Texts{"99", "n=0"});
  CHECK(data.layout.missing_in == decltype(Layout::missing_in){{"a=b", {"z"}}, {"months", {"-9"}}});
  TableStream stream(file.folder.write("later.csv", "temp,MONTHS\n-9,-9.0\n"), defaults<DataOptions>(),
                     {{"months"}, {"temp"}}, data.layout);
  CHECK(shown(stream.next().value().table) == "months= temp=-9");
  CHECK_THROWS_WITH(dataset_of(table, {{"missing", {"month=-9"}}}), Says("no column 'month'"));
}

TEST_CASE("A later file is read in the training file's encoding, unless it is UTF-8", "[encoding]") {
  const TableFile file("town,y\nK\xf6ln,a\nBonn,b\n", {{"encoding", {"latin1"}}});
  const Layout layout = read_dataset(file.options).layout;
  const std::string plain_start = rows_of("town,y", 50'000, [](int) { return "Bonn,b"; });
  for (const char* last : {"K\xf6ln,a\n", "Köln,a\n"}) {
    TableStream stream(file.folder.write("later.csv", plain_start + last), defaults<DataOptions>(),
                       {{"town", ColumnKind::categorical}}, layout);
    std::string town;
    while (const auto chunk = stream.next()) town = chunk->table.columns[0].text(chunk->table.rows - 1);
    CHECK(town == "Köln");
  }
}

}  // namespace rulegen::test
