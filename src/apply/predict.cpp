#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "network_input.hpp"
#include "prediction_csv.hpp"
#include "rule_input.hpp"
#include "rulegen/apply/apply.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/csv.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

/// The cells of the rows that one rule decides, with all that those rows share worked out once.
class RuleCells {
 public:
  RuleCells(const StoredBase& member, RuleIndex rule, const std::vector<WantedColumn>& columns, bool explain)
      : before_(csv_cell(class_of(member.base, rule))) {
    if (!explain) return;
    const bool is_default = rule == member.base.rules.size();
    before_ += is_default ? ",else,no rule holds" : fmt::format(",{},", rule + 1);
    const auto precision = member.figures.empty() ? std::nullopt : member.figures[rule].precision;
    after_ = ',' + (precision ? number_text(*precision) : "");
    if (is_default) return;
    for (const Premise& premise : member.base.rules[rule].premises) {
      const auto column = std::ranges::find(columns, premise.column, &WantedColumn::name) - columns.begin();
      reasons_.emplace_back((reasons_.empty() ? "" : " and ") + premise_text(premise) + " [", column);
    }
  }

  void append(const Table& table, std::size_t row, std::string& line) const {
    line += before_;
    if (!reasons_.empty()) line += csv_cell(because(table, row));
    if (!after_.empty()) line += after_;
  }

 private:
  std::string because(const Table& table, std::size_t row) const {
    std::string text;
    for (const auto& [premise, position] : reasons_) {
      const Column& column = table.columns[position];
      text.append(premise).append(column.missing(row) ? "missing" : printable(column.text(row))).push_back(']');
    }
    return text;
  }

  std::string before_;
  std::vector<std::pair<std::string, std::size_t>> reasons_;  ///< Each premise in words, and its column.
  std::string after_;
};

void predict_with_rules(const PredictRequest& request, std::ostream& out) {
  const RuleFile file = read_one_rule_base(request.model, request.premises);
  const StoredBase& member = file.members.front();
  const std::vector<WantedColumn> wanted = wanted_by(file);
  std::vector<RuleCells> cells;
  for (RuleIndex rule = 0; rule <= member.base.rules.size(); ++rule)
    cells.emplace_back(member, rule, wanted, request.explain);
  std::vector<std::string> columns{"prediction"};
  if (request.explain) columns.insert(columns.end(), {"rule", "because", "precision"});
  if (request.explain && member.figures.empty())
    say("These rules were edited or never measured, so precision is left empty");

  TableStream stream(request.data.file, request.data, wanted, file.layout);
  PredictionCsv csv(stream, request.ids, columns, out);
  while (const auto chunk = stream.next()) {
    const std::vector<RuleIndex> deciding = deciding_rules(member.base, chunk->table);
    csv.write(*chunk,
              [&](std::size_t row, std::string& line) { cells[deciding[row]].append(chunk->table, row, line); });
  }
  csv.finish();
  say_stream_notes(stream);
}

void write_answers(const Network& network, const Chunk& chunk, PredictionCsv& csv) {
  std::vector<std::string> labels(network.classes().size());
  std::ranges::transform(network.classes(), labels.begin(), csv_cell);
  const Answers answers = network.answer(chunk.table);
  csv.write(chunk, [&](std::size_t row, std::string& line) {
    line += labels[answers.classes[row]];
    std::array<char, 32> cell{','};
    for (const float probability : std::span(answers.probabilities).subspan(row * labels.size(), labels.size())) {
      line.append(cell.begin(), std::to_chars(cell.begin() + 1, cell.end(), probability).ptr);
    }
  });
}

void predict_with_network(const PredictRequest& request, std::ostream& out) {
  if (request.explain || request.premises) {
    throw InputError("{} needs rules; 'rulegen run --network' draws them from a network",
                     request.explain ? "--explain" : "--premises");
  }
  Network network = Network::load(request.model);
  network.name_classes(request.network_classes);
  std::vector<std::string> columns{"prediction"};
  for (const std::string& name : network.classes()) columns.push_back("probability_" + name);

  const DataOptions& data = request.data;
  TableStream stream = takes_columns_by_order(network, data)
                           ? stream_by_order(network, data)
                           : TableStream(data.file, data, wanted_by(network), network.layout());
  PredictionCsv csv(stream, request.ids, columns, out);
  while (const auto chunk = stream.next()) write_answers(network, *chunk, csv);
  csv.finish();
  say_stream_notes(stream);
}

}  // namespace

void predict(const PredictRequest& request, std::ostream& out) {
  const bool is_network = lower_case(std::filesystem::path(request.model).extension().string()) == ".onnx";
  (is_network ? predict_with_network : predict_with_rules)(request, out);
}

}  // namespace rulegen
