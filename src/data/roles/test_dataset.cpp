#include <algorithm>

#include "columns/convert.hpp"
#include "roles/dataset_checks.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "rulegen/data/reading/column_matcher.hpp"
#include "rulegen/data/reading/dataset_builder.hpp"
#include "rulegen/data/reading/weights.hpp"

namespace rulegen::reading {
namespace {

/// The training file's name for `data.answers`, which may be a number.
std::string answers_name(const DataOptions& options, const Layout& training) {
  const auto position = ColumnFinder(training.columns).by_name_or_number(options.answers);
  return position ? training.columns[*position] : options.answers;
}

/// A class for each row; missing where training never saw it. Empty when the column has no values.
std::vector<ClassId> known_classes(RawColumn raw, const TableHead& head, const MissingCells& missing, Dataset& test) {
  const std::string& name = head.names[raw.position];
  const bool verbatim = std::ranges::count(test.layout.verbatim, name) > 0;
  ColumnReading reading{head, name, missing.in(raw.position), verbatim};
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
  check_mostly_seen({cells - unseen, unseen, names}, head.source, name, test.classes);
  if (unseen > 0) {
    reading.note(fmt::format("training never saw the class {}, of {}", names, count_text(unseen, "row")));
    if (test.unseen_classes.empty()) test.unseen_classes = names;
  }
  std::ranges::replace_if(column.codes, is_unseen, Column::missing_code);
  test.notes.insert(test.notes.end(), reading.notes.begin(), reading.notes.end());
  return cells == 0 ? std::vector<ClassId>() : std::move(column.codes);
}

/// Empty when the column has no values.
std::vector<double> amounts(RawColumn raw, const TableHead& head, const MissingCells& missing) {
  ColumnReading reading{head, head.names[raw.position], missing.in(raw.position)};
  Column column = to_numbers(std::move(raw), Words::refused, reading);
  return column.missing_count() == column.size() ? std::vector<double>() : std::move(column.numbers);
}

void compare_columns(const Table& training, Dataset& test) {
  Notes notes;
  for (std::size_t i = 0; i < training.columns.size(); ++i) {
    Column& column = test.features.columns[i];
    column.left_out = training.columns[i].left_out;
    if (has_rare_category(column)) {
      if (training.columns[i].categories.back() == rare_category) pool_rare_values(column);
      continue;
    }
    const auto unseen = std::span(column.categories).subspan(training.columns[i].categories.size());
    if (!unseen.empty() && column.left_out.empty())
      notes.push_back(fmt::format("column {}: training never saw {}", cited(column.name), cited_list(unseen)));
  }
  append_column_notes(test.notes, notes);
}

}  // namespace

std::vector<WantedColumn> wanted_like(const Table& training) {
  std::vector<WantedColumn> wanted;
  wanted.reserve(training.columns.size());
  for (const Column& column : training.columns)
    wanted.push_back({column.name, column.kind, column.categories, !column.left_out.empty()});
  return wanted;
}

Dataset build_test_dataset(TableSource& source, const DataOptions& options, const Dataset& training) {
  using As = ColumnRequest::As;
  const TableHead& head = source.head();
  const Layout& layout = training.layout;
  ColumnMatcher matcher(head, wanted_like(training.features), options, layout);
  const ColumnFinder finder(head.names);
  const ColumnFinder trained(layout.columns);
  const bool scored = !training.scores.empty();
  const auto answers_position = finder.by_trained_name(answers_name(options, layout), trained);
  if (!answers_position && (scored || !training.answers.empty()))
    throw InputError("{}: data.answers: {}", head.source, finder.absence(answers_name(options, layout)));

  std::vector<ColumnRequest> requests = matcher.requests();
  const auto request = [&](std::optional<std::size_t> position, As as) -> std::optional<std::size_t> {
    if (!position) return std::nullopt;
    requests.push_back({*position, as});
    return requests.size() - 1;
  };
  const auto target =
      request(finder.by_trained_name(layout.target, trained), training.label_numbers.empty() ? As::text : As::numbers);
  const auto answers = request(answers_position, scored ? As::numbers : As::text);
  const auto weights = request(find_weights(head, options, layout), As::numbers);
  RawTable raw = source.read(requests);
  const auto take = [&](std::size_t index) { return std::move(raw.columns[index]); };

  Dataset test{.features = matcher.convert(raw.columns, raw.rows),
               .classes = training.classes,
               .layout = layout,
               .notes = raw.notes,
               .weights = weights ? to_weights(take(*weights), head, matcher.missing()) : std::move(raw.weights)};
  matcher.append_notes(test.notes);
  compare_columns(training.features, test);
  if (target && !training.labels.empty()) test.labels = known_classes(take(*target), head, matcher.missing(), test);
  if (target && !training.label_numbers.empty()) test.label_numbers = amounts(take(*target), head, matcher.missing());
  if (answers && scored) {
    test.scores = amounts(take(*answers), head, matcher.missing());
  } else if (answers) {
    test.answers = known_classes(take(*answers), head, matcher.missing(), test);
  }
  if (test.labels.empty() && test.label_numbers.empty() && !(training.labels.empty() && training.label_numbers.empty()))
    test.notes.push_back(fmt::format("no labels in a column {}, so no test accuracy", cited(layout.target)));
  if (test.weights.empty() && !training.weights.empty()) test.notes.emplace_back("no weights, so all rows count alike");
  drop_weightless_rows(test);
  test.unclassed_rows = drop_unclassed_rows(test);
  if (test.unclassed_rows > 0)
    test.notes.push_back(fmt::format("left out {} with a missing {}", count_text(test.unclassed_rows, "row"),
                                     test.classes.empty() ? "number" : "or unknown class"));
  if (test.features.rows == 0 || (answers && test.scores.empty() && test.answers.empty()))
    throw InputError("{}: no row has a known {}", head.source, test.classes.empty() ? "number" : "class");
  test.checksum = content_checksum(test);
  return test;
}

}  // namespace rulegen::reading
