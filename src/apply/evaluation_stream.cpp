#include "evaluation_stream.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "network_input.hpp"
#include "rulegen/apply/rule_input.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rules_decision.hpp"

namespace rulegen {
namespace {

std::optional<Network> network_to_compare(const EvaluateRequest& request, const Comparison& by) {
  if (request.network.empty()) return std::nullopt;
  if (!request.data.answers.empty()) throw InputError("give --network or data.answers, not both");
  Network network =
      Network::load(request.network, is_on_number(by.decision) ? NetworkOutput::number : request.network_output,
                    request.network_pick);
  network.name_classes(request.network_classes);
  return network;
}

/// The rules' columns, then the network's, which it readies to be read beside them.
std::vector<WantedColumn> wanted_by_both(const RuleFile& rules, std::optional<Network>& network,
                                         const EvaluateRequest& request) {
  std::vector<WantedColumn> wanted = wanted_by(rules);
  std::ranges::move(untested_dummies(rules), std::back_inserter(wanted));
  if (!network) return wanted;
  std::ranges::move(inputs_beside_rules(*network, request.network, request.data, rules.layout),
                    std::back_inserter(wanted));
  return wanted;
}

/// Moves the columns from `first` on into a table of their own.
Table split_off(Table& table, std::size_t first) {
  const auto from = table.columns.begin() + static_cast<std::ptrdiff_t>(first);
  Table rest{table.source, {std::make_move_iterator(from), std::make_move_iterator(table.columns.end())}, table.rows};
  table.columns.resize(first);
  return rest;
}

/// For each row, the value whose dummy is set. `dummies` starts with the cells of one column for each value.
std::vector<std::string> spelt_values(std::span<const std::vector<std::string>> dummies,
                                      std::span<const std::string> values) {
  const std::string none = "(none set)";
  std::vector<std::string> spelt(dummies[0].size(), none);
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t row = 0; row < spelt.size(); ++row) {
      const std::string& cell = dummies[i][row];
      if (cell == "0" || !truth_value(cell).value_or(false)) continue;
      spelt[row] = spelt[row] == none ? values[i] : "(several set)";
    }
  }
  return spelt;
}

/// Has the network find its order of classes on the labelled rows. False when there are none.
bool settled_on_labels(Network& network, const std::vector<std::pair<EvaluationChunk, Answers>>& chunks,
                       const std::vector<std::string>& classes) {
  std::vector<ClassId> answers;
  std::vector<ClassId> labels;
  std::vector<float> probabilities;
  const std::size_t outputs = network.classes().size();
  for (const auto& [chunk, said] : chunks) {
    for (std::size_t row = 0; row < chunk.labels.size(); ++row) {
      if (chunk.labels[row] < 0) continue;
      answers.push_back(said.classes[row]);
      labels.push_back(chunk.labels[row]);
      std::ranges::copy(std::span(said.probabilities).subspan(row * outputs, outputs),
                        std::back_inserter(probabilities));
    }
  }
  // Without labels this only refuses a network that may predict a number.
  if (!labels.empty() || !network.predicts_classes())
    network.settle_classes({}, answers, labels, classes, probabilities);
  return !labels.empty();
}

Comparison comparison_for(const EvaluateRequest& request, const RuleFile& rules) {
  Comparison by{rules, decision_to_compare_by(request.decision, rules), {}, rules.layout.classes, rules.layout};
  by.class_of_interest = by.decision.class_name.empty() ? class_acted_on(rules) : by.decision.class_name;
  if (by.classes.empty()) by.classes = by.decision.outcomes({});
  for (const std::string& name : classes_of(rules.members.front().base)) {
    if (rules.layout.classes.empty() && std::ranges::count(by.classes, name) == 0) by.classes.push_back(name);
  }
  by.spellings.missing.insert(by.spellings.missing.end(), request.data.missing.begin(), request.data.missing.end());
  return by;
}

}  // namespace

EvaluationStream::EvaluationStream(const EvaluateRequest& request, const RuleFile& rules)
    : request_(request),
      comparison_(comparison_for(request, rules)),
      network_(network_to_compare(request, comparison_)),
      rule_columns_(columns_of(rules.members.front().base).size() + untested_dummies(rules).size()),
      wanted_(wanted_by_both(rules, network_, request)),
      stream_(stream_of(request.data, request.held, wanted_, rules.layout)) {
  if (!request.data.answers.empty()) {
    const std::size_t position = named_column(stream_.names(), request.data.answers, "data.answers");
    stream_.carry(position);
    answers_.emplace(stream_.names()[position]);
  }
  if (!request.by.empty()) carry_by(rules.layout);
  stream_.read_weights();
  find_labels(rules);
}

void EvaluationStream::carry_by(const Layout& layout) {
  const std::vector<std::string>& names = stream_.names();
  const auto group = std::ranges::find_if(layout.one_hot, [&](const OneHotGroup& one) {
    return match_column(request_.by, {&one.name, 1}).has_value();
  });
  if (group == layout.one_hot.end() || match_column(request_.by, names)) {
    const std::size_t position = named_column(names, request_.by, "--by");
    stream_.carry(position);
    by_ = names[position];
    return;
  }
  for (const std::string& dummy : group->columns) {
    const auto position = stream_.find(dummy);
    stream_.carry(position ? *position : named_column(names, dummy, "--by"));
  }
  by_ = group->name;
  by_values_ = group->values;
}

void EvaluationStream::find_labels(const RuleFile& rules) {
  const std::vector<std::string>& names = stream_.names();
  std::optional<std::size_t> position = stream_.find(rules.layout.target);
  if (!request_.data.target.empty()) position = named_column(names, request_.data.target, "data.target");
  if (!position) {
    std::vector<std::string> inputs = rules.layout.columns;
    for (const WantedColumn& column : wanted_) inputs.push_back(column.name);
    inputs.insert(inputs.end(), {request_.data.weights, by_});
    if (match_column(names.back(), inputs) || (answers_ && answers_->name == names.back())) return;
    position = names.size() - 1;
    labels_guessed_ = true;
  }
  stream_.carry(*position);
  labels_.emplace(names[*position]);
}

std::optional<EvaluationStream::Undecided> EvaluationStream::read() {
  std::optional<Chunk> chunk = stream_.next();
  if (!chunk) return std::nullopt;
  if (std::exchange(labels_guessed_, false)) {
    if (!labels_->is_likely(chunk->carried.back(), stream_, comparison_)) labels_.reset();
    if (labels_) say("The labels are taken from the last column, '{}'", printable(labels_->name));
  }
  EvaluationChunk compared{std::move(chunk->table), std::move(chunk->weights)};
  Answers said;
  if (network_) {
    const Table inputs = split_off(compared.table, rule_columns_);
    network_check_.count(*network_, inputs);
    said = network_->answer(inputs);
  }
  if (answers_) answers_->read(chunk->carried.front(), stream_, comparison_, compared);
  if (labels_) labels_->read(chunk->carried.back(), stream_, comparison_, compared);
  const auto by_cells = std::span(chunk->carried).subspan(answers_ ? 1 : 0);
  if (!by_.empty()) compared.groups = by_values_.empty() ? std::move(by_cells[0]) : spelt_values(by_cells, by_values_);
  return Undecided(std::move(compared), std::move(said));
}

std::vector<EvaluationStream::Undecided> EvaluationStream::name_outputs() {
  constexpr std::size_t most_chunks = 128;
  const Decision& decision = comparison_.decision;
  const std::vector<std::string>& outputs = network_->classes();
  if (outputs.empty() && !is_on_number(decision)) {
    throw InputError(
        "{}: it gives a number, and the rules explain classes; if it does give classes, set network.output",
        request_.network);
  }
  if (!outputs.empty() && is_on_number(decision))
    throw InputError("{}: it gives classes, and the rules explain a number", request_.network);
  if (!decision.likeliest() && !outputs.empty() && !network_->has_scores())
    throw InputError("{}: the decision is on a probability, and it gives only classes", request_.network);
  const bool as_outcomes = decision.bands.empty() && !decision.number;
  if (outputs.empty() || (!as_outcomes && match_class(decision.class_name, outputs))) return {};

  const auto is_class = [&](const std::string& name) { return match_class(name, classes()).has_value(); };
  // Outputs 0, 1 and 2 are not the classes 1, 2 and 3, although two of the names fit.
  const bool positions = request_.network_classes.empty() && outputs.front() == "0";
  std::vector<Undecided> seen;
  const bool named_alike = positions ? std::ranges::all_of(outputs, is_class) : std::ranges::any_of(outputs, is_class);
  if (as_outcomes && named_alike && network_->predicts_classes()) return seen;
  for (std::optional<Undecided> chunk; as_outcomes && seen.size() < most_chunks && (chunk = read());)
    seen.push_back(std::move(*chunk));
  if (!as_outcomes || !positions || !settled_on_labels(*network_, seen, classes())) {
    throw InputError(
        "{}: its classes ({}) are not the rules' ({}). Set network.classes to their names, in the order of its outputs",
        request_.network, printable(abridged(outputs, 8)),
        printable(as_outcomes ? abridged(classes(), 8) : decision.class_name));
  }
  return seen;
}

std::vector<EvaluationChunk> EvaluationStream::next() {
  std::vector<Undecided> waiting;
  if (network_ && !std::exchange(outputs_named_, true)) waiting = name_outputs();
  if (std::optional<Undecided> chunk = read()) waiting.push_back(std::move(*chunk));
  std::vector<EvaluationChunk> chunks;
  for (auto& [chunk, said] : waiting) {
    if (network_) comparison_.decide(said, network_->classes(), chunk);
    chunks.push_back(std::move(chunk));
  }
  return chunks;
}

}  // namespace rulegen
