#include "rulegen/extraction/onnx_model.hpp"

#include <algorithm>
#include <set>

#include "rulegen/core/display.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/extraction/stages.hpp"

namespace rulegen {
namespace {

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

}  // namespace

Answers OnnxModel::first_answers(const Dataset& training) {
  network_.keep_spellings(training.layout);
  Answers answers = network_.answer(training.features);
  if (file_.empty()) {
    network_.keep_blanks(training.features);
  } else {
    network_.settle_classes(options_.classes, answers.classes, training.labels, training.classes,
                            answers.probabilities);
  }
  return answers;
}

std::span<const double> OnnxModel::thresholds(const std::string& column) const {
  const auto found = std::ranges::find(network_.columns(), column, &NetworkColumn::name);
  return found == network_.columns().end() ? std::span<const double>() : found->thresholds;
}

Dataset dataset_for(
    Network& network, DataOptions options,
    const std::function<Dataset(const DataOptions&, const LabelTest&, const Layout&, const ColumnChooser&)>& make) {
  const auto ends_with_label = [&](const Table& table) { return network.ends_with_label(table); };
  const ColumnChooser inputs_among = [unbound = network](const Table& features) mutable {
    unbound.bind(features);
    return wanted_by(unbound);
  };
  // Choosing keeps a second copy of the cells for a while, which only text inputs need.
  const bool takes_text = std::ranges::count(network.columns(), ColumnKind::categorical, &NetworkColumn::kind) > 0;
  // A classifier's labels are classes, even when its probability is to be explained as a number.
  if (options.output == NetworkOutput::number) options.output = NetworkOutput::automatic;
  if (network.predicts_number()) options.output = NetworkOutput::number;
  Dataset data = make(options, ends_with_label, network.layout(), takes_text ? inputs_among : ColumnChooser());
  say_read(data);
  if (!data.label_numbers.empty()) network.settle_number(data.layout.target);
  log_line(network.bind(data.features));
  leave_out_unread_columns(data.features, network);
  return data;
}

}  // namespace rulegen
