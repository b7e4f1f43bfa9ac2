#include <algorithm>
#include <filesystem>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/hold_out.hpp"
#include "rulegen/extraction/stages.hpp"
#include "rulegen/model/column_model.hpp"

namespace rulegen {
namespace {

void say_notes(const Dataset& data) {
  const std::string file = std::filesystem::path(data.features.source).filename();
  for (const std::string& note : data.notes) say("{}: {}", file, note);
}

void warn_of_unclassed_rows(const Dataset& data, std::string_view table, std::vector<std::string>& warnings) {
  if (data.unclassed_rows == 0) return;
  warnings.push_back(
      fmt::format("Every figure leaves out {} of the {}, whose {} is missing{}.",
                  count_text(data.unclassed_rows, "row"), table, data.classes.empty() ? "number" : "class",
                  data.unseen_classes.empty() ? "" : " or one that training never saw: " + data.unseen_classes));
}

}  // namespace

void say_read(const Dataset& data) {
  const auto in_use = [](const Column& column) { return column.left_out.empty(); };
  const std::string labels = !data.label_numbers.empty() ? fmt::format("a number in '{}'", data.layout.target)
                             : data.labels.empty()
                                 ? "no label column"
                                 : fmt::format("{} classes in '{}'", data.classes.size(), data.layout.target);
  say("Read {}: {}, {} in use, {}", data.features.source, count_text(data.features.rows, "row"),
      count_text(std::ranges::count_if(data.features.columns, in_use), "column"), labels);
  say_notes(data);
}

Inputs inputs_of(Dataset all, std::optional<Dataset> test, std::shared_ptr<Model> model,
                 const StageSettings& settings) {
  if (settings.imported.file.empty() && !settings.imported.pick.empty())
    throw InputError("network.pick chooses an output of an ONNX file; give that file with --network");
  Inputs inputs{.model = std::move(model), .checksums = {.data = all.checksum}};
  warn_of_unclassed_rows(all, "table", inputs.warnings);
  if (test) {
    inputs.checksums.test = test->checksum;
    say_notes(*test);
    warn_of_unclassed_rows(*test, "test table", inputs.warnings);
  }
  TrainAndTest rows = test ? hold_out(std::move(all), std::move(*test), settings.data)
                           : hold_out(std::move(all), settings.data, settings.seed);
  inputs.train = std::move(rows.train);
  inputs.test = std::move(rows.test);
  inputs.warnings.insert(inputs.warnings.end(), rows.warnings.begin(), rows.warnings.end());
  if (inputs.test) {
    say("{} to fit, {} to test", count_text(inputs.train.features.rows, "row"), count_text(inputs.test->features.rows));
  }
  if (!inputs.model && !settings.data.answers.empty()) {
    inputs.model = std::make_shared<ColumnModel>(settings.data.answers, inputs.train, settings.decision);
  }
  return inputs;
}

}  // namespace rulegen
