#include "structure/copies.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"
#include "structure/cell_keys.hpp"
#include "structure/steady_columns.hpp"

namespace rulegen {
namespace {

/// Calls `task` for consecutive ranges of rows, on all threads.
void for_row_blocks(std::size_t rows, const std::function<void(std::size_t, std::size_t)>& task) {
  constexpr std::size_t block = 8192;
  parallel_for((rows + block - 1) / block, [&](std::size_t i) { task(i * block, std::min(rows, (i + 1) * block)); });
}

/// The positions of the columns in use, by name, so that their order in the table changes no sum.
std::vector<std::size_t> compared_columns(const Table& table) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].left_out.empty()) positions.push_back(i);
  }
  std::ranges::sort(positions, {}, [&](std::size_t i) -> const std::string& { return table.columns[i].name; });
  return positions;
}

/// A hash of each row. Two of ten million rows share one by accident once in 400,000 tables.
std::vector<std::uint64_t> row_keys(const Table& table, std::span<const std::size_t> columns) {
  std::vector<std::uint64_t> keys(table.rows);
  for_row_blocks(table.rows, [&](std::size_t begin, std::size_t end) {
    for (const std::size_t i : columns) {
      for (std::size_t row = begin; row < end; ++row)
        keys[row] = scramble(keys[row] + 1) ^ cell_key(table.columns[i], row);
    }
  });
  return keys;
}

/// How often a row would be in the training table by chance, if each column's values fell independently.
class ChanceModel {
 public:
  ChanceModel(const Table& train, std::span<const std::size_t> columns)
      : columns_(columns), rows_(static_cast<double>(train.rows)), shares_(columns.size()) {
    constexpr std::size_t sampled_rows = 8192;
    const std::size_t step = 1 + train.rows / sampled_rows;
    one_row_ = static_cast<double>(step) / rows_;
    parallel_for(columns.size(), [&](std::size_t i) {
      std::vector<std::uint64_t> keys;
      for (std::size_t row = 0; row < train.rows; row += step) keys.push_back(cell_key(train.columns[columns[i]], row));
      std::ranges::sort(keys);
      for (const std::uint64_t key : keys) {
        if (shares_[i].empty() || shares_[i].back().first != key) shares_[i].emplace_back(key, 0);
        shares_[i].back().second += one_row_;
      }
    });
  }

  /// For each row of `table`, the number of equal training rows to expect.
  std::vector<double> expected_equals(const Table& table) const {
    constexpr double negligible = 1e-12;
    std::vector<double> expected(table.rows, rows_);
    for_row_blocks(table.rows, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = 0; i < columns_.size(); ++i) {
        for (std::size_t row = begin; row < end; ++row) {
          if (expected[row] > negligible) expected[row] *= share(i, cell_key(table.columns[columns_[i]], row));
        }
      }
    });
    return expected;
  }

  /// Real columns go together, which makes equal rows more common. Each column may double their number.
  double allowance() const { return std::min(1000.0, std::pow(2.0, static_cast<double>(columns_.size()) - 1)); }

 private:
  using Share = std::pair<std::uint64_t, double>;

  double share(std::size_t column, std::uint64_t key) const {
    const auto found = std::ranges::lower_bound(shares_[column], key, {}, &Share::first);
    return found != shares_[column].end() && found->first == key ? found->second : one_row_;
  }

  std::span<const std::size_t> columns_;
  double rows_;
  double one_row_ = 0;
  std::vector<std::vector<Share>> shares_;
};

/// Fewer repeats than this would not move a figure.
bool are_enough_to_matter(double repeats, std::size_t rows) {
  return repeats > 0 && repeats >= std::min(20.0, 0.01 * static_cast<double>(rows));
}

/// Repeats of common rows may be natural while those of unusual rows are not. This is the highest expected number of
/// equals below which rows repeat far more than expected, or 0 if there is none.
double copy_bound(const RowSets& equal, std::span<const double> expected, double allowance) {
  std::vector<bool> is_repeat(expected.size());
  for (const std::vector<RowIndex>& rows : equal) {
    for (const RowIndex row : std::span(rows).subspan(1)) is_repeat[row] = true;
  }
  for (const double bound : {3.0, 0.1, 0.001}) {
    double repeats = 0;
    double by_chance = 0;
    for (std::size_t row = 0; row < expected.size(); ++row) {
      if (allowance * expected[row] >= bound) continue;
      repeats += is_repeat[row] ? 1 : 0;
      by_chance += is_repeat[row] ? 0 : allowance * expected[row];
    }
    if (are_enough_to_matter(repeats, expected.size()) && repeats > 2 * by_chance + 3 * std::sqrt(by_chance))
      return bound / allowance;
  }
  return 0;
}

double rows_in(const RowSets& sets) {
  return std::transform_reduce(sets.begin(), sets.end(), 0.0, std::plus(),
                               [](const auto& rows) { return static_cast<double>(rows.size()); });
}

RowSets copies_in(const Table& table, std::span<const std::size_t> columns) {
  RowSets equal = rows_sharing_keys(row_keys(table, columns));
  if (!are_enough_to_matter(rows_in(equal) - static_cast<double>(equal.size()), table.rows)) return {};
  const ChanceModel chance(table, columns);
  const std::vector<double> expected = chance.expected_equals(table);
  const double bound = copy_bound(equal, expected, chance.allowance());
  std::erase_if(equal, [&](const std::vector<RowIndex>& rows) { return expected[rows[0]] >= bound; });
  return equal;
}

double share_set(const std::vector<bool>& flags) {
  return static_cast<double>(std::ranges::count(flags, true)) / static_cast<double>(flags.size());
}

}  // namespace

RowSets copied_rows(const Table& table) {
  const std::vector<std::size_t> columns = compared_columns(table);
  const std::vector<std::size_t> steady = steady_columns(table, columns);
  if (!steady.empty() && steady.size() < columns.size()) {
    RowSets copies = copies_in(table, steady);
    if (2 * rows_in(copies) >= static_cast<double>(table.rows)) return copies;
  }
  return copies_in(table, columns);
}

std::vector<bool> repeated_rows(const Table& train, const Table& test) {
  constexpr double least_share = 0.02;
  constexpr double good_share = 0.25;
  const std::vector<std::size_t> columns = compared_columns(train);
  const std::vector<std::uint64_t> train_keys = row_keys(train, columns);
  std::vector<std::uint64_t> test_keys = row_keys(test, columns);
  std::vector<std::uint64_t> known = train_keys;
  std::ranges::sort(known);
  std::vector<bool> repeated(test.rows);
  for (std::size_t row = 0; row < test.rows; ++row) repeated[row] = std::ranges::binary_search(known, test_keys[row]);
  const double share = share_set(repeated);
  if (share < least_share) return std::vector<bool>(test.rows);
  std::ranges::sort(test_keys);
  if (test_keys == known) return repeated;  // The same table, however few different rows it has.

  // A new row has an equal in training about as often as a training row has another. That tells nothing where rows
  // were drawn without repeats from all that are possible, so the chance model's figure is used if it is higher.
  const ChanceModel chance(train, columns);
  const std::vector<double> expected = chance.expected_equals(test);
  const RowSets equal = rows_sharing_keys(train_keys);
  const auto train_rows = static_cast<double>(train.rows);
  const auto test_rows = static_cast<double>(test.rows);
  double modelled = 0;
  for (const double equals : expected) modelled -= std::expm1(-equals) / test_rows;
  const double natural = std::min(1.0, std::max(rows_in(equal) / train_rows, modelled));
  const double deviation = std::sqrt(natural * (1 - natural) * (1 / test_rows + 2 / train_rows));
  if (share - natural >= std::max(least_share, 4 * deviation)) return repeated;

  // If the training rows are copies of each other, a split by rows has put more of those copies in the test table.
  const double bound = copy_bound(equal, chance.expected_equals(train), chance.allowance());
  for (std::size_t row = 0; row < test.rows; ++row) repeated[row] = repeated[row] && expected[row] < bound;
  return share_set(repeated) >= good_share ? repeated : std::vector<bool>(test.rows);
}

}  // namespace rulegen
