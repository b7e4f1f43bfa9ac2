#include "training_reader.hpp"

#include <map>

#include "classes.hpp"
#include "columns/matcher.hpp"
#include "columns/screen.hpp"
#include "dataset_checks.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen::reading {
namespace {

const std::string& training_path(const DataOptions& options) {
  if (options.file.empty()) throw InputError("no table to read: give --data FILE, or data.file in the settings");
  return options.file;
}

void note_left_out(const Table& table, Notes& notes) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Column& column : table.columns) {
    if (!column.left_out.empty()) by_reason[column.left_out].push_back(column.name);
  }
  for (const auto& [reason, names] : by_reason) {
    const bool asked_for = reason == left_out::ignored || reason == left_out::group;
    const bool useless = reason == left_out::constant || reason == left_out::no_values;
    const std::string remedy = reason == left_out::many_categories
                                   ? fmt::format("; the limit is {}", table_limits::categories)
                               : asked_for || useless ? ""
                                                      : "; data.keep overrides this";
    notes.push_back(fmt::format("left out {} ({}{})", cited_list(names), reason, remedy));
  }
}

}  // namespace

TrainingReader::TrainingReader(const DataOptions& options, const LabelTest& last_is_label, const Layout& trained,
                               const ColumnChooser& choose)
    : options_(options),
      model_exists_(last_is_label || !options.answers.empty()),
      reader_(training_path(options), options, spelt_as(trained)),
      wishes_(column_wishes(shape(), options)),
      table_{reader_.source(), std::vector<Column>(wishes_.size())},
      column_notes_(wishes_.size()) {
  find_named_columns();
  if (!target_ && !model_exists_) target_ = default_target();
  const auto candidate = target_ ? std::nullopt : default_target();
  std::vector<RawColumn> raw = read_cells(candidate);
  RawColumn candidate_cells = candidate ? raw[*candidate] : RawColumn();
  for (std::size_t i = 0; i < raw.size(); ++i) {
    if (wishes_[i].group) groups_ = groups_of(raw[i]);
  }
  parallel_for(raw.size(), [&](std::size_t i) { convert(i, choose ? RawColumn(raw[i]) : std::move(raw[i])); });
  if (candidate && is_label(*candidate, last_is_label)) {
    target_ = candidate;
    convert(*candidate, std::move(candidate_cells));
  }
  if (answers_ && options.target.empty()) refuse_label_among_inputs(*answers_);
  if (choose) take_model_categories(choose, std::move(raw));
}

void TrainingReader::find_named_columns() {
  const ColumnFinder finder(shape().names);
  const auto find = [&](const char* setting, const std::string& column) {
    const auto position = finder.by_name_or_number(column);
    if (!position && !column.empty()) throw InputError("{}: {}: {}", reader_.source(), setting, finder.absence(column));
    return position;
  };
  target_ = find("data.target", options_.target);
  answers_ = find("data.answers", options_.answers);
  const auto group = find("data.group", options_.group);
  for (const std::string& column : options_.ignore) find("data.ignore", column);
  for (const std::string& column : options_.keep) find("data.keep", column);
  for (const std::string& column : options_.categorical) find("data.categorical", column);
  for (const std::string& column : options_.verbatim) find("data.verbatim", column);
  if ((target_ && (target_ == answers_ || target_ == group)) || (group && group == answers_))
    throw InputError("{}: data.target, data.answers and data.group must be different columns", reader_.source());
}

std::optional<std::size_t> TrainingReader::default_target() const {
  for (std::size_t i = wishes_.size(); i-- > 0;) {
    if (answers_ != i && !wishes_[i].group && !wishes_[i].ignored) return i;
  }
  return std::nullopt;
}

std::vector<RawColumn> TrainingReader::read_cells(std::optional<std::size_t> candidate) {
  std::vector<RawColumn> raw;
  for (std::size_t i = 0; i < wishes_.size(); ++i) {
    const bool classes = target_ == i || answers_ == i || candidate == i;
    const bool as_text = classes || wishes_[i].group || wishes_[i].holds_codes() || shape().columns[i].wordy;
    raw.push_back(raw_column(shape(), i, as_text));
  }
  table_.rows = fill_all(reader_, options_.file, raw);
  return raw;
}

void TrainingReader::convert(std::size_t position, RawColumn raw) {
  ColumnWishes& wishes = wishes_[position];
  ColumnReading reading{reader_.source(), shape().names[position], reader_.missing(), wishes.verbatim};
  const auto to_column = target_ == position || answers_ == position ? read_classes : infer_column;
  table_.columns[position] = to_column(std::move(raw), wishes, reading);
  wishes.verbatim = reading.verbatim;
  column_notes_[position] = std::move(reading.notes);
}

std::vector<std::int32_t> TrainingReader::groups_of(RawColumn raw) const {
  ColumnReading reading{reader_.source(), shape().names[raw.position], reader_.missing(),
                        wishes_[raw.position].verbatim};
  Column groups = to_categories(std::move(raw), reading);
  merge_spellings(groups, category_key, reading);
  // A row whose group is not known is a group of its own.
  auto unused = static_cast<std::int32_t>(groups.categories.size());
  for (std::int32_t& group : groups.codes) group = group == Column::missing_code ? unused++ : group;
  return std::move(groups.codes);
}

bool TrainingReader::is_label(std::size_t candidate, const LabelTest& last_is_label) const {
  if (answers_) return label_fit(table_.columns[candidate], table_.columns[*answers_]).plausible;
  if (candidate + 1 == table_.columns.size()) return last_is_label(table_);
  return last_is_label({table_.source, {table_.columns.begin(), table_.columns.begin() + candidate + 1}, table_.rows});
}

// A label would leak into the rules, but an input of yes and no can look just like one.
void TrainingReader::refuse_label_among_inputs(std::size_t answers) const {
  constexpr double some_agreement = 0.2;
  constexpr double more_than_usual_for_inputs = 0.6;
  const auto fit_of = [&](std::size_t i) { return label_fit(table_.columns[i], table_.columns[answers]); };
  if (target_ && fit_of(*target_).kappa >= some_agreement) return;
  std::vector<LabelFit> fits(wishes_.size());
  parallel_for(fits.size(), [&](std::size_t i) {
    if (i != answers && target_ != i && table_.columns[i].left_out.empty()) fits[i] = fit_of(i);
    if (wishes_[i].kept) fits[i].kappa = 0;
  });
  const bool alone = std::ranges::count_if(fits, &LabelFit::same_classes) == 1;
  const auto best = std::ranges::max_element(fits, {}, &LabelFit::kappa);
  if (best->kappa >= (alone ? some_agreement : more_than_usual_for_inputs))
    throw InputError(
        "{}: column {} follows the answers, as their label would; give it as data.target (--target) if it is the "
        "label, or list it in data.keep if it is an input",
        reader_.source(), cited(shape().names[best - fits.begin()]));
}

void TrainingReader::take_model_categories(const ColumnChooser& choose, std::vector<RawColumn> raw) {
  Table features{table_.source};
  for (std::size_t i = 0; i < raw.size(); ++i) {
    const Column& column = table_.columns[i];
    if (target_ != i && answers_ != i)
      features.columns.push_back({column.name, column.kind, {}, {}, {}, column.left_out});
  }
  const ColumnFinder finder(shape().names);
  for (const WantedColumn& input : choose(features)) {
    const auto position = finder.by_name(input.name);
    if (!position || input.kind != ColumnKind::categorical) continue;
    bool& verbatim = wishes_[*position].verbatim;
    ColumnReading reading{reader_.source(), input.name, reader_.missing(), verbatim || input.verbatim};
    Column column = model_column(std::move(raw[*position]), input.categories, reading);
    if (column.left_out.empty()) column.left_out = table_.columns[*position].left_out;
    table_.columns[*position] = std::move(column);
    verbatim = reading.verbatim;
    column_notes_[*position] = std::move(reading.notes);
  }
}

Notes TrainingReader::notes() const {
  Notes notes = reader_.notes();
  Notes of_columns;
  for (const Notes& some : column_notes_) of_columns.insert(of_columns.end(), some.begin(), some.end());
  append_column_notes(notes, of_columns);
  note_left_out(table_, notes);
  if (model_exists_ && options_.target.empty())
    notes.push_back((target_ ? "the label column is " + cited(shape().names[*target_]) : "no label column") +
                    " (data.target can say otherwise)");
  return notes;
}

Layout TrainingReader::layout() const {
  Layout layout{shape().names, target_ ? shape().names[*target_] : "", reader_.missing_cells()};
  if (shape().decimal != NumberStyle::unsettled) layout.decimal = shape().decimal;
  for (std::size_t i = 0; i < wishes_.size(); ++i) {
    if (wishes_[i].verbatim) layout.verbatim.push_back(shape().names[i]);
    if (table_.columns[i].numeric()) layout.numeric.push_back(shape().names[i]);
    if (!table_.columns[i].left_out.empty()) layout.left_out.push_back(shape().names[i]);
  }
  return layout;
}

Column TrainingReader::take_classes(std::optional<std::size_t> position, const char* setting) {
  if (!position) return {};
  Column& column = table_.columns[*position];
  // A table that is yet to be labelled.
  if (model_exists_ && position == target_ && column.categories.empty()) return {};
  check_classes(column, wishes_[*position], table_.source, setting);
  return std::move(column);
}

Dataset TrainingReader::take_dataset() {
  Dataset data{{table_.source, {}, table_.rows}, {}, {}, {}, std::move(groups_), layout(), notes()};
  Column labels = take_classes(target_, "data.target (--target)");
  set_classes(data, std::move(labels), take_classes(answers_, "data.answers"));
  data.layout.classes = data.classes;
  for (std::size_t i = 0; i < table_.columns.size(); ++i) {
    if (target_ != i && answers_ != i) data.features.columns.push_back(std::move(table_.columns[i]));
  }
  data.unclassed_rows = drop_unclassed_rows(data);
  if (data.unclassed_rows > 0)
    data.notes.push_back(
        fmt::format("left out {} with no {}", count_text(data.unclassed_rows, "row"), answers_ ? "class" : "label"));
  check_learnable(data, options_, model_exists_);
  return data;
}

}  // namespace rulegen::reading
