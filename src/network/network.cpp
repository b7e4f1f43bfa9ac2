#include "rulegen/network/network.hpp"

#include <algorithm>
#include <set>

#include "binding.hpp"
#include "class_names.hpp"
#include "classifier.hpp"
#include "model_file.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "size_limits.hpp"

namespace rulegen {
namespace importer {
namespace {

void check_names(std::span<const std::string> names, std::size_t count, const std::string& what) {
  if (names.size() != count) throw InputError("{} has {} names, but the network needs {}", what, names.size(), count);
  if (std::set(names.begin(), names.end()).size() != count) throw InputError("{} has a name twice", what);
}

/// Puts the file's name before the message of any InputError.
template <class Function>
auto about_file(const std::string& source, Function function) {
  try {
    return function();
  } catch (const InputError& error) {
    throw InputError("{}: {}", source, error.what());
  }
}

}  // namespace
}  // namespace importer

struct Network::Model {
  Model(std::string_view file_bytes, std::string name, const std::optional<std::filesystem::path>& folder,
        importer::OutputRequest request)
      : source(std::move(name)) {
    importer::about_file(source, [&] {
      importer::ModelFile file = importer::read_model(file_bytes, folder);
      bytes = std::move(file.bytes);
      names = std::move(file.metadata);
      // What an earlier run settled holds for the output that it explained.
      const bool same_output = request.pick.empty() || request.pick == names.pick;
      const bool had_classes = same_output && !names.number && (file.has_version || !names.classes.empty());
      if (same_output) request.pick = names.pick;
      if (request.output == NetworkOutput::automatic && had_classes) request.output = NetworkOutput::classes;
      if (request.output == NetworkOutput::automatic && same_output && names.number)
        request.output = NetworkOutput::number;
      classifier = importer::interpret(file.graph, importer::import_budget(bytes.size()), request);
      names.pick = request.pick;
      names.number = classifier.kind == importer::OutputKind::number;
      kind = had_classes && !names.number ? importer::OutputKind::classes : classifier.kind;
      if (names.number || !same_output) names.classes.clear();
      if (names.classes.empty()) names.classes = classifier.class_names;
      if (!names.classes.empty()) importer::check_names(names.classes, classifier.class_count, "its list of classes");
      if (!names.columns.empty()) importer::check_names(names.columns, classifier.inputs.size(), "its list of columns");
    });
  }

  /// Throws InputError unless the graph or the labels of `rows` show that it predicts classes.
  void require_classes(const importer::LabelledAnswers& rows) const {
    if (importer::labels_show_classes(kind, classifier.class_count, rows)) return;
    importer::about_file(source, [&] { importer::require_settled(kind); });
  }

  std::string source;
  std::string bytes;
  NetworkMetadata names;
  importer::Classifier classifier;
  importer::OutputKind kind = importer::OutputKind::classes;
};

Network::Network(std::shared_ptr<const Model> model)
    : model_(std::move(model)),
      classes_(model_->names.classes),
      classes_named_(!classes_.empty()),
      spellings_(model_->names.spellings) {
  for (const importer::InputColumn& input : model_->classifier.inputs) {
    const bool categorical = input.type == importer::Type::text || !input.categories.empty();
    const std::string& name = model_->names.columns.empty() ? input.name : model_->names.columns[columns_.size()];
    columns_.push_back({name, categorical ? ColumnKind::categorical : ColumnKind::numeric, input.read, input.categories,
                        input.thresholds, input.has_other_categories});
  }
  for (const std::size_t input : model_->names.never_blank) {
    if (input < columns_.size()) columns_[input].blanks = false;
  }
  if (std::ranges::count(columns_, "", &NetworkColumn::name) > 0) {
    for (NetworkColumn& column : columns_) column.name.clear();
  }
  while (classes_.size() < model_->classifier.class_count) classes_.push_back(std::to_string(classes_.size()));
}

Network Network::load(const std::filesystem::path& path, NetworkOutput output, const std::string& pick) {
  const std::string bytes = read_file(path, importer::max_model_bytes);
  return Network(std::make_shared<const Model>(bytes, path.string(), std::filesystem::absolute(path).parent_path(),
                                               importer::OutputRequest{output, pick}));
}

Network Network::from_bytes(std::string_view bytes, const std::string& source, NetworkOutput output,
                            const std::string& pick) {
  return Network(std::make_shared<const Model>(bytes, source, std::nullopt, importer::OutputRequest{output, pick}));
}

std::string Network::bytes() const {
  NetworkMetadata names{.spellings = spellings_, .number = predicts_number(), .pick = model_->names.pick};
  for (std::size_t input = 0; input < columns_.size(); ++input) {
    if (!columns_[input].blanks) names.never_blank.push_back(input);
  }
  if (classes_named_) names.classes = classes_;
  const auto& inputs = model_->classifier.inputs;
  const bool renamed = !std::ranges::equal(columns_, inputs, {}, &NetworkColumn::name, &importer::InputColumn::name);
  if (has_column_names() && (renamed || !model_->names.columns.empty())) {
    for (const NetworkColumn& column : columns_) names.columns.push_back(column.name);
  }
  return with_metadata(model_->bytes, names);
}

bool Network::has_column_names() const { return !columns_[0].name.empty(); }

bool Network::ends_with_label(const Table& table) const {
  return importer::last_is_label(columns_, classes_.size(), table);
}

std::string Network::bind(const Table& table) {
  const importer::Binding binding = importer::bind_columns(columns_, table);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (binding.columns[i] == nullptr) continue;
    std::ranges::replace(spellings_.verbatim, columns_[i].name, binding.columns[i]->name);
    std::ranges::replace(spellings_.dates, columns_[i].name, binding.columns[i]->name);
    if (auto codes = spellings_.missing_in.extract(columns_[i].name)) {
      spellings_.missing_in[binding.columns[i]->name] = std::move(codes.mapped());
    }
    columns_[i].name = binding.columns[i]->name;
  }
  return binding.how;
}

void Network::keep_spellings(const Layout& table) {
  spellings_ = {.missing = table.missing, .verbatim = table.verbatim, .decimal = table.decimal, .dates = table.dates};
  spellings_.missing_in = table.missing_in;
  spellings_.encoding = table.encoding;
  spellings_.date_order = table.date_order;
}

void Network::keep_blanks(const Table& training) {
  const std::vector<const Column*> bound = importer::bind_columns(columns_, training).columns;
  for (std::size_t i = 0; i < bound.size(); ++i) columns_[i].blanks = bound[i] == nullptr || bound[i]->has_missing();
}

Layout Network::layout() const {
  Layout layout = spellings_;
  for (const NetworkColumn& column : columns_) layout.columns.push_back(column.name);
  return layout;
}

bool Network::predicts_classes() const { return classes_named_ || model_->kind == importer::OutputKind::classes; }

void Network::settle_number(const std::string& label_column) {
  if (predicts_number()) return;
  if (model_->kind != importer::OutputKind::logit_or_number || classes_named_) {
    throw InputError(
        "{}: it seems to predict {} classes, but the label column '{}' is continuous. If it predicts numbers, set "
        "network.output=number, and choose among several with network.pick; if the "
        "labels are classes, set network.output=classes",
        model_->source, classes_.size(), label_column);
  }
  model_ = from_bytes(model_->bytes, model_->source, NetworkOutput::number, model_->names.pick).model_;
  classes_.clear();
}

void Network::confirm_classes(Table rows, const std::string& target) const {
  if (predicts_classes() || predicts_number()) return;
  auto label = std::ranges::find(rows.columns, target, &Column::name);
  if (target.empty() && ends_with_label(rows)) label = rows.columns.end() - 1;
  importer::LabelColumn labels;
  if (label != rows.columns.end()) {
    labels = importer::LabelColumn(*label);
    rows.columns.erase(label);
  }
  const Answers answers = labels.rows.empty() ? Answers() : answer(rows.select(labels.rows));
  model_->require_classes({answers.classes, labels.ids, labels.names, answers.probabilities});
}

bool Network::has_scores() const { return model_->classifier.has_scores; }

void Network::name_classes(std::span<const std::string> given) {
  if (given.empty()) return;
  if (predicts_number()) {
    throw InputError("{}: network.classes: it predicts a number. If that is a class score, set network.output=classes",
                     model_->source);
  }
  importer::about_file(model_->source, [&] { importer::check_names(given, classes_.size(), "network.classes"); });
  classes_.assign(given.begin(), given.end());
  classes_named_ = true;
}

void Network::settle_classes(std::span<const std::string> given, std::span<const ClassId> answers,
                             std::span<const ClassId> labels, std::span<const std::string> label_names,
                             std::span<const float> probabilities) {
  name_classes(given);
  if (predicts_number()) return;
  const importer::LabelledAnswers rows{answers, labels, label_names, probabilities};
  if (!predicts_classes()) model_->require_classes(rows);
  if (rows.one_answer() && !importer::probabilities_vary(rows)) {
    throw InputError(
        "{}: the network gives the same class for all {} rows, so there is nothing to explain. Its scaling may be "
        "missing: if the columns were scaled for training, export the scaler as part of the network",
        model_->source, answers.size());
  }
  if (labels.empty()) return;
  classes_ = importer::about_file(model_->source, [&] {
    return given.empty() ? importer::fitting_own_names(classes_, classes_named_, rows)
                         : importer::fitting_given_names(classes_, rows);
  });
  classes_named_ = true;
}

Answers Network::answer(const Table& table) const {
  std::vector<const Column*> columns = importer::bind_columns(columns_, table).columns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!columns_[i].read) columns[i] = nullptr;
  }
  return importer::about_file(table.source,
                              [&] { return importer::classify(model_->classifier, columns, table.rows); });
}

std::vector<WantedColumn> wanted_by(const Network& network) {
  const std::vector<std::string> verbatim = network.layout().verbatim;
  std::vector<WantedColumn> wanted;
  for (const NetworkColumn& column : network.columns()) {
    const bool as_spelt = std::ranges::count(verbatim, column.name) > 0;
    if (column.read) wanted.push_back({column.name, column.kind, column.categories, false, as_spelt});
  }
  return wanted;
}

}  // namespace rulegen
