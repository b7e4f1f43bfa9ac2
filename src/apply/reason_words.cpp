#include "reason_words.hpp"

#include <algorithm>
#include <cmath>

#include "rulegen/core/display.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"

namespace rulegen {
namespace {

/// Beside a premise on a score. A predicted number gets all its terms.
constexpr std::size_t most_named_terms = 3;
constexpr std::size_t most_worded_premises = 1 << 16;

/// "home = rent", "debt above 10", "income if home = rent"
std::string term_label(const ScoreTerm& term, const Layout& layout) {
  std::vector<std::string> conditions;
  for (const Phrase& phrase : phrases_of({term.premises}, layout)) conditions.push_back(phrase_text(phrase));
  if (term.shape == ScoreTerm::Shape::points) return conditions.empty() ? "every row" : joined(conditions, " and ");
  std::string label = printable(term.column);
  if (term.shape != ScoreTerm::Shape::value) {
    label += term.shape == ScoreTerm::Shape::above ? " above " : " below ";
    label += std::ranges::count(layout.dates, term.column) > 0 ? date_text(term.knot) : number_text(term.knot);
  }
  return conditions.empty() ? label : label + " if " + joined(conditions, " and ");
}

/// The terms that give a row any points, with those that give or take the most first.
std::vector<std::size_t> heaviest_terms(const std::vector<std::vector<double>>& values, std::size_t row) {
  std::vector<std::size_t> terms;
  terms.reserve(values.size());
  for (std::size_t term = 0; term + 1 < values.size(); ++term) {
    if (std::abs(values[term][row]) > 0) terms.push_back(term);
  }
  std::ranges::sort(terms, {}, [&](std::size_t term) { return std::pair(-std::abs(values[term][row]), term); });
  return terms;
}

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
    std::vector<std::string>& labels = scores_.emplace_back(ScoreValues{name_of(score.name)}).labels;
    for (const ScoreTerm& term : score.terms)
      labels.push_back(json ? spelt_text(term_label(term, layout_), true) : term_label(term, layout_));
  }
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
    // The two bounds of a score are neighbours.
    if (on_score && !words.parts.empty() && words.parts.back().position == position)
      words.parts.back().names_terms = false;
    std::string text = (words.parts.empty() ? "" : " and ") + phrase_text(phrase) + " [";
    words.parts.push_back({std::move(phrase), std::move(text), position, on_score});
  }
  return words;
}

void ReasonWords::take(const Table& table, const Explanations& explanations) {
  table_ = &table;
  explanations_ = &explanations;
  for (std::size_t score = 0; score < scores_.size(); ++score)
    scores_[score].values = term_values(base_, base_.scores[score].name, table);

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
    out += is_date_[part.position] != 0 ? date_text(cells.numbers[row]) : number_text(cells.numbers[row]);
  } else {
    out += printable(cells.categories[cells.codes[row]]);
  }
}

void ReasonWords::append_terms(std::size_t score, std::size_t row, std::size_t most, std::string& out) const {
  const ScoreValues& own = scores_[score];
  const std::vector<std::size_t> terms = heaviest_terms(own.values, row);
  for (std::size_t i = 0; i < std::min(most, terms.size()); ++i) {
    const double points = own.values[terms[i]][row];
    out.append(i == 0 ? ": " : ", ").append(points > 0 ? "+" : "").append(points_text(points));
    out.append(" for ").append(own.labels[terms[i]]);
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
      const double score = scores_[part.position].values.back()[row];
      // A score a hair below its threshold must not read as the threshold.
      const std::string shown = points_text(score);
      text += shown == part.phrase.values.front() ? number_text(score) : shown;
      if (part.names_terms) append_terms(part.position, row, most_named_terms, text);
    } else {
      append_value(part, row, text);
    }
    text += ']';
  }
  if (const auto* of = conclusion.as<Conclusion::OfScore>()) {
    const std::size_t score = score_position(of->score);
    text.append(text.empty() ? "" : ", so ").append(scores_[score].name).append(" [from ");
    text += points_text(base_.scores[score].constant);
    append_terms(score, row, scores_[score].labels.size(), text);
    text += ']';
  }
  line.text(text);
}

void ReasonWords::write_scores(std::size_t row, const Conclusion& conclusion, OutputLine& line) const {
  std::vector<std::size_t> scores;
  for (const Part& part : words_[row]->parts) {
    if (part.names_terms) scores.push_back(part.position);
  }
  const auto* of = conclusion.as<Conclusion::OfScore>();
  if (of != nullptr && std::ranges::count(scores, score_position(of->score)) == 0)
    scores.push_back(score_position(of->score));

  std::string& out = line.spelt() += '{';
  for (const std::size_t score : scores) {
    const ScoreValues& own = scores_[score];
    out.append(score == scores.front() ? "" : ", ").append(own.name).append(R"(: {"value": )");
    append_number(out, own.values.back()[row], true);
    append_number(out += R"(, "constant": )", base_.scores[score].constant, true);
    out += R"(, "terms": [)";
    for (const std::size_t term : heaviest_terms(own.values, row)) {
      out.append(out.back() == '[' ? "" : ", ").append(R"({"term": )").append(own.labels[term]);
      append_number(out += R"(, "points": )", own.values[term][row], true);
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
