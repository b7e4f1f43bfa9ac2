#include <array>
#include <charconv>
#include <filesystem>
#include <iterator>

#include "network_decision.hpp"
#include "network_input.hpp"
#include "prediction_output.hpp"
#include "range_check.hpp"
#include "rule_cells.hpp"
#include "rulegen/apply/apply.hpp"
#include "rulegen/apply/feed_check.hpp"
#include "rulegen/apply/rule_input.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

void log_unless_empty(const std::string& summary) {
  if (!summary.empty()) log_line(summary);
}

/// Writes each chunk with the cells that `score` gives for its table. `score` adds the table to `check`.
template <class Score>
void write_predictions(const PredictRequest& request, TableStream& stream, const std::vector<std::string>& columns,
                       const FeedCheck& check, std::ostream& out, Score score) {
  PredictionOutput output(stream, request, columns, out);
  const bool may_refuse = !request.allow_unseen;
  try {
    while (auto chunk = stream.next()) {
      const std::size_t rows = chunk->table.rows;
      const PredictionOutput::RowCells cells = score(std::move(chunk->table));
      output.write(rows, chunk->carried, cells, may_refuse && check.broken());
    }
    if (may_refuse) check.refuse_if_broken(request.data.file);
  } catch (const InputError&) {
    output.abandon();
    throw;
  }
  output.flush();
  say_stream_notes(stream);
  log_unless_empty(check.summary());
}

void check_options_for_rules(const PredictRequest& request) {
  if (!request.explain && (!request.fixed.empty() || !request.network.empty()))
    throw InputError("{} is for the changes that --explain proposes", request.fixed.empty() ? "--network" : "--fixed");
  if (request.network.empty() && asks_for_decision(request.decision)) {
    throw InputError(
        "rules give the decision that they were made for; for another threshold or other bands, make new ones with "
        "'rulegen run'");
  }
}

void predict_with_rules(const PredictRequest& request, std::ostream& out) {
  check_options_for_rules(request);
  const RuleFile file = read_one_rule_base(request.model, request.premises, request.held);
  const StoredBase& member = file.members.front();
  RuleCells cells(file, request);
  std::vector<WantedColumn> wanted = cells.wanted();
  std::ranges::move(untested_dummies(file), std::back_inserter(wanted));
  TableStream stream = stream_of(request.data, request.held, std::move(wanted), file.layout);
  FeedCheck check(file);
  RangeCheck range(member.model_range);
  write_predictions(request, stream, cells.names(), check, out, [&](Table table) {
    std::vector<RuleIndex> deciding = check.decide(member.base, table);
    table.columns.resize(cells.wanted().size());
    cells.take(std::move(table), std::move(deciding));
    range.count(cells.numbers());
    return [&](std::size_t row, OutputLine& line) { cells.write(row, line); };
  });
  log_unless_empty(range.summary());
  log_unless_empty(cells.model_summary());
}

/// The rules of the run whose network this is, if it still lies in that run's folder.
std::optional<RuleFile> rules_beside(const std::filesystem::path& network) {
  const std::filesystem::path rules = network.parent_path() / "rules.json";
  if (network.filename() != "network.onnx" || !std::filesystem::is_regular_file(rules)) return std::nullopt;
  try {
    return read_rule_file(rules);
  } catch (const InputError& error) {
    say("The decision of the rules beside the network is not applied, since they cannot be read: {}", error.what());
    return std::nullopt;
  }
}

void write_probabilities(std::span<const float> probabilities, OutputLine& line) {
  std::array<char, 32> text{};
  for (const float probability : probabilities)
    line.spelt().append(text.begin(), std::to_chars(text.begin(), text.end(), probability).ptr);
}

void predict_with_network(const PredictRequest& request, std::ostream& out) {
  for (const auto& [option, given] : {std::pair{"--explain", request.explain},
                                      {"--premises", request.premises.has_value()},
                                      {"--fixed", !request.fixed.empty()},
                                      {"--network", !request.network.empty()}}) {
    if (given) throw InputError("{} needs rules; 'rulegen run --network' draws them from a network", option);
  }
  Network network = Network::load(request.model, request.network_output, request.network_pick);
  network.name_classes(request.network_classes);
  const std::optional<RuleFile> rules = rules_beside(request.model);
  NetworkDecision decision(network, request, rules ? &*rules : nullptr);
  const std::size_t classes = network.classes().size();
  std::vector<std::string> columns{"prediction"};
  for (const std::string& name : network.classes()) columns.push_back("probability_" + name);

  const DataOptions& data = request.data;
  // Only a stream by order sees all the columns, and so the labels that can show a lone output to be a class's score.
  TableStream stream = (classes > 0 && !network.predicts_classes()) || takes_columns_by_order(network, data)
                           ? stream_by_order(network, data)
                           : TableStream(data.file, data, wanted_by(network), network.layout());
  FeedCheck check;
  write_predictions(request, stream, columns, check, out, [&](const Table& table) {
    check.count(network, table);
    Answers answers = network.answer(table);
    Outcomes outcomes = decision.decide(answers);
    return [&, outcomes = std::move(outcomes), answers = std::move(answers)](std::size_t row, OutputLine& line) {
      decision.write(outcomes, row, line);
      write_probabilities(std::span(answers.probabilities).subspan(row * classes, classes), line);
    };
  });
}

}  // namespace

void predict(const PredictRequest& request, std::ostream& out) {
  const bool is_network = lower_case(std::filesystem::path(request.model).extension().string()) == ".onnx";
  (is_network ? predict_with_network : predict_with_rules)(request, out);
}

}  // namespace rulegen
