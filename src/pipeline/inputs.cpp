#include <algorithm>
#include <set>

#include "rulegen/core/display.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/hold_out.hpp"
#include "rulegen/pipeline/stages.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen {
namespace {

void say_notes(const Dataset& data) {
  const std::string file = std::filesystem::path(data.features.source).filename();
  for (const std::string& note : data.notes) say("{}: {}", file, note);
}

void say_read(const Dataset& data) {
  const auto in_use = [](const Column& column) { return column.left_out.empty(); };
  const std::string labels = data.labels.empty()
                                 ? "no label column"
                                 : fmt::format("{} classes in '{}'", data.classes.size(), data.layout.target);
  say("Read {}: {}, {} in use, {}", data.features.source, count_text(data.features.rows, "row"),
      count_text(std::ranges::count_if(data.features.columns, in_use), "column"), labels);
  say_notes(data);
}

// A rule on such a column could only describe a coincidence, never the network.
void leave_out_unread_columns(Table& table, const Network& network) {
  constexpr std::size_t most_named = 10;
  std::set<std::string_view> read;
  for (const NetworkColumn& input : network.columns()) {
    if (input.read) read.insert(input.name);
  }
  std::vector<std::string> unread;
  for (Column& column : table.columns) {
    if (!column.left_out.empty() || read.contains(column.name)) continue;
    column.left_out = "the network does not read it";
    unread.push_back(column.name);
  }
  if (!unread.empty()) say("The network does not read these, so no rule will: {}", abridged(unread, most_named));
}

Dataset read_for_network(const DataOptions& options, Network& network) {
  const auto ends_with_label = [&](const Table& table) { return network.ends_with_label(table); };
  const ColumnChooser inputs_among = [unbound = network](const Table& features) mutable {
    unbound.bind(features);
    return wanted_by(unbound);
  };
  // Choosing keeps a second copy of the cells for a while, which only text inputs need.
  const bool takes_text = std::ranges::count(network.columns(), ColumnKind::categorical, &NetworkColumn::kind) > 0;
  Dataset data = read_dataset(options, ends_with_label, network.layout(), takes_text ? inputs_among : ColumnChooser());
  say_read(data);
  log_line(network.bind(data.features));
  leave_out_unread_columns(data.features, network);
  return data;
}

void warn_of_unclassed_rows(const Dataset& data, std::string_view table, std::vector<std::string>& warnings) {
  if (data.unclassed_rows == 0) return;
  warnings.push_back(fmt::format(
      "Every figure leaves out {} of the {}, whose class is missing{}.", count_text(data.unclassed_rows, "row"), table,
      data.unseen_classes.empty() ? "" : " or one that training never saw: " + data.unseen_classes));
}

}  // namespace

Inputs read_inputs(const Settings& settings) {
  Inputs inputs;
  if (settings.imported.file.empty()) {
    inputs.train = read_dataset(settings.data);
    say_read(inputs.train);
  } else {
    inputs.imported = Network::load(settings.imported.file);
    inputs.checksums.network = checksum(inputs.imported->bytes());
    inputs.train = read_for_network(settings.data, *inputs.imported);
  }
  inputs.checksums.data = inputs.train.checksum;
  warn_of_unclassed_rows(inputs.train, "table", inputs.warnings);

  TrainAndTest rows;
  if (settings.data.test.empty()) {
    rows = hold_out(std::move(inputs.train), settings.data, settings.seed);
  } else {
    Dataset test = read_test_dataset(settings.data, inputs.train);
    inputs.checksums.test = test.checksum;
    say_notes(test);
    warn_of_unclassed_rows(test, "test table", inputs.warnings);
    rows = hold_out(std::move(inputs.train), std::move(test), settings.data);
  }
  inputs.train = std::move(rows.train);
  inputs.test = std::move(rows.test);
  inputs.warnings.insert(inputs.warnings.end(), rows.warnings.begin(), rows.warnings.end());
  if (inputs.test) {
    say("{} to fit, {} to test", count_text(inputs.train.features.rows, "row"), count_text(inputs.test->features.rows));
  }
  return inputs;
}

}  // namespace rulegen
