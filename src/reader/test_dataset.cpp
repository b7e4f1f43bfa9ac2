#include <algorithm>

#include "classes.hpp"
#include "columns/matcher.hpp"
#include "dataset_checks.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen {

using namespace reading;

namespace {

std::vector<WantedColumn> columns_of(const Table& training) {
  std::vector<WantedColumn> wanted;
  wanted.reserve(training.columns.size());
  for (const Column& column : training.columns)
    wanted.push_back({column.name, column.kind, column.categories, !column.left_out.empty()});
  return wanted;
}

/// The training file's name for `data.answers`, which may be a number.
std::string answers_name(const DataOptions& options, const Layout& training) {
  const auto position = ColumnFinder(training.columns).by_name_or_number(options.answers);
  return position ? training.columns[*position] : options.answers;
}

/// A class for each row; missing where training never saw it. Empty when the column has no values.
std::vector<ClassId> known_classes(RawColumn raw, const RowReader& reader, Dataset& test) {
  const std::string& name = reader.shape().names[raw.position];
  const bool verbatim = std::ranges::count(test.layout.verbatim, name) > 0;
  ColumnReading reading{reader.source(), name, reader.missing(), verbatim};
  const SpellingIndex index(test.classes, class_key);
  const auto respelt = std::ranges::find_if(raw.texts.entries(), [&](const Dictionary::Entry& entry) {
    return !verbatim && !index.find_exactly(entry.text) && index.find(entry.text);
  });
  if (respelt != raw.texts.entries().end())
    reading.note(cited(respelt->text) + " is read as " + cited(test.classes[index.find(respelt->text).value_or(0)]));

  Column column = to_known_categories(std::move(raw), test.classes, index, reading);
  const auto is_unseen = [&](ClassId code) { return code >= std::ssize(test.classes); };
  const std::size_t unseen = std::ranges::count_if(column.codes, is_unseen);
  const std::size_t cells = column.size() - column.missing_count();
  const std::string names = cited_list(std::span(column.categories).subspan(test.classes.size()));
  check_mostly_seen({cells - unseen, unseen, names}, reader.source(), name, test.classes);
  if (unseen > 0) {
    reading.note(fmt::format("training never saw the class {}, of {}", names, count_text(unseen, "row")));
    if (test.unseen_classes.empty()) test.unseen_classes = names;
  }
  std::ranges::replace_if(column.codes, is_unseen, Column::missing_code);
  test.notes.insert(test.notes.end(), reading.notes.begin(), reading.notes.end());
  return cells == 0 ? std::vector<ClassId>() : std::move(column.codes);
}

void compare_columns(const Table& training, Dataset& test) {
  Notes notes;
  for (std::size_t i = 0; i < training.columns.size(); ++i) {
    Column& column = test.features.columns[i];
    column.left_out = training.columns[i].left_out;
    const auto unseen = std::span(column.categories).subspan(training.columns[i].categories.size());
    if (!unseen.empty() && column.left_out.empty())
      notes.push_back(fmt::format("column {}: training never saw {}", cited(column.name), cited_list(unseen)));
  }
  append_column_notes(test.notes, notes);
}

}  // namespace

Dataset read_test_dataset(const DataOptions& options, const Dataset& training) {
  std::vector<WantedColumn> wanted = columns_of(training.features);
  RowReader reader(options.test, options, expectation_of(wanted, training.layout));
  ColumnMatcher matcher(reader, std::move(wanted), options, training.layout);
  const ColumnFinder finder(reader.shape().names);
  const ColumnFinder trained(training.layout.columns);
  const auto target = finder.by_trained_name(training.layout.target, trained);
  const auto answers = finder.by_trained_name(answers_name(options, training.layout), trained);
  if (!answers && !training.answers.empty())
    throw InputError("{}: data.answers: {}", reader.source(), finder.absence(answers_name(options, training.layout)));

  std::vector<RawColumn> raw = matcher.raw_columns();
  const std::size_t first_of_classes = raw.size();
  if (target) raw.push_back(raw_column(reader.shape(), *target, true));
  if (answers) raw.push_back(raw_column(reader.shape(), *answers, true));
  const std::size_t rows = fill_all(reader, options.test, raw);

  Dataset test{matcher.convert(raw, rows), training.classes, {}, {}, {}, training.layout, matcher.notes()};
  compare_columns(training.features, test);
  if (target && !training.labels.empty()) test.labels = known_classes(std::move(raw[first_of_classes]), reader, test);
  if (answers) test.answers = known_classes(std::move(raw.back()), reader, test);
  if (test.labels.empty() && !training.labels.empty())
    test.notes.push_back(fmt::format("no labels in a column {}, so no test accuracy", cited(training.layout.target)));
  test.unclassed_rows = drop_unclassed_rows(test);
  if (test.unclassed_rows > 0)
    test.notes.push_back(
        fmt::format("left out {} with a missing or unknown class", count_text(test.unclassed_rows, "row")));
  if (test.features.rows == 0 || (answers && test.answers.empty()))
    throw InputError("{}: no row has a known class", reader.source());
  test.checksum = content_checksum(test);
  return test;
}

}  // namespace rulegen
