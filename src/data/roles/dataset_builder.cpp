#include "rulegen/data/reading/dataset_builder.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "columns/date_column.hpp"
#include "columns/screen.hpp"
#include "roles/classes.hpp"
#include "roles/dataset_checks.hpp"
#include "roles/scores.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "rulegen/data/reading/weights.hpp"
#include "structure/groups.hpp"
#include "structure/one_hot.hpp"

namespace rulegen::reading {
namespace {

void note_possible_amounts(Dataset& data, const std::string& column) {
  constexpr std::size_t shortest_scale = 4;
  if (data.classes.size() < shortest_scale || !std::ranges::all_of(data.classes, looks_numeric)) return;
  data.notes.push_back(
      fmt::format("the {} numbers in {} are read as classes; network.output=number reads them as amounts",
                  data.classes.size(), cited(column)));
}

void note_left_out(const Table& table, Notes& notes) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Column& column : table.columns) {
    if (!column.left_out.empty() && column.left_out != left_out::weights)
      by_reason[column.left_out].push_back(column.name);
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

DatasetBuilder::DatasetBuilder(TableSource& source, const DataOptions& options, const LabelTest& last_is_label,
                               const Layout& trained, const ColumnChooser& choose)
    : head_(source.head()),
      options_(options),
      model_exists_(last_is_label || !options.answers.empty()),
      missing_(head_.names, options, trained),
      trained_date_order_(date_order_named(trained.date_order)),
      settings_(column_settings(head_, options, trained)),
      table_{head_.source, std::vector<Column>(settings_.size())},
      found_(settings_.size()) {
  find_named_columns();
  // A model that exists decides for itself which digits are codes, through `choose`.
  for (ColumnSettings& settings : settings_) settings.model_decides = last_is_label != nullptr;
  if (!target_ && !model_exists_) target_ = default_target();
  // Whether this column is the label shows only once all are converted, so its cells are kept for a second reading.
  const auto candidate = target_ ? std::nullopt : default_target();
  std::vector<RawColumn> raw = read_cells(source, candidate);
  check_missing_spellings(raw);
  RawColumn candidate_cells = candidate ? raw[*candidate] : RawColumn();
  for (std::size_t i = 0; i < raw.size(); ++i) {
    if (settings_[i].group) groups_ = groups_of(raw[i]);
  }
  const RawColumn answer_cells = answers_ && candidate ? raw[*answers_] : RawColumn();
  find_amounts(target_ ? &raw[*target_] : nullptr, answers_ ? &raw[*answers_] : nullptr);
  parallel_for(raw.size(), [&](std::size_t i) { convert(i, choose ? RawColumn(raw[i]) : std::move(raw[i])); });
  if (candidate && is_label(*candidate, last_is_label)) {
    target_ = candidate;
    find_amounts(&candidate_cells, answers_ ? &answer_cells : nullptr);
    convert(*candidate, std::move(candidate_cells));
  }
  if (answers_ && options.target.empty()) refuse_label_among_inputs(*answers_);
  if (choose) take_model_categories(choose, std::move(raw));
}

void DatasetBuilder::find_named_columns() {
  const ColumnFinder finder(head_.names);
  const auto find = [&](const char* setting, const std::string& column) {
    const auto position = finder.by_name_or_number(column);
    if (!position && !column.empty()) throw InputError("{}: {}: {}", head_.source, setting, finder.absence(column));
    return position;
  };
  target_ = find("data.target", options_.target);
  answers_ = find("data.answers", options_.answers);
  weights_ = find("data.weights", options_.weights);
  const auto group = turns_groups_off(options_, head_.names) ? std::nullopt : find("data.group", options_.group);
  for (const std::string& column : options_.ignore) find("data.ignore", column);
  for (const std::string& column : options_.keep) find("data.keep", column);
  for (const std::string& column : options_.categorical) find("data.categorical", column);
  for (const std::string& column : options_.verbatim) find("data.verbatim", column);
  for (const std::string& column : options_.numeric) {
    const auto position = find("data.numeric", column);
    if (position && settings_[*position].holds_codes())
      throw InputError("{}: column {} cannot be in data.numeric and in data.categorical or data.verbatim", head_.source,
                       cited(column));
  }
  std::set<std::size_t> taken;
  for (const auto position : {target_, answers_, group, weights_}) {
    if (position && !taken.insert(*position).second)
      throw InputError("{}: data.target, data.answers, data.group and data.weights must be different columns",
                       head_.source);
  }
  if (weights_ && settings_[*weights_].kept)
    throw InputError("{}: data.keep: the column of data.weights is never an input", head_.source);
}

std::optional<std::size_t> DatasetBuilder::default_target() const {
  for (std::size_t i = settings_.size(); i-- > 0;) {
    if (is_feature(i) && !settings_[i].group && !settings_[i].ignored) return i;
  }
  return std::nullopt;
}

bool DatasetBuilder::is_feature(std::size_t position) const {
  return target_ != position && answers_ != position && weights_ != position;
}

std::vector<RawColumn> DatasetBuilder::read_cells(TableSource& source, std::optional<std::size_t> candidate) {
  std::vector<ColumnRequest> requests = request_all(settings_);
  for (const auto classes : {target_, answers_, candidate}) {
    if (classes) requests[*classes].as = ColumnRequest::As::text;
  }
  raw_ = source.read(requests);
  table_.rows = raw_.rows;
  return std::exchange(raw_.columns, {});
}

// A misspelt name in months=-9 would otherwise leave the code among the numbers, in silence.
void DatasetBuilder::check_missing_spellings(std::span<const RawColumn> raw) const {
  Layout recorded;
  missing_.record(recorded);
  for (const std::string& entry : recorded.missing) {
    const std::size_t sign = entry.rfind('=');
    if (sign == std::string::npos || std::isalpha(static_cast<unsigned char>(entry[0])) == 0) continue;
    const MissingSpellings spelling({entry});
    const auto spells_it = [&](const Dictionary::Entry& cell) {
      return !cell.text.empty() && spelling.stated(cell.text);
    };
    const auto has_it = [&](const RawColumn& column) { return std::ranges::any_of(column.texts.entries(), spells_it); };
    if (std::ranges::count(options_.missing, entry) > 0 && std::ranges::none_of(raw, has_it))
      throw InputError("{}: data.missing: no cell is {}, and {}", head_.source, cited(entry),
                       ColumnFinder(head_.names).absence(entry.substr(0, sign)));
  }
}

// Few different numbers may be codes or amounts. The setting decides, or else the other of the two columns does.
void DatasetBuilder::find_amounts(const RawColumn* labels, const RawColumn* answers) {
  const auto profile = [&](const RawColumn* raw) {
    if (raw == nullptr) return NumberProfile();
    return number_profile(*raw, settings_[raw->position],
                          {head_, head_.names[raw->position], missing_.in(raw->position)});
  };
  const NumberProfile label = profile(labels);
  const NumberProfile answer = profile(answers);
  if (options_.output == NetworkOutput::classes) {
    numeric_answers_ = answer.probabilities;
    for (const auto& [raw, kind] : {std::pair(labels, label.kind), std::pair(answers, answer.kind)}) {
      if (kind != NumberKind::none && (raw == labels || !numeric_answers_)) settings_[raw->position].categorical = true;
    }
    return;
  }
  const bool asked = options_.output == NetworkOutput::number;
  const bool settled = asked || label.kind == NumberKind::amounts;
  numeric_answers_ =
      answer.probabilities || answer.kind == NumberKind::amounts || (settled && answer.kind != NumberKind::none);
  // Two values stay classes, whose probability is the number, unless a model of them exists and gives a number.
  const NumberKind least = asked && model_exists_ && !answers_                    ? NumberKind::two_values
                           : asked || (numeric_answers_ && !answer.probabilities) ? NumberKind::few_values
                                                                                  : NumberKind::amounts;
  numeric_labels_ = label.kind >= least;
}

void DatasetBuilder::convert(std::size_t position, RawColumn raw) {
  const ColumnSettings& settings = settings_[position];
  const bool verbatim = settings.verbatim || head_.declarations[position].verbatim;
  ColumnReading reading{head_, head_.names[position], missing_.in(position), verbatim};
  Column& column = table_.columns[position];
  Findings found{.date_order = options_.date_order};
  if (weights_ == position) {
    column = {reading.name, ColumnKind::numeric, to_weights(std::move(raw), head_, missing_), {},
              {},           left_out::weights};
  } else if ((answers_ == position && numeric_answers_) || (target_ == position && numeric_labels_)) {
    column = to_numbers(std::move(raw), Words::refused, reading);
  } else if (!is_feature(position)) {
    column = read_classes(std::move(raw), settings, reading);
  } else if (is_kept_as_dates(raw, settings, reading)) {
    column = to_dates(std::move(raw), found.date_order, trained_date_order_, reading);
    found.dates = true;
  } else {
    column = infer_column(std::move(raw), settings, reading);
  }
  found.verbatim = reading.verbatim;
  found.notes = std::move(reading.notes);
  found_[position] = std::move(found);
}

std::vector<std::int32_t> DatasetBuilder::groups_of(RawColumn raw) const {
  ColumnReading reading{head_, head_.names[raw.position], missing_.in(raw.position), settings_[raw.position].verbatim};
  Column groups = to_categories(std::move(raw), reading);
  merge_spellings(groups, category_key, reading);
  // A row whose group is not known is a group of its own.
  auto unused = static_cast<std::int32_t>(groups.categories.size());
  for (std::int32_t& group : groups.codes) group = group == Column::missing_code ? unused++ : group;
  return std::move(groups.codes);
}

bool DatasetBuilder::is_label(std::size_t candidate, const LabelTest& last_is_label) {
  const Column& column = table_.columns[candidate];
  if (answers_) {
    const Column& answers = table_.columns[*answers_];
    return answers.numeric() ? !settings_[candidate].kept && is_predicted_by(column, answers)
                             : label_fit(column, answers).plausible;
  }
  // The columns up to the candidate are lent, so that the table is never held twice.
  Table lent{table_.source, {}, table_.rows};
  for (std::size_t i = 0; i <= candidate; ++i) {
    if (is_feature(i)) lent.columns.push_back(std::move(table_.columns[i]));
  }
  const bool label = last_is_label(lent);
  for (std::size_t i = 0, next = 0; i <= candidate; ++i) {
    if (is_feature(i)) table_.columns[i] = std::move(lent.columns[next++]);
  }
  return label;
}

// A label would leak into the rules, but an input of yes and no can look just like one.
void DatasetBuilder::refuse_label_among_inputs(std::size_t answers) const {
  constexpr double some_agreement = 0.2;
  constexpr double more_than_usual_for_inputs = 0.6;
  const auto fit_of = [&](std::size_t i) -> LabelFit {
    const Column& said = table_.columns[answers];
    if (!said.numeric()) return label_fit(table_.columns[i], said);
    return is_predicted_by(table_.columns[i], said) ? LabelFit{true, true, 1} : LabelFit();
  };
  if (target_ && fit_of(*target_).kappa >= some_agreement) return;
  std::vector<LabelFit> fits(settings_.size());
  parallel_for(fits.size(), [&](std::size_t i) {
    if (is_feature(i) && table_.columns[i].left_out.empty()) fits[i] = fit_of(i);
    if (settings_[i].kept) fits[i].kappa = 0;
  });
  const bool alone = std::ranges::count_if(fits, &LabelFit::same_classes) == 1;
  const auto best = std::ranges::max_element(fits, {}, &LabelFit::kappa);
  if (best->kappa >= (alone ? some_agreement : more_than_usual_for_inputs))
    throw InputError(
        "{}: column {} follows the answers, as their label would; give it as data.target (--target) if it is the "
        "label, or list it in data.keep if it is an input",
        head_.source, cited(head_.names[best - fits.begin()]));
}

void DatasetBuilder::take_model_categories(const ColumnChooser& choose, std::vector<RawColumn> raw) {
  Table features{table_.source};
  for (std::size_t i = 0; i < raw.size(); ++i) {
    const Column& column = table_.columns[i];
    if (is_feature(i)) features.columns.push_back({column.name, column.kind, {}, {}, {}, column.left_out});
  }
  const ColumnFinder finder(head_.names);
  for (const WantedColumn& input : choose(features)) {
    const auto position = finder.by_name(input.name);
    if (!position || input.kind != ColumnKind::categorical || settings_[*position].numeric) continue;
    ColumnReading reading{head_, input.name, missing_.in(*position), found_[*position].verbatim || input.verbatim};
    const bool long_tailed = has_rare_category(table_.columns[*position]);
    Column column = model_column(std::move(raw[*position]), input.categories, long_tailed, reading);
    if (column.left_out.empty()) column.left_out = table_.columns[*position].left_out;
    if (!column.left_out.empty()) reading.notes.clear();  // They would quote an identifier's cells.
    table_.columns[*position] = std::move(column);
    found_[*position] = {std::move(reading.notes), reading.verbatim};
  }
}

Notes DatasetBuilder::notes() const {
  Notes notes = raw_.notes;
  Notes of_columns;
  for (const Findings& found : found_) of_columns.insert(of_columns.end(), found.notes.begin(), found.notes.end());
  append_column_notes(notes, of_columns);
  note_left_out(table_, notes);
  if (model_exists_ && options_.target.empty())
    notes.push_back((target_ ? "the label column is " + cited(head_.names[*target_]) : "no label column") +
                    " (data.target can say otherwise)");
  if (weights_ && !raw_.weights.empty()) notes.emplace_back("data.weights takes the place of the file's own weights");
  return notes;
}

Layout DatasetBuilder::layout() const {
  Layout layout{.columns = head_.names,
                .target = target_ ? head_.names[*target_] : "",
                .weights = weights_ ? head_.names[*weights_] : "",
                .encoding = raw_.encoding};
  missing_.record(layout);
  if (head_.decimal != NumberStyle::unsettled) layout.decimal = head_.decimal;
  std::set<std::string> date_orders;
  for (std::size_t i = 0; i < found_.size(); ++i) {
    const std::string& name = head_.names[i];
    if (found_[i].verbatim) layout.verbatim.push_back(name);
    if (table_.columns[i].numeric()) layout.numeric.push_back(name);
    if (!table_.columns[i].left_out.empty()) layout.left_out.push_back(name);
    if (!found_[i].dates) continue;
    layout.dates.push_back(name);
    if (found_[i].date_order != DataOptions::DateOrder::detect)
      date_orders.insert(date_order_name(found_[i].date_order));
  }
  if (date_orders.size() == 1) layout.date_order = *date_orders.begin();
  return layout;
}

Column DatasetBuilder::take_classes(std::optional<std::size_t> position, const char* setting) {
  if (!position || table_.columns[*position].numeric()) return {};
  Column& column = table_.columns[*position];
  // A table that is yet to be labelled.
  if (model_exists_ && position == target_ && column.categories.empty()) return {};
  check_classes(column, settings_[*position], table_.source, setting);
  return std::move(column);
}

std::vector<double> DatasetBuilder::take_label_numbers() {
  if (!target_ || !numeric_labels_) return {};
  Column& column = table_.columns[*target_];
  // A column that nobody named as the target may stand last by chance.
  const bool chosen = !options_.target.empty() || options_.output == NetworkOutput::number;
  if (const std::string reason = chosen ? "" : screen_column(column); !reason.empty())
    throw InputError(
        "{}: the last column, {}, looks like no label ({}); choose the label with data.target (--target), which may "
        "also name this column",
        table_.source, cited(column.name), reason);
  return std::move(column.numbers);
}

Dataset DatasetBuilder::take_dataset() {
  Dataset data{
      .features = {table_.source, {}, table_.rows}, .groups = std::move(groups_), .layout = layout(), .notes = notes()};
  Column labels = take_classes(target_, "data.target (--target)");
  set_classes(data, std::move(labels), take_classes(answers_, "data.answers"));
  data.layout.classes = data.classes;
  data.label_numbers = take_label_numbers();
  // A network that exists has settled what its labels are.
  const auto predicted = model_exists_ ? answers_ : target_;
  if (predicted && options_.output == NetworkOutput::automatic && !settings_[*predicted].holds_codes() &&
      !numeric_answers_)
    note_possible_amounts(data, head_.names[*predicted]);
  if (answers_) data.scores = std::move(table_.columns[*answers_].numbers);
  data.weights = weights_ ? std::move(table_.columns[*weights_].numbers) : std::move(raw_.weights);
  for (std::size_t i = 0; i < table_.columns.size(); ++i) {
    if (is_feature(i)) data.features.columns.push_back(std::move(table_.columns[i]));
    if (settings_[i].group) data.group_columns.push_back(head_.names[i]);
  }
  drop_weightless_rows(data);
  data.unclassed_rows = drop_unclassed_rows(data);
  if (data.unclassed_rows > 0)
    data.notes.push_back(
        fmt::format("left out {} with no {}", count_text(data.unclassed_rows, "row"), answers_ ? "class" : "label"));
  check_learnable(data, options_, model_exists_);
  if (options_.group.empty()) find_groups(data);
  // A model that exists may tell the rare values apart, so it gets them as they are.
  if (std::ranges::none_of(settings_, &ColumnSettings::model_decides))
    std::ranges::for_each(data.features.columns, pool_rare_values);
  find_dummy_columns(data.features, data.layout);
  data.checksum = content_checksum(data);
  return data;
}

std::vector<ColumnRequest> request_all(std::span<const ColumnSettings> settings) {
  std::vector<ColumnRequest> requests;
  for (const ColumnSettings& column : settings) {
    const bool as_text = column.group || column.holds_codes();
    requests.push_back({requests.size(), as_text ? ColumnRequest::As::text : ColumnRequest::As::either});
  }
  return requests;
}

Table preview_columns(const TableHead& head, const RawTable& first_rows, const DataOptions& options,
                      const Layout& trained) {
  std::vector<ColumnSettings> settings = column_settings(head, options, trained);
  const MissingCells missing(head.names, options, trained);
  const auto weights = ColumnFinder(head.names).by_name_or_number(options.weights);
  Table table{head.source, {}, first_rows.rows};
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (weights == i) continue;
    settings[i].model_decides = true;
    ColumnReading reading{head, head.names[i], missing.in(i), settings[i].verbatim};
    if (is_kept_as_dates(first_rows.columns[i], settings[i], reading)) {
      DataOptions::DateOrder order = options.date_order;
      table.columns.push_back(to_dates(first_rows.columns[i], order, date_order_named(trained.date_order), reading));
      continue;
    }
    std::string& reason =
        table.columns.emplace_back(infer_column(first_rows.columns[i], settings[i], reading)).left_out;
    // The first rows may be alike by chance.
    if (reason == left_out::constant || reason == left_out::no_values) reason.clear();
  }
  return table;
}

}  // namespace rulegen::reading
