#include "compared_columns.hpp"

#include <algorithm>
#include <set>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/data/reading/numbers.hpp"
#include "rulegen/model/column_model.hpp"
#include "rules_decision.hpp"

namespace rulegen {
namespace {

template <class Cell>
std::vector<Cell> cells_at(const std::vector<Cell>& all, std::span<const RowIndex> rows) {
  std::vector<Cell> chosen(all.empty() ? 0 : rows.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = all[rows[i]];
  return chosen;
}

/// The different cells that are not missing: how many are among `classes`, and how many are not.
std::pair<std::size_t, std::size_t> count_spellings(std::span<const std::string> cells, const TableStream& stream,
                                                    std::span<const std::string> classes) {
  std::size_t known = 0, others = 0;
  for (const std::string_view cell : std::set<std::string_view>(cells.begin(), cells.end())) {
    if (match_class(cell, classes)) {
      ++known;
    } else if (!stream.spells_missing(cell)) {
      ++others;
    }
  }
  return {known, others};
}

/// Whether the scores fall as the rules' own verdict on the class rises.
bool scores_run_against_rules(std::span<const double> scores, const Comparison& by, const std::string& name,
                              const Table& rows) {
  const RuleBase& base = by.rules.members.front().base;
  std::vector<double> verdicts = base.gives_numbers() ? predict_numbers(base, rows) : std::vector<double>();
  if (!base.gives_numbers()) {
    for (const ClassId id : classify(base, rows, by.classes))
      verdicts.push_back(id < 0 ? NAN : by.decision.bands.empty() ? static_cast<double>(by.classes[id] == name) : id);
  }
  double count = 0, score_sum = 0, verdict_sum = 0, product_sum = 0;
  for (std::size_t row = 0; row < scores.size(); ++row) {
    if (std::isnan(scores[row] + verdicts[row])) continue;
    count += 1, score_sum += scores[row], verdict_sum += verdicts[row], product_sum += scores[row] * verdicts[row];
  }
  return count * product_sum < score_sum * verdict_sum * (1 - 1e-9);
}

/// For each of the rules' classes, the label that it is right for; then the label of interest, if that is another.
std::vector<std::string> known_labels(const Comparison& by) {
  std::vector<std::string> labels = by.classes;
  for (const auto& [label, outcome] : by.decision.outcome_of_label) {
    if (const auto position = match_class(outcome, by.classes)) labels[*position] = label;
  }
  if (!by.class_of_interest.empty() && !match_class(by.class_of_interest, by.classes))
    class_position(by.class_of_interest, labels);
  return labels;
}

}  // namespace

Reference EvaluationChunk::reference(Extent usual) const {
  return {answers, labels, weights, answer_numbers, label_numbers, of_interest, probabilities, usual};
}

EvaluationChunk EvaluationChunk::select(std::span<const RowIndex> rows) const {
  return {table.select(rows),           cells_at(weights, rows),     cells_at(answers, rows),
          cells_at(labels, rows),       cells_at(of_interest, rows), cells_at(answer_numbers, rows),
          cells_at(label_numbers, rows)};
}

void Comparison::decide(const Answers& said, std::span<const std::string> model_classes, EvaluationChunk& chunk) {
  Outcomes outcomes =
      decision.likeliest() && !model_classes.empty() ? Outcomes{said.classes} : decision.decide(said, model_classes);
  std::vector<ClassId> positions;
  for (const std::string& name : decision.outcomes(model_classes)) positions.push_back(class_position(name, classes));
  for (ClassId& outcome : outcomes.classes) outcome = positions[outcome];
  chunk.answers = std::move(outcomes.classes);
  chunk.answer_numbers = std::move(outcomes.numbers);
  if (!said.probabilities.empty() && match_class(class_of_interest, model_classes))
    chunk.probabilities = Decision{class_of_interest}.values(said, model_classes);
}

void Comparison::decide_cells(const std::vector<double>& cells, std::span<const std::string> model_classes,
                              ClassId scored, EvaluationChunk& chunk) {
  std::vector<double> filled = cells;
  std::ranges::replace_if(
      filled, [](double cell) { return std::isnan(cell); }, 0);
  decide(model_classes.empty() ? Answers{.numbers = filled} : answers_of_scores(filled, scored), model_classes, chunk);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (!std::isnan(cells[row])) continue;
    if (!chunk.answers.empty()) chunk.answers[row] = -1;
    if (!chunk.answer_numbers.empty()) chunk.answer_numbers[row] = NAN;
    if (!chunk.probabilities.empty()) chunk.probabilities[row] = NAN;
  }
}

NumberCells::NumberCells(std::string column, const Layout& spellings)
    : column_(std::move(column)), decimal_(spellings.decimal == "," ? ',' : '.') {
  std::vector<std::string> missing = spellings.missing;
  if (const auto own = spellings.missing_in.find(column_); own != spellings.missing_in.end())
    missing.insert(missing.end(), own->second.begin(), own->second.end());
  for (const std::string& cell : missing) {
    if (const auto code = number(cell)) missing_codes_.push_back(*code);
  }
}

std::optional<double> NumberCells::number(const std::string& cell) const {
  if (double value = 0; reading::read_plain_number(cell, decimal_, value)) return value;
  const reading::Readings read = reading::read_in_any_style(cell);
  if (read.with_point && read.with_comma) return decimal_ == ',' ? read.with_comma : read.with_point;
  return read.with_point ? read.with_point : read.with_comma;
}

bool NumberCells::fits(std::span<const std::string> cells, const TableStream& stream) const {
  return std::ranges::all_of(cells,
                             [&](const std::string& cell) { return number(cell) || stream.spells_missing(cell); });
}

std::vector<double> NumberCells::read(std::span<const std::string> cells, const TableStream& stream,
                                      const std::string& source) {
  std::vector<double> values;
  values.reserve(cells.size());
  for (const std::string& cell : cells) {
    ++rows_;
    std::optional<double> value = number(cell);
    if (value ? std::ranges::count(missing_codes_, *value) > 0 : stream.spells_missing(cell)) value = NAN;
    if (!value) {
      throw InputError("{}: row {}, column '{}': '{}' is not a number", source, count_text(rows_), printable(column_),
                       printable(cell));
    }
    missing_rows_ += std::isnan(*value) ? 1 : 0;
    values.push_back(*value);
  }
  return values;
}

std::uint64_t ComparedColumn::missing_rows() const {
  if (numbers) return numbers->missing_rows();
  return classes ? classes->missing_rows() : 0;
}

void AnswerColumn::settle(std::span<const std::string> cells, const TableStream& stream, const Comparison& by,
                          const Table& rows) {
  const Decision& decision = by.decision;
  NumberCells reader(name, by.spellings);
  const bool numeric = count_spellings(cells, stream, by.classes).second > 0 && reader.fits(cells, stream);
  const std::vector<double> scores =
      numeric ? NumberCells(reader).read(cells, stream, rows.source) : decltype(scores)();
  const auto is_fraction = [](double score) { return score > 0 && score < 1; };
  const bool of_two = by.classes.size() == 2 && std::ranges::any_of(scores, is_fraction);
  if (!decision.number && (!numeric || (decision.likeliest() && !of_two))) {
    classes.emplace(name, by.classes, ClassCells::Unknown::added);
    return;
  }
  numbers = reader;
  if (is_on_number(decision)) return;
  if (decision.bands.empty() && !decision.number && by.classes.size() != 2) {
    throw InputError("{}: column '{}' holds one score, which cannot tell the rules' {} apart", rows.source,
                     printable(name), count_text(by.classes.size(), "class"));
  }
  const std::string own = by.class_of_interest.empty() ? by.classes.back() : by.class_of_interest;
  const bool two_outcomes = decision.bands.empty() && !decision.number;
  scored_classes_ = {two_outcomes ? by.classes[match_class(own, by.classes) == 0 ? 1 : 0] : "not " + own, own};
  // The rule file does not say of which class the scores were, but the rules themselves do.
  scored_ = scores_run_against_rules(scores, by, own, rows) ? 0 : 1;
  say("Column '{}' is taken as the probability of '{}'", printable(name), printable(scored_classes_[scored_]));
}

void AnswerColumn::read(std::span<const std::string> cells, const TableStream& stream, Comparison& by,
                        EvaluationChunk& chunk) {
  if (!classes && !numbers) settle(cells, stream, by, chunk.table);
  if (classes) chunk.answers = classes->read(cells, stream, by.classes);
  if (!numbers) return;
  const std::vector<double> scores = numbers->read(cells, stream, chunk.table.source);
  const auto stray = std::ranges::find_if(scores, [](double score) { return score < 0 || score > 1; });
  if (!scored_classes_.empty() && stray != scores.end()) {
    throw InputError("{}: column '{}' has {}, and the rules' decision is on a probability, from 0 to 1",
                     chunk.table.source, printable(name), printable(cells[stray - scores.begin()]));
  }
  by.decide_cells(scores, scored_classes_, scored_, chunk);
}

bool LabelColumn::is_likely(std::span<const std::string> cells, const TableStream& stream, const Comparison& by) const {
  if (by.decision.number && is_on_number(by.decision)) return NumberCells(name, by.spellings).fits(cells, stream);
  return count_spellings(cells, stream, known_labels(by)).first > 0;
}

void LabelColumn::settle(std::span<const std::string> cells, const TableStream& stream, const Comparison& by) {
  const Decision& decision = by.decision;
  const Layout& layout = by.rules.layout;
  const NumberCells reader(name, by.spellings);
  const bool were_amounts = std::ranges::count(layout.numeric, layout.target) > 0;
  if (is_on_number(decision) && (were_amounts || (decision.number && reader.fits(cells, stream)))) {
    numbers = reader;
    return;
  }
  std::vector<std::string> known = known_labels(by);
  of_interest_ = match_class(by.class_of_interest, by.classes);
  if (!of_interest_ && !by.class_of_interest.empty()) of_interest_ = match_class(by.class_of_interest, known);
  holds_outcomes = !decision.number && (decision.bands.empty() || !decision.outcome_of_label.empty() ||
                                        count_spellings(cells, stream, by.classes).first > 0);
  if (holds_outcomes) known.resize(by.classes.size());
  own_classes_ = known;
  // Without the training classes, a label that no rule gives is most likely one of them, which the rules get wrong.
  const bool left_out = holds_outcomes && !layout.classes.empty();
  classes.emplace(name, std::move(known), left_out ? ClassCells::Unknown::left_out : ClassCells::Unknown::added);
}

void LabelColumn::read(std::span<const std::string> cells, const TableStream& stream, Comparison& by,
                       EvaluationChunk& chunk) {
  if (!classes && !numbers) settle(cells, stream, by);
  if (numbers) {
    EvaluationChunk decided;
    by.decide_cells(numbers->read(cells, stream, chunk.table.source), {}, 0, decided);
    chunk.label_numbers = std::move(decided.answer_numbers);
    chunk.labels = std::move(decided.answers);
  }
  if (!classes) return;
  std::vector<ClassId> labels = classes->read(cells, stream, holds_outcomes ? by.classes : own_classes_);
  for (std::size_t row = 0; of_interest_ && row < labels.size(); ++row)
    chunk.of_interest.push_back(labels[row] < 0 ? -1 : static_cast<ClassId>(labels[row] == *of_interest_));
  if (holds_outcomes) chunk.labels = std::move(labels);
}

}  // namespace rulegen
