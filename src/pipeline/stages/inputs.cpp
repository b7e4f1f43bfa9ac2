#include <algorithm>

#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/split.hpp"
#include "rulegen/pipeline/stages.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

void say_notes(const Dataset& data) {
  for (const std::string& note : data.notes) log_line(printable(note));
}

void say_shape(const Dataset& data) {
  const auto used = std::ranges::count_if(data.features.columns, [](const Column& c) { return c.left_out.empty(); });
  const std::string labels = data.labels.empty()
                                 ? "no label column"
                                 : fmt::format("{} classes in '{}'", data.classes.size(), data.layout.target);
  log_line(printable(fmt::format("Read {}: {}, {} in use, {}", data.features.source,
                                 count_text(data.features.rows, "row"), count_text(used, "column"), labels)));
}

// A rule on such a column could only describe a coincidence, never the network.
void leave_out_unread_columns(Table& table, const Network& network) {
  for (Column& column : table.columns) {
    const auto input = std::ranges::find(network.columns(), column.name, &NetworkColumn::name);
    if (!column.left_out.empty() || (input != network.columns().end() && input->read)) continue;
    column.left_out = "the network does not read it";
    say("Left out '{}': {}", printable(column.name), column.left_out);
  }
}

Dataset read_for_network(const DataOptions& options, Network& network) {
  Dataset data = read_dataset(options, [&](const Table& table) { return network.ends_with_label(table); });
  say_notes(data);
  log_line(printable(network.bind(data.features)));
  leave_out_unread_columns(data.features, network);
  return data;
}

void hold_out(Inputs& inputs, const Settings& settings) {
  const Dataset& all = inputs.train;
  std::vector<ClassId> strata = all.labels.empty() ? all.answers : all.labels;
  strata.resize(all.features.rows);
  const Split split = stratified_split(strata, all.groups, settings.data.test_fraction, settings.seed);
  if (split.test.empty()) return;
  inputs.test = all.select(split.test);
  inputs.train = all.select(split.train);
}

}  // namespace

Inputs read_inputs(const Settings& settings) {
  Inputs inputs;
  if (settings.imported.file.empty()) {
    inputs.train = read_dataset(settings.data);
    say_notes(inputs.train);
  } else {
    inputs.imported = Network::load(settings.imported.file);
    inputs.checksums.network = checksum(inputs.imported->bytes());
    inputs.train = read_for_network(settings.data, *inputs.imported);
  }
  inputs.checksums.data = inputs.train.checksum;
  say_shape(inputs.train);

  if (!settings.data.test.empty()) {
    inputs.test = read_test_dataset(settings.data, inputs.train);
    inputs.checksums.test = inputs.test->checksum;
    say_notes(*inputs.test);
  } else if (settings.data.test_fraction > 0) {
    hold_out(inputs, settings);
  }
  if (inputs.test) {
    say("{} to fit, {} to test", count_text(inputs.train.features.rows, "row"), count_text(inputs.test->features.rows));
  }
  return inputs;
}

}  // namespace rulegen
