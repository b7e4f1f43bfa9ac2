#include <algorithm>
#include <map>

#include "shape/shape.hpp"

namespace rulegen::reading {
namespace {

/// How much a cell looks like one value. A wrong separator leaves the right one inside the cells.
double wholeness(std::string_view cell) {
  if (cell.find_first_of(";\t|") != std::string_view::npos) return 0;
  if (looks_numeric(cell)) return 1;
  if (cell.find(',') != std::string_view::npos) return 0.1;
  return cell.find(' ') == std::string_view::npos ? 0.9 : 0.6;
}

double separator_score(Lines lines, Position from, Dialect dialect) {
  constexpr std::size_t rows_tried = 100;
  constexpr std::size_t cells_tried = 20;
  Records records;
  cut_records(lines, from, dialect, records, rows_tried);
  FirstRows rows;
  for (std::size_t row = 0; row < records.size(); ++row) rows.push_back(records[row]);
  const std::size_t width = usual_width(rows);
  if (width < 2) return 0;
  double score = 0;
  for (const Cells row : rows) {
    const Cells tried = row.first(std::min(row.size(), cells_tried));
    for (const std::string_view cell : tried) score += wholeness(cell) / static_cast<double>(tried.size());
    score += row.size() == width ? 2 : 0;
  }
  return score / static_cast<double>(rows.size() + (records.fault.empty() ? 0 : 1));
}

}  // namespace

char detect_separator(Lines lines, Position from, bool arff) {
  char best = ',';
  double best_score = 0;
  // A later candidate must win clearly, since commas and spaces also stand inside cells.
  for (const char separator : {'\t', ';', '|', ',', Dialect::blanks}) {
    const double score = separator_score(lines, from, {separator, arff});
    if (score <= best_score * 1.05) continue;
    best = separator;
    best_score = score;
  }
  return best;
}

std::size_t usual_width(const FirstRows& rows) {
  std::map<std::size_t, std::size_t> counts;
  std::size_t usual = 0;
  for (const Cells row : rows) {
    const std::size_t count = ++counts[row.size()];
    if (std::pair(count, row.size()) > std::pair(counts[usual], usual)) usual = row.size();
  }
  return usual;
}

}  // namespace rulegen::reading
