#include "reason_words.hpp"

#include <algorithm>

#include "rulegen/core/display.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"

namespace rulegen {
namespace {

/// Beside a premise on a score. A predicted number gets all its causes.
constexpr std::size_t most_named_causes = 3;
constexpr std::size_t most_worded_premises = 1 << 16;

/// Without the last digits, which are only the rounding of sums and products.
std::string points_text(double points) { return fmt::format("{:.10g}", points); }

}  // namespace

ReasonWords::ReasonWords(const RuleFile& file, const std::vector<WantedColumn>& columns, bool json)
    : base_(file.members.front().base), layout_(file.layout), columns_(columns), json_(json) {
  const auto name_of = [&](const std::string& name) { return json ? spelt_text(name, true) : printable(name); };
  for (const WantedColumn& column : columns) {
    names_.push_back(name_of(column.name));
    is_date_.push_back(std::ranges::count(layout_.dates, column.name) > 0 ? 1 : 0);
  }
  for (const Scorecard& score : base_.scores) {
    ScoreValues& own = scores_.emplace_back(ScoreValues{name_of(score.name), ScoreCauses(score)});
    for (const ScoreCauses::Cause& cause : own.causes.causes()) own.labels.push_back(label_of(cause, score));
  }
}

/// "home = rent", "debt above 10", "income of 8700 rather than 36000 if home = rent"
ReasonWords::Label ReasonWords::label_of(const ScoreCauses::Cause& cause, const Scorecard& score) const {
  std::vector<std::string> phrases;
  for (const Phrase& phrase : phrases_of({cause.premises}, layout_)) phrases.push_back(phrase_text(phrase));
  if (cause.column.empty()) return {joined(phrases, " and ")};
  const std::string condition = phrases.empty() ? "" : " if " + joined(phrases, " and ");
  const std::size_t column = column_position(cause.column);
  const ScoreTerm& term = score.terms[cause.terms.front()];
  if (cause.terms.size() == 1 && cause.points == 0 && term.shape != ScoreTerm::Shape::value) {
    const char* side = term.shape == ScoreTerm::Shape::above ? " above " : " below ";
    return {printable(cause.column) + side + cell_text(column, term.knot) + condition};
  }
  return {printable(cause.column) + " of ", column, " rather than " + cell_text(column, cause.typical) + condition};
}

std::string ReasonWords::cell_text(std::size_t column, double number) const {
  return is_date_[column] != 0 ? date_text(number) : number_text(number);
}

std::size_t ReasonWords::column_position(const std::string& name) const {
  return std::ranges::find(columns_, name, &WantedColumn::name) - columns_.begin();
}

std::size_t ReasonWords::score_position(const std::string& name) const {
  return &base_.score(name) - base_.scores.data();
}

ReasonWords::Words ReasonWords::words_of(const Reason& reason) const {
  Words words;
  if (json_) {
    std::vector<std::string> premises;
    for (const Premise& premise : reason) premises.push_back(premise_json(premise, layout_));
    words.json = '[' + joined(premises) + ']';
  }
  for (Phrase& phrase : phrases_of({reason}, layout_, base_.scores)) {
    const bool on_score = phrase.column.empty();
    if (json_ && !on_score) continue;
    const std::size_t position = on_score ? score_position(phrase.subject) : column_position(phrase.column);
    const bool is_below = std::ranges::any_of(reason, [&](const Premise& premise) {
      const auto* test = premise.as<ScoreTest>();
      return test != nullptr && test->score == phrase.subject && test->below;
    });
    auto side = is_below ? ScoreCauses::Side::low : ScoreCauses::Side::high;
    // The two bounds of a score are neighbours.
    if (on_score && !words.parts.empty() && words.parts.back().names_terms && words.parts.back().position == position) {
      words.parts.back().names_terms = false;
      side = ScoreCauses::Side::either;
    }
    std::string text = (words.parts.empty() ? "" : " and ") + phrase_text(phrase) + " [";
    words.parts.push_back({std::move(phrase), std::move(text), position, on_score, side});
  }
  return words;
}

void ReasonWords::take(const Table& table, const Explanations& explanations) {
  table_ = &table;
  explanations_ = &explanations;
  for (ScoreValues& score : scores_) score.causes.take(base_, table);

  if (known_premises_ > most_worded_premises) {
    known_.clear();
    known_premises_ = 0;
  }
  std::vector<std::pair<const Reason*, Words*>> fresh;
  words_.clear();
  for (const auto& reason : explanations.because) {
    const auto [entry, is_new] = known_.try_emplace(reason);
    words_.push_back(&entry->second);
    if (!is_new) continue;
    fresh.emplace_back(reason.get(), &entry->second);
    known_premises_ += reason->size() + 1;
  }
  parallel_for(fresh.size(), [&](std::size_t i) { *fresh[i].second = words_of(*fresh[i].first); });
}

void ReasonWords::append_value(const Part& part, std::size_t row, std::string& out) const {
  const Phrase& phrase = part.phrase;
  const Column& cells = table_->columns[part.position];
  const bool asks_truth = phrase.form == Phrase::Form::yes || phrase.form == Phrase::Form::no;
  if (cells.missing(row)) {
    out += "missing";
  } else if (phrase.group != nullptr) {
    const auto is_set = [&](const std::string& dummy) {
      return truth_of(table_->columns[column_position(dummy)], row) == true;
    };
    const std::vector<std::string>& dummies = phrase.group->columns;
    const std::size_t level = std::ranges::find_if(dummies, is_set) - dummies.begin();
    // Or else the level that has no dummy, or whose dummy this table lacks.
    out += level < dummies.size() ? printable(phrase.group->values[level]) : "other";
  } else if (const auto truth = asks_truth ? truth_of(cells, row) : std::nullopt) {
    out += *truth ? "yes" : "no";
  } else if (cells.numeric()) {
    out += cell_text(part.position, cells.numbers[row]);
  } else {
    out += printable(cells.categories[cells.codes[row]]);
  }
}

void ReasonWords::append_label(const Label& label, std::size_t row, std::string& out) const {
  out += label.start;
  if (label.column) out.append(cell_text(*label.column, table_->columns[*label.column].numbers[row])).append(label.end);
}

void ReasonWords::append_causes(const ScoreValues& score, const std::vector<std::size_t>& causes, std::size_t row,
                                std::string& out) const {
  for (const std::size_t cause : causes) {
    const double effect = score.causes.effect(cause, row);
    const double points = effect != 0 ? effect : score.causes.causes()[cause].points;
    out.append(cause == causes.front() ? ": " : ", ").append(effect != 0 ? "" : "without the ");
    out.append(points > 0 ? "+" : "").append(points_text(points)).append(" for ");
    append_label(score.labels[cause], row, out);
  }
}

void ReasonWords::write_reason(std::size_t row, const Conclusion& conclusion, OutputLine& line) const {
  if (json_) {
    line.spelt() += words_[row]->json;
    return;
  }
  thread_local std::string text;
  text.clear();
  for (const Part& part : words_[row]->parts) {
    text += part.text;
    if (part.phrase.column.empty()) {
      const ScoreValues& own = scores_[part.position];
      const double score = own.causes.score(row);
      // A score a hair below its threshold must not read as the threshold.
      const std::string shown = points_text(score);
      text += shown == part.phrase.values.front() ? number_text(score) : shown;
      if (part.names_terms) append_causes(own, own.causes.leading(row, part.side, most_named_causes), row, text);
    } else {
      append_value(part, row, text);
    }
    text += ']';
  }
  if (const auto* of = conclusion.as<Conclusion::OfScore>()) {
    const ScoreValues& own = scores_[score_position(of->score)];
    text.append(text.empty() ? "" : ", so ").append(own.name).append(" [from ");
    text += points_text(own.causes.baseline());
    append_causes(own, own.causes.ranked(row, ScoreCauses::Side::either), row, text);
    text += ']';
  }
  line.text(text);
}

void ReasonWords::write_scores(std::size_t row, const Conclusion& conclusion, OutputLine& line) const {
  std::vector<std::pair<std::size_t, ScoreCauses::Side>> scores;
  for (const Part& part : words_[row]->parts) {
    if (part.names_terms) scores.emplace_back(part.position, part.side);
  }
  if (const auto* of = conclusion.as<Conclusion::OfScore>()) {
    const std::size_t concluded = score_position(of->score);
    if (std::ranges::none_of(scores, [&](const auto& named) { return named.first == concluded; }))
      scores.emplace_back(concluded, ScoreCauses::Side::either);
  }

  std::string& out = line.spelt() += '{';
  std::string label;
  for (const auto& [score, side] : scores) {
    const ScoreValues& own = scores_[score];
    out.append(score == scores.front().first ? "" : ", ").append(own.name).append(R"(: {"value": )");
    append_number(out, own.causes.score(row), true);
    append_number(out += R"(, "baseline": )", own.causes.baseline(), true);
    out += R"(, "terms": [)";
    for (const std::size_t cause : own.causes.ranked(row, side)) {
      label.clear();
      append_label(own.labels[cause], row, label);
      out.append(out.back() == '[' ? "" : ", ").append(R"({"term": )").append(spelt_text(label, true));
      append_number(out += R"(, "points": )", own.causes.effect(cause, row), true);
      out += '}';
    }
    out += "]}";
  }
  out += '}';
}

void ReasonWords::write_change(std::size_t row, OutputLine& line) const {
  const std::span<const NewCell> cells = explanations_->to_change(row);
  if (cells.empty()) return line.nothing();
  thread_local std::string text;
  text.clear();
  for (const NewCell& cell : cells) {
    if (!text.empty()) text += json_ ? ", " : " and ";
    if (json_) {
      text.append(names_[cell.column]).append(": ");
    }
    const auto as_text = [&](std::string_view value) {
      text += json_ ? spelt_text(value, true)
                    : phrase_text({Phrase::Form::among, columns_[cell.column].name, {std::string(value)}});
    };
    const auto as_number = [&](double number) {
      if (is_date_[cell.column] != 0) return as_text(date_text(number));
      if (!json_) text.append(names_[cell.column]).append(" = ");
      append_number(text, number, json_);
    };
    const auto as_missing = [&](NewCell::Missing) { text += json_ ? "null" : names_[cell.column] + " is missing"; };
    std::visit(Overloaded{as_missing, as_number, as_text}, cell.value);
  }
  if (!json_) return line.text(text);
  line.spelt().append("{").append(text).append("}");
}

}  // namespace rulegen
