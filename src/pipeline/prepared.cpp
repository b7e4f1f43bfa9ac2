#include "rulegen/pipeline/prepared.hpp"

#include <boost/serialization/map.hpp>

#include "rulegen/config/settings_text.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/islands/bytes.hpp"

namespace rulegen {

// These are stored nowhere else. A change to any of them takes the next `prepared_version`.
template <class Archive, class Value>
void store_optional(Archive& archive, std::optional<Value>& value) {
  bool present = value.has_value();
  archive& present;
  if (present) archive&(value ? *value : value.emplace());
}

template <class Archive>
void serialize(Archive& archive, Column& column, unsigned /*version*/) {
  archive& column.name& column.kind& column.numbers& column.codes& column.categories& column.left_out;
}

template <class Archive>
void serialize(Archive& archive, JudgedRows& rows, unsigned /*version*/) {
  archive& rows.table.source& rows.table.columns& rows.table.rows& rows.answers.classes& rows.answers.numbers;
  archive& rows.labels& rows.groups& rows.weights& rows.probabilities& rows.of_interest& rows.label_numbers;
}

template <class Archive>
void serialize(Archive& archive, OneHotGroup& group, unsigned /*version*/) {
  archive& group.name& group.columns& group.values& group.complete;
}

template <class Archive>
void serialize(Archive& archive, Layout& layout, unsigned /*version*/) {
  archive& layout.columns& layout.target& layout.missing& layout.verbatim& layout.numeric& layout.left_out;
  archive& layout.classes& layout.decimal& layout.dates& layout.yes_no& layout.one_hot& layout.weights;
  archive& layout.missing_in& layout.encoding& layout.date_order;
}

template <class Archive>
void serialize(Archive& archive, Decision& decision, unsigned /*version*/) {
  store_optional(archive, decision.threshold);
  archive& decision.class_name& decision.automatic& decision.bands& decision.band_names& decision.number;
  archive& decision.outcome_of_label;
}

namespace {

constexpr std::string_view prepared_format = "rulegen-prepared";
constexpr int prepared_version = 1;

/// What the later stages ask of a model once it has answered.
struct AbsentModel final : Model {
  std::vector<std::string> class_names;
  bool gave_probabilities = false;
  std::string called;
  std::pair<std::string, std::string> came_from;

  const std::vector<std::string>& classes() const override { return class_names; }
  Answers answer(const Table& /*table*/) const override { throw std::logic_error("the model is not here to ask"); }
  bool answers_queries() const override { return false; }
  bool has_probabilities() const override { return gave_probabilities; }
  std::string noun() const override { return called; }
  std::pair<std::string, std::string> origin() const override { return came_from; }
};

struct PreparedRun {
  KeyValues settings;  ///< Those that shaped the rest.
  AbsentModel model;
  Subject subject;
  Samples samples;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& settings& model.class_names& model.gave_probabilities& model.called& model.came_from& samples;
    archive& subject.train& subject.classes& subject.decision& subject.class_of_interest& subject.layout;
    archive& subject.warnings;
    store_optional(archive, subject.test);
  }
};

KeyValues shaping_values(Settings settings) {
  settings.data.file.clear();
  KeyValues values = current_values(table_of(settings));
  std::erase_if(values, [](const auto& setting) {
    const auto starts_with = [&](std::string_view start) { return setting.first.starts_with(start); };
    return std::ranges::none_of(
        std::array{"data.", "network.", "decision.", "sample.", "rules.exclude", "rules.scores"}, starts_with);
  });
  return values;
}

void blank_left_out(Table& table) {
  for (Column& column : table.columns) {
    pool_rare_values(column);
    if (column.left_out.empty()) continue;
    std::ranges::fill(column.numbers, std::nan(""));
    std::ranges::fill(column.codes, Column::missing_code);
    column.categories.clear();
  }
}

std::string first_line(std::uint32_t sum) {
  return fmt::format("{} {} {:08x}\n", prepared_format, prepared_version, sum);
}

PreparedRun checked_run(const std::string& path) {
  const std::string file = read_file(path, std::numeric_limits<std::size_t>::max() / 2);
  if (!file.starts_with(prepared_format)) throw InputError("{}: this is no prepared run", path);
  if (!file.starts_with(fmt::format("{} {} ", prepared_format, prepared_version)))
    throw InputError("{}: a newer rulegen prepared this run; search it with that release", path);
  const std::string_view bytes = std::string_view(file).substr(file.find('\n') + 1);
  const std::uint32_t sum = checksum(bytes);
  if (!file.starts_with(first_line(sum))) throw InputError("{}: the file is damaged; copy it again", path);
  auto run = from_bytes<PreparedRun>(bytes);
  run.subject.checksums = {.data = sum};
  return run;
}

}  // namespace

std::map<std::string, std::string> prepared_files(Subject subject, Samples samples, Settings settings) {
  settings.data.file = "answers.prepared";
  settings.data.test.clear();  // Its rows are among those stored.
  settings.imported = {.output = settings.imported.output};
  settings.out = ".";
  check_settings(settings);

  PreparedRun run{.settings = shaping_values(settings), .subject = std::move(subject), .samples = std::move(samples)};
  const Model& model = *run.subject.model;
  run.model.class_names = model.classes();
  run.model.gave_probabilities = model.has_probabilities();
  run.model.called = model.noun();
  run.model.came_from = run.subject.trained
                            ? std::pair<std::string, std::string>("Trained", run.subject.trained->description)
                            : model.origin();
  blank_left_out(run.subject.train.table);
  if (run.subject.test) blank_left_out(run.subject.test->table);

  std::map<std::string, std::string> files{{"job.yaml", settings_yaml(table_of(settings))}};
  std::string& bytes = files[settings.data.file] = to_bytes(run);
  bytes.insert(0, first_line(checksum(bytes)));
  return files;
}

Inputs read_prepared(const Settings& settings) {
  const std::string& path = settings.data.file;
  PreparedRun run = checked_run(path);
  Settings described{};
  const SettingTable table = table_of(described);
  for (const auto& [key, now] : shaping_values(settings)) {
    const Setting& setting = table.find(key);
    const auto stored = std::ranges::find(run.settings, key, &KeyValues::value_type::first);
    const SettingValue& was = stored != run.settings.end() ? stored->second : setting.fallback;
    if (was == now) continue;
    throw InputError("{}: the model answered when {} was {}. To make it {}, prepare the run again", path, key,
                     value_text(setting, was), value_text(setting, now));
  }
  Inputs inputs{.train = {.features = std::move(run.subject.train.table)},
                .model = std::make_shared<AbsentModel>(std::move(run.model)),
                .checksums = run.subject.checksums,
                .prepared = std::make_shared<Subject>(std::move(run.subject))};
  inputs.prepared->model = inputs.model;
  inputs.prepared->samples = std::make_shared<Samples>(std::move(run.samples));
  // A study asks only whether rows were held out.
  if (inputs.prepared->test) inputs.test.emplace();
  say("Read {}: the answers of a {} on {} training rows", path, inputs.model->noun(), inputs.train.features.rows);
  return inputs;
}

}  // namespace rulegen
