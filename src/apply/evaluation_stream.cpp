#include "evaluation_stream.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <utility>

#include "network_input.hpp"
#include "rule_input.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

/// For each of the network's inputs, its position among the training file's columns.
std::vector<std::optional<std::size_t>> inputs_in_training(std::span<const WantedColumn> inputs,
                                                           const Layout& training) {
  std::vector<std::string> names(inputs.size());
  std::ranges::transform(inputs, names.begin(), &WantedColumn::name);
  return match_columns(names, training.columns);
}

/// The table is read once, with the rules' spellings of a missing cell. A spelling that only the network knows, such
/// as -999, would reach it as a number.
void check_missing_cells(const EvaluateRequest& request, const Layout& rules, const Layout& network) {
  const auto is_known = [&](const std::string& cell) {
    return cell.empty() || std::ranges::count(rules.missing, cell) + std::ranges::count(request.data.missing, cell) > 0;
  };
  for (const std::string& cell : network.missing) {
    if (is_known(cell)) continue;
    throw InputError(R"({}: it takes '{}' for a missing cell, and {} does not; add it to that file's "missing_cells")",
                     request.network, cell, request.rules);
  }
  for (const auto& [column, cells] : network.missing_in) {
    const auto own = rules.missing_in.find(column);
    for (const std::string& cell : cells) {
      if (is_known(cell) || (own != rules.missing_in.end() && std::ranges::count(own->second, cell) > 0)) continue;
      throw InputError(
          "{}: it takes '{}' for a missing cell of column '{}', and {} does not; add it to that file's "
          R"("missing_cells_by_column")",
          request.network, cell, column, request.rules);
    }
  }
}

std::optional<Network> network_to_compare(const EvaluateRequest& request, const Layout& training) {
  if (request.network.empty()) return std::nullopt;
  if (!request.data.answers.empty()) throw InputError("give --network or data.answers, not both");
  Network network = Network::load(request.network, request.network_output);
  network.name_classes(request.network_classes);
  check_missing_cells(request, training, network.layout());
  // The training layout also names the columns of a table without a header.
  const bool in_training = std::ranges::any_of(inputs_in_training(wanted_by(network), training),
                                               [](auto position) { return position.has_value(); });
  if (in_training || !takes_columns_by_order(network, request.data)) return network;
  if (request.data.file == "-" || std::filesystem::is_fifo(request.data.file)) {
    throw InputError("{}: the network names no columns, so the table must be a file, not a pipe", request.network);
  }
  if (!stream_by_order(network, request.data).next()) throw InputError("{}: the table has no rows", request.data.file);
  return network;
}

std::vector<WantedColumn> wanted_by_both(const RuleFile& rules, const std::optional<Network>& network) {
  std::vector<WantedColumn> wanted = wanted_by(rules);
  if (!network) return wanted;
  std::vector<WantedColumn> inputs = wanted_by(*network);
  const auto positions = inputs_in_training(inputs, rules.layout);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // The stream refuses two names for one column, so take the rules' spelling of it.
    if (const auto same = positions[i]) inputs[i].name = rules.layout.columns[*same];
    wanted.push_back(std::move(inputs[i]));
  }
  return wanted;
}

/// Moves the columns from `first` on into a table of their own.
Table split_off(Table& table, std::size_t first) {
  const auto from = table.columns.begin() + static_cast<std::ptrdiff_t>(first);
  Table rest{table.source, {std::make_move_iterator(from), std::make_move_iterator(table.columns.end())}, table.rows};
  table.columns.resize(first);
  return rest;
}

/// Has the network find its order of classes on the labelled rows. False when there are none.
bool settled_on_labels(Network& network, const std::vector<EvaluationChunk>& chunks,
                       const std::vector<std::string>& classes) {
  std::vector<ClassId> answers;
  std::vector<ClassId> labels;
  std::vector<float> probabilities;
  const std::size_t outputs = network.classes().size();
  for (const EvaluationChunk& chunk : chunks) {
    for (std::size_t row = 0; row < chunk.labels.size(); ++row) {
      if (chunk.labels[row] < 0) continue;
      answers.push_back(chunk.answers[row]);
      labels.push_back(chunk.labels[row]);
      std::ranges::copy(std::span(chunk.probabilities).subspan(row * outputs, outputs),
                        std::back_inserter(probabilities));
    }
  }
  // Without labels this only refuses a network that may predict a number.
  if (!labels.empty() || !network.predicts_classes())
    network.settle_classes({}, answers, labels, classes, probabilities);
  return !labels.empty();
}

}  // namespace

EvaluationStream::EvaluationStream(const EvaluateRequest& request, const RuleFile& rules)
    : request_(request),
      classes_(rules.layout.classes.empty() ? classes_of(rules.members.front().base) : rules.layout.classes),
      network_(network_to_compare(request, rules.layout)),
      rule_columns_(columns_of(rules.members.front().base).size()),
      stream_(request.data.file, request.data, wanted_by_both(rules, network_), rules.layout) {
  if (!request.data.answers.empty()) {
    const std::size_t position = named_column(stream_.names(), request.data.answers, "data.answers");
    stream_.carry(position);
    answers_.emplace(stream_.names()[position], classes_, ClassCells::Unknown::added);
  }
  find_labels(rules);
}

void EvaluationStream::find_labels(const RuleFile& rules) {
  const std::vector<std::string>& names = stream_.names();
  std::optional<std::size_t> position = stream_.find(rules.layout.target);
  if (!request_.data.target.empty()) position = named_column(names, request_.data.target, "data.target");
  if (!position) {
    std::vector<std::string> inputs = rules.layout.columns;
    for (const WantedColumn& column : wanted_by_both(rules, network_)) inputs.push_back(column.name);
    if (match_column(names.back(), inputs) || (answers_ && answers_->column() == names.back())) return;
    position = names.size() - 1;
    labels_guessed_ = true;
  }
  stream_.carry(*position);
  // Without the training classes, a label that no rule gives is most likely one of them, which the rules get wrong.
  labels_.emplace(names[*position], classes_,
                  rules.layout.classes.empty() ? ClassCells::Unknown::added : ClassCells::Unknown::left_out);
}

std::optional<EvaluationChunk> EvaluationStream::read() {
  std::optional<Chunk> chunk = stream_.next();
  if (!chunk) return std::nullopt;
  if (std::exchange(labels_guessed_, false)) {
    const auto is_class = [&](const std::string& cell) { return match_class(cell, classes_).has_value(); };
    if (std::ranges::none_of(chunk->carried.back(), is_class)) labels_.reset();
    if (labels_) say("The labels are taken from the last column, '{}'", printable(labels_->column()));
  }
  EvaluationChunk compared{std::move(chunk->table)};
  if (network_) {
    const Table inputs = split_off(compared.table, rule_columns_);
    network_check_.count(*network_, inputs);
    Answers answers = network_->answer(inputs);
    compared.answers = std::move(answers.classes);
    compared.probabilities = std::move(answers.probabilities);
  }
  if (answers_) compared.answers = answers_->read(chunk->carried.front(), stream_, classes_);
  if (labels_) compared.labels = labels_->read(chunk->carried.back(), stream_, classes_);
  return compared;
}

std::vector<EvaluationChunk> EvaluationStream::name_outputs() {
  constexpr std::size_t most_chunks = 128;
  const auto is_class = [&](const std::string& name) { return match_class(name, classes_).has_value(); };
  const std::vector<std::string>& outputs = network_->classes();
  // Outputs 0, 1 and 2 are not the classes 1, 2 and 3, although two of the names fit.
  const bool positions = request_.network_classes.empty() && outputs.front() == "0";
  std::vector<EvaluationChunk> seen;
  const bool named_alike = positions ? std::ranges::all_of(outputs, is_class) : std::ranges::any_of(outputs, is_class);
  if (!named_alike || !network_->predicts_classes()) {
    for (std::optional<EvaluationChunk> chunk; seen.size() < most_chunks && (chunk = read());)
      seen.push_back(std::move(*chunk));
    if (!positions || !settled_on_labels(*network_, seen, classes_)) {
      throw InputError(
          "{}: its classes ({}) are not the rules' ({}). Set network.classes to their names, in the order of its "
          "outputs",
          request_.network, printable(abridged(outputs, 8)), printable(abridged(classes_, 8)));
    }
  }
  for (const std::string& name : network_->classes()) class_of_output_.push_back(class_position(name, classes_));
  return seen;
}

std::vector<EvaluationChunk> EvaluationStream::next() {
  std::vector<EvaluationChunk> chunks =
      network_ && class_of_output_.empty() ? name_outputs() : std::vector<EvaluationChunk>();
  if (std::optional<EvaluationChunk> chunk = read()) chunks.push_back(std::move(*chunk));
  if (!network_) return chunks;
  for (EvaluationChunk& chunk : chunks) {
    for (ClassId& answer : chunk.answers) answer = class_of_output_[answer];
  }
  return chunks;
}

}  // namespace rulegen
