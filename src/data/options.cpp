#include "rulegen/data/options.hpp"

namespace rulegen {
namespace {

/// A choice of auto, true and false that also takes YAML's other words for the last two.
Setting header_setting(DataOptions::Header& header) {
  using Header = DataOptions::Header;
  const auto set = [&header](const SettingValue& value) {
    const std::size_t word = checked_choice(value[0], {"auto", "true", "false", "yes", "no", "on", "off", "1", "0"});
    header = word == 0 ? Header::detect : word % 2 == 1 ? Header::present : Header::absent;
  };
  const auto get = [&header] {
    return SettingValue{header == Header::detect ? "auto" : header == Header::present ? "true" : "false"};
  };
  const char* help = "Whether the first row names the columns.";
  return {"data.header", Setting::Kind::plain, {"auto"}, "auto, true, false", help, set, get};
}

}  // namespace

void DataOptions::declare(SettingTable& table) {
  table.path("data.file", file, "The training table: CSV, TSV, space-separated or ARFF, plain or gzip.");
  table.text("data.target", target, "", "The label column, by name or 1-based number. By default the last.");
  table.path("data.test", test, "A table of test rows. Without it, data.test_fraction of the rows is held out.");
  table.number("data.test_fraction", test_fraction, 0.25, {0, 0.9},
               "The share of each class that is held out when there is no data.test. 0 holds out nothing.");
  table.text(
      "data.group", group, "",
      "A column, such as a patient, whose rows stay on one side of the split. By default, identifiers that repeat and "
      "copied rows do; none splits row by row.");
  table.text("data.answers", answers, "",
             "A column of some model's predictions or scores, to explain in place of a network.");
  table.text("data.weights", weights, "", "A column of row weights. It is never an input.");
  table.add(header_setting(header));
  table.choice("data.separator", separator, Separator::detect, {"auto", "comma", "semicolon", "tab", "space", "bar"},
               "What stands between the cells of a row.");
  table.choice("data.decimal", decimal, Decimal::detect, {"auto", "point", "comma"},
               "The decimal mark. The other mark may then group thousands.");
  table.choice("data.date_order", date_order, DateOrder::detect, {"auto", "dmy", "mdy", "ymd"},
               "The order of day, month and year in dates such as 01/02/03.");
  table.text("data.encoding", encoding, "utf-8", "The text encoding, such as latin1, windows-1252 or utf-16.");
  table.list("data.names", names, "Names for all columns, for a file with no header or in place of its header.");
  table.list("data.ignore", ignore, "Columns to leave out.");
  table.list("data.keep", keep, "Columns to use although they look like identifiers, dates or free text.");
  table.list("data.categorical", categorical, "Columns whose numbers are codes, not amounts.");
  table.list("data.numeric", numeric, "Columns whose numbers are amounts, despite leading zeros or very many digits.");
  table.list("data.verbatim", verbatim,
             "Columns whose cells are categories exactly as spelt: NA is a value, and 'high' is not 'High'.");
  table.list("data.missing", missing,
             "Further spellings of a missing cell, such as -999; months=-9 holds for one column.");
}

}  // namespace rulegen
