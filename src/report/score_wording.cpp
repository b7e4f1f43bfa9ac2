#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rulegen/core/display.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
#include "rulegen/report/wording.hpp"

namespace rulegen {
namespace {

using TermShape = ScoreTerm::Shape;

std::string signed_number_text(double number) { return (number < 0 ? "" : "+") + number_text(number); }

std::string all_premises_text(const std::vector<Premise>& premises, const Layout& layout) {
  std::vector<std::string> texts;
  for (const Phrase& phrase : phrases_of({premises}, layout)) texts.push_back(phrase_text(phrase));
  return joined(texts, " and ");
}

/// A weight as whole points for a round amount of its column: 0.02 is 1 for each 50, and 0.003 is 3 for each 1000.
struct PointsForEach {
  double points;
  double amount;
};

std::optional<PointsForEach> points_for_each(double weight) {
  const double size = std::abs(weight);
  if (size >= 1 || size < 1e-12) return std::nullopt;
  const double power = std::round(std::pow(10, std::ceil(-std::log10(size))));
  if (const double amount = std::round(1 / size); 1 / amount == size && std::fmod(100 * amount, power) == 0) {
    return PointsForEach{std::copysign(1, weight), amount};
  }
  const double points = std::round(weight * power);
  return points / power == weight ? std::optional(PointsForEach{points, power}) : std::nullopt;
}

/// "+1 for each 10 of debt above 20", "+0.23 x (days of signup after 2023-01-15)"
std::string slope_text(const ScoreTerm& term, bool is_date) {
  std::string what = printable(term.column);
  if (term.shape == TermShape::above) what += is_date ? " after " : " above ";
  if (term.shape == TermShape::below) what += is_date ? " before " : " below ";
  if (term.shape != TermShape::value) {
    what += is_date ? date_text(term.knot) : number_text(term.knot);
  } else if (is_date) {
    what += " since " + date_text(0);
  }
  if (const auto rate = points_for_each(term.weight)) {
    return fmt::format("{} for each {} {}of {}", signed_number_text(rate->points), number_text(rate->amount),
                       is_date ? "days " : "", what);
  }
  if (is_date) what = "days of " + what;
  return signed_number_text(term.weight) + " x " +
         (is_date || term.shape != TermShape::value ? '(' + what + ')' : what);
}

/// Whether a missing cell may add anything to the score through this term.
bool missing_cell_matters(const ScoreTerm& term, std::span<const SeenCells> seen) {
  const auto cells = std::ranges::find(seen, term.column, &SeenCells::column);
  if (cells != seen.end() && !cells->blanks) return false;
  const auto fails_on_missing = [&](const Premise& premise) {
    const auto* test = premise.as<NumberTest>();
    return test != nullptr ? test->column == term.column && !test->or_missing
                           : premise == MissingTest{term.column, false};
  };
  if (std::ranges::any_of(term.premises, fails_on_missing)) return false;
  if (term.shape == TermShape::value) return term.missing_as != 0;
  return term.shape == TermShape::above ? term.missing_as > term.knot : term.missing_as < term.knot;
}

}  // namespace

bool is_checklist(const Scorecard& score) {
  return score.terms.size() > 1 && std::ranges::all_of(score.terms, [&](const ScoreTerm& term) {
           return term.shape == TermShape::points && !term.premises.empty() &&
                  term.weight == score.terms.front().weight;
         });
}

std::string term_text(const ScoreTerm& term, const Layout& layout, std::span<const SeenCells> seen) {
  const bool has_column = term.shape != TermShape::points;
  const bool is_date = has_column && std::ranges::count(layout.dates, term.column) > 0;
  // A weight times a column of 0 and 1 is points for a yes.
  const bool is_yes = term.shape == TermShape::value && is_yes_no(term.column, layout);
  std::vector<Premise> premises = term.premises;
  if (is_yes) premises.insert(premises.begin(), NumberTest{term.column, false, 1});
  std::string text = has_column && !is_yes ? slope_text(term, is_date) : signed_number_text(term.weight);
  if (!premises.empty()) text += " if " + all_premises_text(premises, layout);
  if (!has_column || !missing_cell_matters(term, seen)) return text;
  return fmt::format("{} (missing {}counts as {})", text, term.premises.empty() ? "" : printable(term.column) + ' ',
                     is_date ? date_text(term.missing_as) : number_text(term.missing_as));
}

ScoreWords score_words(const Scorecard& score, const Layout& layout, std::span<const SeenCells> seen) {
  ScoreWords words{score.constant != 0 || score.terms.empty() ? number_text(score.constant) : ""};
  const bool counts = is_checklist(score);
  for (const ScoreTerm& term : score.terms) {
    words.terms.push_back(counts ? all_premises_text(term.premises, layout) : term_text(term, layout, seen));
  }
  if (counts) {
    const double points = score.terms.front().weight;
    words.start += words.start.empty() ? number_text(points) : ", " + signed_number_text(points);
    words.start += fmt::format(" for each of these {} that holds:", score.terms.size());
  }
  return words;
}

std::vector<std::string> score_lines(const Scorecard& score, const Layout& layout, std::span<const SeenCells> seen) {
  const ScoreWords words = score_words(score, layout, seen);
  const std::string heading = printable(score.name) + " = ";
  const auto width = std::ranges::count_if(heading, [](char byte) { return (byte & 0xc0) != 0x80; });  // Characters.
  const std::string indent = std::string(width, ' ') + (is_checklist(score) ? "* " : "");
  std::vector<std::string> lines;
  if (!words.start.empty()) lines.push_back(heading + words.start);
  for (const std::string& term : words.terms) lines.push_back((lines.empty() ? heading : indent) + term);
  return lines;
}

}  // namespace rulegen
