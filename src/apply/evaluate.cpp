#include <ostream>

#include "evaluation_stream.hpp"
#include "group_scores.hpp"
#include "rulegen/apply/rule_input.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/report/results.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// What the rule file remembers of training.
Evaluation opening_evaluation(const RuleFile& file, const EvaluationStream& stream) {
  const StoredBase& stored = file.members.front();
  Evaluation evaluation{.base = stored.base,
                        .model = stream.answers() ? "model" : "network",
                        .layout = file.layout,
                        .decision = stream.comparison().decision,
                        .class_of_interest = stream.comparison().class_of_interest,
                        .seen = file.seen,
                        .by = stream.by()};
  if (stored.model_range) evaluation.usual = {stored.model_range->first, stored.model_range->second};
  for (const RuleFigures& rule : stored.figures) {
    evaluation.training_rows.push_back(rule.rows);
    evaluation.training_total += rule.rows;
  }
  if (stored.base.standalone()) evaluation.training_total = stored.rows.value_or(0);
  return evaluation;
}

void score_stream(Evaluation& evaluation, EvaluationStream& stream, FeedCheck& check) {
  const RuleBase& base = evaluation.base;
  Scorer scorer({&base, 1}, stream.classes(), Detail::confusions);
  GroupScores groups(base, stream.by(), stream.comparison().spellings);
  for (auto chunks = stream.next(); !chunks.empty(); chunks = stream.next()) {
    add_late_classes(scorer, stream.classes());
    for (const EvaluationChunk& chunk : chunks) {
      scorer.add(chunk.table, chunk.reference(evaluation.usual));
      check.decide(base, chunk.table);
      if (!chunk.groups.empty()) groups.add(chunk, stream.table(), stream.classes());
    }
  }
  evaluation.score = scorer.scores().front();
  evaluation.groups = groups.scores(stream.classes());
  evaluation.unseen_rows = check.rested_rows();
}

void warn_of_missing(const ComparedColumn& column, std::string_view figure, std::vector<std::string>& warnings) {
  if (column.missing_rows() == 0) return;
  warnings.push_back(fmt::format("Column '{}' is missing in {}, which {} leaves out.", column.name,
                                 count_text(column.missing_rows(), "row"), figure));
}

/// What became of the cells that are not one of the rules' classes. `share` is the `figure` that the column gives.
void warn_of_unknown(const ClassCells& cells, const Share& share, std::string_view figure,
                     std::vector<std::string>& warnings) {
  if (cells.unknown_rows() == 0) return;
  std::string fate = fmt::format("Those rows count against {}.", figure);
  if (cells.leaves_out_unknown()) {
    const bool plain_count = !share.weights && share.rows == cells.known_rows();
    fate = plain_count ? fmt::format("They are left out; counted as wrong, they make {} {}.", figure,
                                     percent_text(Share{share.hits, share.rows + cells.unknown_rows()}))
                       : "They are left out.";
  }
  warnings.push_back(fmt::format("Column '{}' has classes that the rules never saw: {}. {}", cells.column(),
                                 cells.unknown_text(), fate));
}

void warn_of_cells(const ComparedColumn& column, const Share& share, std::string_view figure, const DataOptions& data,
                   std::vector<std::string>& warnings) {
  warn_of_missing(column, figure, warnings);
  if (!column.classes || !column.holds_outcomes) return;
  column.classes->check_known(data.file);
  warn_of_unknown(*column.classes, share, figure, warnings);
}

}  // namespace

void evaluate(const EvaluateRequest& request, std::ostream& out) {
  const RuleFile file = read_one_rule_base(request.rules, request.premises, request.held);
  EvaluationStream stream(request, file);
  FeedCheck check(file);
  Evaluation evaluation = opening_evaluation(file, stream);
  score_stream(evaluation, stream, check);
  say_stream_notes(stream.table());
  const Score& score = evaluation.score;
  if (score.rows == 0) {
    throw InputError("{}: the table has no rows{}", request.data.file,
                     request.data.weights.empty() && file.layout.weights.empty() ? "" : " with a weight above 0");
  }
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
