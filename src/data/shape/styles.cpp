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
  bool doubtful_point = false;  ///< As in 1.234
  std::string_view unit;

  void add(std::string_view cell) {
    ++cells;
    const std::string_view sign = unit_in(cell);
    const auto with_point = read_number(cell, {'.', sign});
    const auto with_comma = read_number(cell, {',', sign});
    if (!with_point && !with_comma) return;
    ++numbers;
    need_point += with_comma ? 0 : 1;
    need_comma += with_point ? 0 : 1;
    doubtful_point |= with_point != with_comma && cell.find('.') != std::string_view::npos;
    if (unit.empty()) unit = sign;
    with_unit += !sign.empty() && sign == unit ? 1 : 0;
  }

  char decimal() const { return need_comma > need_point ? ',' : need_point > 0 ? '.' : NumberStyle::unsettled; }
};

std::vector<StyleEvidence> gather_evidence(const Opening& file, const FirstRows& rows, std::size_t width) {
  std::vector<StyleEvidence> evidence(width);
  for (const Cells row : rows) {
    for (std::size_t i = 0; i < std::min(width, row.size()); ++i) {
      if (!file.missing.among_numbers(row[i])) evidence[i].add(row[i]);
    }
  }
  return evidence;
}

/// The mark for a column that shows none of its own: that of the others, if they agree, else the separator's usual one.
char fallback_decimal(const StyleEvidence& column, bool points, bool commas, char separator) {
  if (points != commas) return points ? '.' : ',';
  if (points || separator == ';') return NumberStyle::unsettled;
  return separator == ',' || column.doubtful_point ? '.' : NumberStyle::unsettled;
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
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    const StyleEvidence& seen = evidence[i];
    NumberStyle& style = shape.columns[i].style;
    style.decimal = seen.decimal();
    if (style.decimal == NumberStyle::unsettled)
      style.decimal = fallback_decimal(seen, points, commas, shape.dialect.separator);
    if (file.options.decimal != DataOptions::Decimal::detect)
      style.decimal = file.options.decimal == DataOptions::Decimal::point ? '.' : ',';
    // One 12% among 11 and 13 is a slip, not 0.12.
    if (seen.unit != "%" || 2 * seen.with_unit > seen.numbers) style.unit = seen.unit;
    shape.columns[i].wordy = 20 * (seen.cells - seen.numbers) > seen.cells;
  }
}

}  // namespace rulegen::reading
