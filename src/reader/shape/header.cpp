#include <algorithm>
#include <map>
#include <set>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "shape/shape.hpp"

namespace rulegen::reading {
namespace {

/// Each column votes on whether the first row is a header: for, if its first cell is unlike those below, else against.
struct HeaderVotes {
  std::size_t word_above_numbers = 0;
  std::size_t unlike_categories = 0;
  std::size_t number_above_numbers = 0;
  std::size_t word_that_recurs = 0;

  std::size_t in_favour() const { return word_above_numbers + unlike_categories; }
  std::size_t against() const { return number_above_numbers + word_that_recurs; }
};

void add_vote(const Opening& file, const FirstRows& rows, std::size_t column, HeaderVotes& votes) {
  constexpr std::size_t rows_compared = 300;
  constexpr std::size_t convincing_numbers = 50;
  const std::string_view first = rows[0][column];
  if (file.missing.among_numbers(first)) return;
  const bool numeric = looks_numeric(first);
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::map<std::string_view, std::size_t> counts;
  for (std::size_t row = 1; row < std::min(rows.size(), rows_compared); ++row) {
    if (column >= rows[row].size() || file.missing.among_numbers(rows[row][column])) continue;
    if (!looks_numeric(rows[row][column])) {
      ++words;
      ++counts[rows[row][column]];
    } else {
      ++numbers;
    }
    if (numeric ? numbers > 0 : numbers == convincing_numbers && words == 0) break;
  }
  const std::size_t rare = std::ranges::count_if(counts, [](const auto& word) { return word.second == 1; });
  if (numeric) {
    votes.number_above_numbers += numbers > 0 ? 1 : 0;
  } else if (counts[first] > (numbers == 0 ? 0 : 1)) {
    ++votes.word_that_recurs;
  } else if (numbers > 4 * words) {
    ++votes.word_above_numbers;
  } else if (words >= 10 && 10 * rare <= words) {
    ++votes.unlike_categories;
  }
}

HeaderVotes votes_on_first(const Opening& file, const FirstRows& rows) {
  HeaderVotes votes;
  for (std::size_t column = 0; column < rows[0].size(); ++column) add_vote(file, rows, column, votes);
  return votes;
}

std::vector<double> numbers_in(Cells row) {
  std::vector<double> numbers;
  for (const std::string_view cell : row) {
    if (const auto number = parse_number(cell)) numbers.push_back(*number);
  }
  return numbers;
}

/// Whether the first row is 0, 1, 2 and so on, as pandas writes when it has no names, or 1, 2, 3, as people do.
bool numbers_the_columns(const FirstRows& rows) {
  const std::vector<double> numbers = numbers_in(rows[0]);
  const double start = !numbers.empty() && numbers[0] == 1 ? 1 : 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] != start + static_cast<double>(i)) return false;
  }
  const auto has_fraction = [](std::string_view cell) { return cell.find('.') != cell.npos && looks_numeric(cell); };
  const bool fractions_below = rows.size() > 1 && std::ranges::count_if(rows[1], has_fraction) > 1;
  if (start == 0 && numbers.size() >= 5) return true;
  return numbers.size() >= (start == 0 ? 2 : 4) && fractions_below && std::ranges::none_of(rows[0], has_fraction);
}

/// Whether the row's numbers only rise or only fall, as a header of years or wavelengths does.
bool runs_one_way(Cells row) {
  const std::vector<double> numbers = numbers_in(row);
  return numbers.size() > 1 && (std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() ||
                                std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end());
}

/// Whether the first row holds a name that the user or the model gave, and that is not a value of its column.
bool holds_known_name(const Opening& file, const FirstRows& rows) {
  std::vector<std::string> known = file.expected.names;
  known.insert(known.end(), file.options.names.begin(), file.options.names.end());
  known.insert(known.end(), file.expected.training.columns.begin(), file.expected.training.columns.end());
  known.insert(known.end(), {file.options.target, file.options.answers, file.options.weights});
  if (folded(file.options.group) != "none") known.push_back(file.options.group);
  std::ranges::sort(known);  // A name that is there twice would count as ambiguous.
  known.erase(std::unique(known.begin(), known.end()), known.end());
  const ColumnFinder finder(known);
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    const std::string cell(rows[0][column]);
    if (cell.empty() || looks_numeric(cell) || !finder.by_name(cell)) continue;
    const auto has_cell = [&](Cells row) { return column < row.size() && row[column] == cell; };
    if (std::none_of(rows.begin() + 1, rows.end(), has_cell)) return true;
  }
  // Names that are numbers count only when the row holds nothing else.
  const std::set<std::string_view> cells(rows[0].begin(), rows[0].end());
  return cells.size() > 1 && cells.size() == rows[0].size() &&
         std::includes(known.begin(), known.end(), cells.begin(), cells.end());
}

bool is_word(std::string_view cell) { return !cell.empty() && !looks_numeric(cell); }

/// Whether a row with few cells could be a title or a line of export details.
bool is_sparse(const FirstRows& rows, std::size_t row, std::size_t width) {
  const std::size_t filled = filled_cells(rows[row]);
  const Cells next = rows[row + 1];
  const bool above_header = rows[row].size() != width && next.size() == width && std::ranges::all_of(next, is_word) &&
                            row + 2 < rows.size() && std::ranges::any_of(rows[row + 2], looks_numeric);
  if (above_header) return true;
  const bool above_row_names = filled > 1 && rows[row].size() + 1 == width && std::ranges::any_of(next, looks_numeric);
  if (filled >= width || filled > std::max<std::size_t>(2, width / 2) || above_row_names) return false;
  return std::ranges::any_of(rows[row], is_word);
}

/// Whether a first row with few cells is a title and not data. Spreadsheets pad a title with separators, so its width
/// alone does not tell.
bool is_surely_title(const Opening& file, const FirstRows& rows, std::size_t width) {
  if (rows[0].size() != width) return true;
  if (width <= 2 || rows[0][0].empty() || holds_known_name(file, rows)) return false;
  return filled_cells(rows[0]) == 1 || (width > 3 && votes_on_first(file, rows).word_above_numbers > 0);
}

}  // namespace

std::size_t count_title_rows(const Opening& file, const FirstRows& rows) {
  constexpr std::size_t most = 100;
  const std::size_t width = usual_width(rows);
  std::size_t sparse = 0;
  while (sparse + 1 < rows.size() && sparse < most && is_sparse(rows, sparse, width)) ++sparse;

  std::size_t certain = 0;
  while (certain < sparse && is_surely_title(file, FirstRows(rows.begin() + certain, rows.end()), width)) ++certain;
  // The other sparse rows may be data with missing cells, unless a header stands below them.
  if (certain == sparse || holds_known_name(file, FirstRows(rows.begin() + certain, rows.end()))) return certain;
  const FirstRows below(rows.begin() + sparse, rows.end());
  const HeaderVotes votes = votes_on_first(file, below);
  const bool header_below = votes.in_favour() > votes.word_that_recurs && votes.number_above_numbers == 0;
  return header_below || holds_known_name(file, below) ? sparse : certain;
}

std::size_t count_comment_rows(const Opening& file, const FirstRows& rows) {
  const auto is_comment = [](Cells row) {
    return row[0] == "#" || row[0].starts_with("# ") || row[0].starts_with("##");
  };
  const std::size_t count = std::ranges::find_if_not(rows, is_comment) - rows.begin();
  if (count == 0 || count == rows.size()) return 0;
  if (rows[count - 1].size() != rows[count].size()) return count;
  // NumPy writes the header as a comment, and a column may be named # or "# of doors".
  const FirstRows below(rows.begin() + count, rows.end());
  if (rows[count - 1][0] == "#" || !std::ranges::all_of(below[0], is_word)) return count - 1;
  if (holds_known_name(file, below)) return count;
  const HeaderVotes votes = votes_on_first(file, below);
  const bool last_is_header =
      votes.against() > votes.in_favour() || holds_known_name(file, FirstRows(rows.begin() + count - 1, rows.end()));
  return count - (last_is_header ? 1 : 0);
}

bool is_second_header(const Opening& file, const FirstRows& rows) {
  if (rows.empty() || file.options.header != DataOptions::Header::detect) return false;
  const HeaderVotes votes = votes_on_first(file, rows);
  return votes.against() == 0 && votes.in_favour() >= 2 && 2 * votes.in_favour() > rows[0].size();
}

bool has_header(const Opening& file, FirstRows rows) {
  if (file.options.header != DataOptions::Header::detect) return file.options.header == DataOptions::Header::present;
  // Files that were joined end to end repeat their header.
  rows.erase(std::remove_if(rows.begin() + 1, rows.end(), [&](Cells row) { return std::ranges::equal(row, rows[0]); }),
             rows.end());
  if (holds_known_name(file, rows) || numbers_the_columns(rows)) return true;
  const HeaderVotes votes = votes_on_first(file, rows);
  const std::size_t in_favour = votes.in_favour();
  const std::size_t against = votes.against();

  if (in_favour > against || (in_favour == against && votes.word_above_numbers > 0 && votes.word_that_recurs == 0))
    return true;
  if (in_favour > 0 && votes.word_that_recurs == 0 && runs_one_way(rows[0]))
    throw InputError("{}: cannot tell whether the first row names the columns; set data.header to true or false",
                     file.source);
  // With nothing to go by, words are names, unless the settings or the training file suggest that there are none.
  const bool none_expected =
      !file.options.names.empty() || std::ranges::count_if(file.expected.names, is_generated_name) > 0;
  if (against > 0 || none_expected) return false;
  return std::ranges::none_of(rows[0], looks_numeric) ||
         (file.expected.names.empty() && std::ranges::any_of(rows[0], is_word));
}

}  // namespace rulegen::reading
