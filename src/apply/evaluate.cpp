#include <ostream>

#include "evaluation_stream.hpp"
#include "rule_input.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/report/results.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

Score score_of_stream(const RuleBase& base, EvaluationStream& stream, FeedCheck& check) {
  Scorer scorer({&base, 1}, stream.classes(), Detail::confusions);
  const Score& score = scorer.scores().front();
  for (auto chunks = stream.next(); !chunks.empty(); chunks = stream.next()) {
    while (score.classes.size() < stream.classes().size()) scorer.add_class(stream.classes()[score.classes.size()]);
    for (const EvaluationChunk& chunk : chunks) {
      scorer.add(chunk.table, {chunk.answers, chunk.labels});
      check.decide(base, chunk.table);
    }
  }
  return score;
}

/// What became of the cells that are not one of the rules' classes. `share` is the `figure` that the column gives.
void warn_of_cells(const ClassCells& cells, Share share, std::string_view figure, const DataOptions& data,
                   std::vector<std::string>& warnings) {
  cells.check_known(data.file);
  if (cells.missing_rows() > 0) {
    warnings.push_back(fmt::format("Column '{}' is missing in {}, which {} leaves out.", cells.column(),
                                   count_text(cells.missing_rows(), "row"), figure));
  }
  if (cells.unknown_rows() == 0) return;
  const Share strict{share.hits, cells.known_rows() + cells.unknown_rows()};
  warnings.push_back(fmt::format(
      "Column '{}' has classes that the rules never saw: {}. {}", cells.column(), cells.unknown_text(),
      share == strict
          ? fmt::format("Those rows count against {}.", figure)
          : fmt::format("They are left out; counted as wrong, they make {} {}.", figure, percent_text(strict))));
}

}  // namespace

void evaluate(const EvaluateRequest& request, std::ostream& out) {
  const RuleFile file = read_one_rule_base(request.rules, request.premises);
  const RuleBase& base = file.members.front().base;
  EvaluationStream stream(request, file);
  FeedCheck check(file);
  Evaluation evaluation{.base = base,
                        .score = score_of_stream(base, stream, check),
                        .model = stream.answers() ? "model" : "network",
                        .layout = file.layout,
                        .unseen_rows = check.rested_rows()};
  say_stream_notes(stream.table());
  const Score& score = evaluation.score;
  if (score.rows == 0) throw InputError("{}: the table has no rows", request.data.file);
  if (!request.allow_unseen) {
    check.refuse_if_broken(request.data.file);
    stream.network_check().refuse_if_broken(request.data.file);
  }

  if (std::string unseen = check.summary(); !unseen.empty()) evaluation.warnings.push_back(std::move(unseen));
  if (std::string unseen = stream.network_check().summary(); !unseen.empty())
    evaluation.warnings.push_back(std::move(unseen));
  if (stream.answers()) warn_of_cells(*stream.answers(), score.fidelity, "fidelity", request.data, evaluation.warnings);
  if (stream.labels()) {
    warn_of_cells(*stream.labels(), score.accuracy, "accuracy", request.data, evaluation.warnings);
  } else {
    evaluation.warnings.emplace_back("No label column was found, so there is no accuracy; --target names one.");
  }
  out << (request.json ? evaluation_json(evaluation) : evaluation_text(evaluation));
}

}  // namespace rulegen
