#include "reader/reading.hpp"
#include "rulegen/reader/inspect.hpp"

namespace rulegen::test {

TEST_CASE("Numbers are read as people write them") {
  const auto read = [](const Texts& cells, char separator = ';', const Overrides& overrides = {}) {
    const Column column = column_of("x", cells, overrides, separator);
    return column.numeric() ? joined(cells_of(column), " ") : "categories";
  };
  CHECK(read({"1,234.5", "12,345,678", "1,000", "12,34,567"}) == "1234.5 12345678 1000 1234567");
  CHECK(read({"1.234,5", "1 234,5", "1\u00a0000", "1.000"}) == "1234.5 1234.5 1000 1000");
  CHECK(read({"1,234", "5,678"}, ',') == "1234 5678");
  CHECK(read({"1.234", "5.678"}, '\t') == "1.234 5.678");
  CHECK(read({"(5.5)", "7.5-", "\u22123", "1'000"}) == "-5.5 -7.5 -3 1000");
  CHECK(read({"12%", "0.7 %", "-5%", "0"}) == "12 0.7 -5 0");
  CHECK(read({"$1,200.50", "-$3", "($4)", "$-5"}) == "1200.5 -3 -4 -5");
  CHECK(read({"3,50 €", "None", "-", "4 €"}) == "3.5   4");
  CHECK(read({"1.5", "-999.0", "Unknown", "2"}, ';', {{"missing", {"-999", "unknown"}}}) == "1.5   2");
  CHECK(read({"1,234", "5,678"}, ';', {{"decimal", {"comma"}}}) == "1.234 5.678");
  CHECK(read({"1,234", "5,678"}, ';', {{"decimal", {"point"}}}) == "1234 5678");

  CHECK_THROWS_WITH(read({"1,234", "5,678"}), Says("line 2: '1,234'") && Says("data.decimal"));
  CHECK_THROWS_WITH(read({"1.234", "5.678"}), Says("data.decimal"));
  CHECK_THROWS_WITH(read({"1.5", "2.5", "3,5"}), Says("line 4: '3,5'"));
  CHECK_THROWS_WITH(read({"$1", "$2", "€3"}), Says("line 4"));
  CHECK_THROWS_WITH(read({"0.11", "12%", "0.13"}), Says("line 3"));
  for (const char* stray : {"inf", "1e999", "#DIV/0!", "--5", "0x10", "1.2.3", "5 kg"})
    CHECK_THROWS_WITH(read({"1.5", stray, "2"}), Says("line 3") && Says(stray) && Says("data.missing"));
}

TEST_CASE("Words among numbers are slips or categories, by how many there are") {
  const Texts doors = texts_of(40, [](int i) { return i % 4 == 3 ? "5more" : std::to_string(2 + i % 4); });
  CHECK(column_of("doors", doors).categories == Texts{"2", "3", "4", "5more"});
  const Texts doses = texts_of(40, [](int i) { return i % 2 == 1 ? "<0.5" : fmt::format("{}.5", i); });
  CHECK_THROWS_WITH(column_of("dose", doses), Says("line 3: '<0.5'"));
  CHECK(column_of("dose", doses, {{"categorical", {"dose"}}}).categories.size() == 21);
  CHECK(column_of("dose", doses, {{"ignore", {"2"}}}).left_out == "in data.ignore");
  const Texts late = texts_of(3000, [](int i) { return i < 2000 ? std::to_string(i % 3) : "many"; });
  CHECK(cells_of(column_of("count", late)) == late);
}

TEST_CASE("What a column shows only after its first rows still counts") {
  const auto late = [](const std::string& first, const std::string& second, const std::string& last) {
    return texts_of(2000, [&](int i) { return i < 1050 ? first : i < 1100 ? second : last; });
  };
  for (const Texts& codes : {late("038", "38", "V45"), late("250", "038.9", "V45")})
    CHECK((cells_of(column_of("code", codes)) == codes));
  CHECK((cells_of(column_of("x", late("38", "7", "01"))) == late("38", "7", "01")));
  CHECK((cells_of(column_of("x", late("038", "01", "7.5"))) == late("38", "1", "7.5")));
  CHECK((cells_of(column_of("x", late("", "$5", "$1,200.5"))) == late("", "5", "1200.5")));
  CHECK((cells_of(column_of("x", late("0", "5%", "7%"))) == late("0", "5", "7")));
  CHECK_THROWS_WITH(column_of("x", late("0.5", "5%", "0.7")), Says("line 1052: '5%'"));
  CHECK_THROWS_WITH(column_of("x", late("", "$5", "€7")), Says("line 1102"));
}

TEST_CASE("Spellings of one category are merged, and real categories are kept") {
  CHECK(column_of("x", {"Rent", "rent", "rent.", "ｒｅｎｔ", "rent", "own  home", "own\u00a0home"}).categories ==
        Texts{"own  home", "rent"});
  CHECK(column_of("x", {"Café", "CAFE\u0301", "Café", "tea"}).categories == Texts{"Café", "tea"});
  CHECK(column_of("x", {"No", "no", "no", "yes"}).categories == Texts{"no", "yes"});
  CHECK(column_of("x", {"AA", "Aa", "aa"}).categories.size() == 3);
  CHECK(cells_of(column_of("x", {"None", "mild", "NA", "?", "Na"})) == Texts{"None", "mild", "", "", "Na"});
  CHECK(cells_of(column_of("x", {"EU", "NA", "AS", ""})) == Texts{"EU", "NA", "AS", ""});
  CHECK(column_of("x", {"Rent", "rent", "NA"}, {{"verbatim", {"X"}}}).categories == Texts{"NA", "Rent", "rent"});
  CHECK(column_of("x", {"10", "2", "2.0", "2", "007", "7"}, {{"categorical", {"x"}}}).categories ==
        Texts{"2", "007", "7", "10"});
}

TEST_CASE("Columns that cannot hold for new rows are left out") {
  const auto reason = [](const std::string& name, const std::function<std::string(int)>& cell) {
    const Texts cells = texts_of(60, cell);
    CHECK(column_of(name, cells, {{"keep", {name}}}).left_out.empty());
    return column_of(name, cells).left_out;
  };
  const auto scattered = [](int i) { return std::to_string(1000 + i * i % 97); };
  CHECK(reason("n", [](int i) { return std::to_string(1 + i * 7 % 60); }) == "row numbers");
  CHECK(reason("PatientID", scattered) == "identifier");
  CHECK(reason("Sample code number", scattered) == "identifier");
  CHECK(reason("ref", [](int i) { return fmt::format("A-{}", i); }) == "identifier");
  CHECK(reason("said", [](int i) { return fmt::format("it was fine {}", i); }) == "free text");
  CHECK(reason("x", [](int) { return "same"; }) == "constant");
  CHECK(reason("x", [](int) { return "NA"; }) == "no values");
  for (const char* form : {"2024-01-1{}", "1/2{}/24", "1{}.01.2024", "{} January 2024", "2024011{}", "10:00:0{}"})
    CHECK(reason("x", [&](int i) { return fmt::format(fmt::runtime(form), 1 + i % 5); }) == "dates or times");
  CHECK(reason("x", [](int i) { return fmt::format("{}:{}", i % 15, 10 + i % 30); }) == "dates or times");
  CHECK(reason("x", [](int i) { return fmt::format("2024-0{}", 1 + i % 3); }) == "dates or times");
  const auto serial_day = [](int i) { return fmt::format("{}.25", 45322 + i % 9); };
  CHECK(reason("Signup Date", serial_day) == "dates or times");
  CHECK(reason("timestamp", [](int i) { return std::to_string(1'700'000'000 + i % 9); }) == "dates or times");
  CHECK(reason("sales_to_date", serial_day).empty());
  CHECK(reason("date_year", [](int i) { return std::to_string(2020 + i % 3); }).empty());
  const auto long_numbers = [](int i) { return std::to_string(7'000'000 + i * i * 31 % 9973); };
  for (const char* name : {"CLIENTNUM", "policy_number", "patient_nbr", "MRN", "CUSTID", "Badge No"})
    CHECK(reason(name, long_numbers) == "identifier");

  CHECK(reason("revenue", long_numbers).empty());
  CHECK(reason("titre", [](int i) { return fmt::format("1:{}", 10 << i % 4); }).empty());
  for (const char* name : {"paid", "acid", "Reynolds number", "income", "education_num", "order_num"})
    CHECK(reason(name, scattered).empty());
  CHECK(reason("store_id", [](int i) { return std::to_string(i % 4); }).empty());
  CHECK(reason("band", [](int i) { return fmt::format("{0}0-{0}9", 1 + i % 4); }).empty());
  CHECK(reason("flag", [](int i) { return i % 2 == 0 ? "x" : ""; }).empty());
}

TEST_CASE("Long first numbers with no header are an identifier, even with repeats") {
  const auto row = [](int i) {
    return fmt::format("{},{},{}", 1'000'000 + i % 37 * i % 37 + i % 37 * 911, i % 5, 2 + i % 2 * 2);
  };
  CHECK(dataset_of(rows_of("", 40, row)).features.columns[0].left_out == "identifier");
}

TEST_CASE("A column may have thousands of categories, up to the limit") {
  const auto codes = [](int distinct) {
    return texts_of(3 * distinct, [=](int i) { return fmt::format("k{}", i % distinct); });
  };
  const Column column = column_of("x", codes(5000), {{"keep", {"x"}}});
  CHECK(column.left_out.empty());
  CHECK((cells_of(column) == codes(5000)));
  const Texts common = texts_of(21 * 10'001, [](int i) { return fmt::format("k{}", i % 10'001); });
  CHECK(column_of("x", common).left_out == "too many categories");
  CHECK_THROWS_WITH(column_of("x", codes(10'001), {{"keep", {"x"}}}), Says("limit of 10000"));
}

TEST_CASE("inspect shows each column, and says why a run would stop") {
  const char* table = "id;size;home;class\n7;1,5;rent;yes\n9;;\x1b[own;no\n";
  const std::string text = inspect_table(TableFile(table).options);
  CHECK_THAT(text, Says("2 rows of 4 columns; separated by semicolons, decimal commas, with a header"));
  CHECK_THAT(text, Says("1  id      number          0  left out: identifier  7 to 9\n"));
  CHECK_THAT(text, Says("2  size    number          1  input "));
  CHECK_THAT(text, Says("yes       1  50.0%") && Says("data.keep") && !Says("\x1b"));
  CHECK_THAT(inspect_table(TableFile("x,y\n1,a\n2,a\n").options), Says("1 to 2") && Says("A run would stop"));
}

}  // namespace rulegen::test
