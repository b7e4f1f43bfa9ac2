#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "feed_check.hpp"
#include "network_input.hpp"
#include "prediction_csv.hpp"
#include "rule_cells.hpp"
#include "rule_input.hpp"
#include "rulegen/apply/apply.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/csv.hpp"

namespace rulegen {
namespace {

/// Writes each chunk with the cells that `score` gives for it. `score` adds the chunk to `check`.
template <class Score>
void write_predictions(const PredictRequest& request, TableStream& stream, const std::vector<std::string>& columns,
                       const FeedCheck& check, std::ostream& out, Score score) {
  PredictionCsv csv(stream, request.ids, columns, out);
  const bool may_refuse = !request.allow_unseen;
  try {
    while (const auto chunk = stream.next()) {
      const PredictionCsv::RowCells cells = score(chunk->table);
      csv.write(*chunk, cells, may_refuse && check.broken());
    }
    if (may_refuse) check.refuse_if_broken(request.data.file);
  } catch (const InputError&) {
    csv.abandon();
    throw;
  }
  csv.flush();
  say_stream_notes(stream);
  if (const std::string unseen = check.summary(); !unseen.empty()) log_line(unseen);
}

void predict_with_rules(const PredictRequest& request, std::ostream& out) {
  const RuleFile file = read_one_rule_base(request.model, request.premises);
  const StoredBase& member = file.members.front();
  std::vector<WantedColumn> wanted = wanted_by(file);
  std::vector<RuleCells> cells;
  for (RuleIndex rule = 0; rule <= member.base.rules.size(); ++rule)
    cells.emplace_back(file, rule, request.explain, wanted);
  std::vector<std::string> columns{"prediction"};
  if (request.explain) columns.insert(columns.end(), {"rule", "because", "precision"});
  if (request.explain && member.figures.empty())
    say("These rules were edited or never measured, so precision is left empty");

  TableStream stream(request.data.file, request.data, wanted, file.layout);
  FeedCheck check(file);
  write_predictions(request, stream, columns, check, out, [&](const Table& table) {
    return [&, deciding = check.decide(member.base, table)](std::size_t row, std::string& line) {
      cells[deciding[row]].append(table, row, line);
    };
  });
}

PredictionCsv::RowCells answer_cells(const Network& network, const Table& table) {
  std::vector<std::string> labels(network.classes().size());
  std::ranges::transform(network.classes(), labels.begin(), csv_cell);
  return [labels = std::move(labels), answers = network.answer(table)](std::size_t row, std::string& line) {
    line += labels[answers.classes[row]];
    std::array<char, 32> cell{','};
    for (const float probability : std::span(answers.probabilities).subspan(row * labels.size(), labels.size())) {
      line.append(cell.begin(), std::to_chars(cell.begin() + 1, cell.end(), probability).ptr);
    }
  };
}

void predict_with_network(const PredictRequest& request, std::ostream& out) {
  if (request.explain || request.premises) {
    throw InputError("{} needs rules; 'rulegen run --network' draws them from a network",
                     request.explain ? "--explain" : "--premises");
  }
  Network network = Network::load(request.model, request.network_output);
  network.name_classes(request.network_classes);
  std::vector<std::string> columns{"prediction"};
  for (const std::string& name : network.classes()) columns.push_back("probability_" + name);

  const DataOptions& data = request.data;
  // Only a stream by order sees all the columns, and so the labels that can show a lone output to be a class's score.
  TableStream stream = !network.predicts_classes() || takes_columns_by_order(network, data)
                           ? stream_by_order(network, data)
                           : TableStream(data.file, data, wanted_by(network), network.layout());
  FeedCheck check;
  write_predictions(request, stream, columns, check, out, [&](const Table& table) {
    check.count(network, table);
    return answer_cells(network, table);
  });
}

}  // namespace

void predict(const PredictRequest& request, std::ostream& out) {
  const bool is_network = lower_case(std::filesystem::path(request.model).extension().string()) == ".onnx";
  (is_network ? predict_with_network : predict_with_rules)(request, out);
}

}  // namespace rulegen
