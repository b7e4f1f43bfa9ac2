#include <algorithm>

#include "shape/shape.hpp"

namespace rulegen::reading {
namespace {

/// What the first cells of a column say about its numbers.
struct StyleEvidence {
  std::size_t cells = 0;
  std::size_t numbers = 0;
  std::size_t need_point = 0;
  std::size_t need_comma = 0;
  std::size_t with_unit = 0;
  bool bare = false;            ///< Some number other than 0 has no unit.
  bool doubtful_point = false;  ///< As in 1.234
  std::string_view unit;

  void add(std::string_view cell) {
    ++cells;
    const auto [sign, with_point, with_comma] = read_in_any_style(cell);
    if (!with_point && !with_comma) return;
    ++numbers;
    need_point += with_comma ? 0 : 1;
    need_comma += with_point ? 0 : 1;
    doubtful_point |= with_point != with_comma && cell.find('.') != std::string_view::npos;
    bare |= sign.empty() && with_point != 0.0;
    if (unit.empty()) unit = sign;
    with_unit += !sign.empty() && sign == unit ? 1 : 0;
  }

  /// After 100 plain fractions the style is clear. A unit or a word that comes later is still noticed when it is read.
  bool settled() const { return need_point >= 100 && numbers == cells && unit.empty() && need_comma == 0; }

  char decimal() const { return need_comma > need_point ? ',' : need_point > 0 ? '.' : NumberStyle::unsettled; }
};

std::vector<StyleEvidence> gather_evidence(const Opening& file, const FirstRows& rows, std::size_t width) {
  std::vector<StyleEvidence> evidence(width);
  for (const Cells row : rows) {
    for (std::size_t i = 0; i < std::min(width, row.size()); ++i) {
      if (!evidence[i].settled() && !file.missing.among_numbers(row[i])) evidence[i].add(row[i]);
    }
  }
  return evidence;
}

/// The mark that the columns agree on; when none shows one, the training file's.
char shared_decimal(const Opening& file, bool points, bool commas) {
  if (points != commas) return points ? '.' : ',';
  const std::string& trained = file.expected.training.decimal;
  return points || trained.empty() ? NumberStyle::unsettled : trained[0];
}

/// The mark that usually goes with the separator.
char usual_decimal(const StyleEvidence& column, char separator) {
  return separator == ',' || (column.doubtful_point && separator != ';') ? '.' : NumberStyle::unsettled;
}

}  // namespace

void detect_number_styles(const Opening& file, const FirstRows& rows, FileShape& shape) {
  const std::vector<StyleEvidence> evidence = gather_evidence(file, rows, shape.columns.size());
  const auto some_column_has = [&](char mark) {
    return std::ranges::any_of(evidence,
                               [&](auto& one) { return 2 * one.numbers > one.cells && one.decimal() == mark; });
  };
  const bool points = some_column_has('.');
  const bool commas = some_column_has(',');
  const bool stated = file.options.decimal != DataOptions::Decimal::detect;
  shape.decimal = file.options.decimal == DataOptions::Decimal::point ? '.' : ',';
  if (!stated) shape.decimal = shared_decimal(file, points, commas);
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    const StyleEvidence& seen = evidence[i];
    NumberStyle& style = shape.columns[i].style;
    style.decimal = stated || seen.decimal() == NumberStyle::unsettled ? shape.decimal : seen.decimal();
    if (style.decimal == NumberStyle::unsettled && !(points && commas))
      style.decimal = usual_decimal(seen, shape.dialect.separator);
    style.bare = seen.bare;
    // A lone 12% among 0.11 and 0.13 does not mean 12, so the sign counts only if most numbers have it.
    if (seen.unit != "%" || 2 * seen.with_unit > seen.numbers) style.unit = seen.unit;
    shape.columns[i].has_words = 20 * (seen.cells - seen.numbers) > seen.cells;
  }
}

}  // namespace rulegen::reading
