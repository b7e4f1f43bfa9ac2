#include "plan.hpp"

#include <algorithm>
#include <numeric>

#include "column_order.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/data/split.hpp"

namespace rulegen {
namespace {

/// Past so many columns the sample gets fewer rows and queries, so that time and memory stay bounded.
constexpr double widest_full_sample = 128;
/// Below so many rows it gets fewer too, since more queries would only repeat what the table has said.
constexpr double shortest_full_table = 1250;
constexpr double widest_full_values = 64;
constexpr double number_share = 0.25;
constexpr double most_bit_column_bytes = 128e6;
/// Harder thinning would leave a few rows with all the weight.
constexpr double least_kept_share = 1.0 / 16;
constexpr std::size_t rows_of_every_class = 64;
/// Each class has at least 512 rows of bins and bits, about 1 kB a column, on every rank.
constexpr std::size_t most_columns_by_classes = 2'500'000;

std::vector<std::size_t> usable_columns(const Table& table, std::span<const std::string> exclude) {
  std::vector<std::string> names;
  for (const Column& column : table.columns) names.push_back(column.name);
  std::vector<bool> excluded(names.size());
  for (const std::string& name : exclude) {
    const auto column = match_column(name, names);
    if (!column) {
      throw InputError("rules.exclude: {} has no column '{}'; did you mean '{}'?", table.source, name,
                       nearest_word(name, names));
    }
    excluded[*column] = true;
  }
  std::vector<std::size_t> usable;
  for (const std::size_t i : columns_by_name(table)) {
    if (!excluded[i] && table.columns[i].left_out.empty()) usable.push_back(i);
  }
  if (usable.empty()) throw InputError("{}: no column is left for the rules to use", table.source);
  return usable;
}

/// Whether most rows have another of their group. Queries near the fitted rows are then too easy to validate on.
bool mostly_grouped(std::span<const std::int32_t> groups) {
  std::vector<std::size_t> sizes(groups.empty() ? 0 : std::ranges::max(groups) + 1);
  for (const std::int32_t group : groups) ++sizes[group];
  return 2 * static_cast<std::size_t>(std::ranges::count(sizes, 1)) < groups.size();
}

}  // namespace

SamplePlan::SamplePlan(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
                       std::uint64_t seed)
    : columns(usable_columns(rows.table, exclude)) {
  // The paper's genes have the attributes in the table's order.
  if (options.cuts == CutPlacement::mean) std::ranges::sort(columns);
  const double width = static_cast<double>(usable_columns(rows.table, {}).size());
  const double narrowing = std::min(1.0, widest_full_sample / width);
  const bool numbers = !rows.answers.numbers.empty();
  // A number says far more about a row than a class does, and a row's values take four times the room of its bins.
  const double share = numbers            ? number_share * narrowing
                       : rows.keep_values ? std::min(1.0, widest_full_values / width)
                                          : narrowing;
  const double max_rows = share * static_cast<double>(options.max_rows);
  const bool asks = rows.oracle && options.queries > 0;
  choose_rows(rows, static_cast<std::size_t>(asks ? max_rows / 2 : max_rows),
              rows.oracle && !mostly_grouped(rows.groups) ? 0 : static_cast<std::size_t>(max_rows / 4), seed);

  const double shortening = std::min(1.0, static_cast<double>(rows.table.rows) / shortest_full_table);
  const auto shortened = [&](double count, double floor) {
    return std::max(std::min(count, floor), count * shortening);
  };
  const double room = shortened(max_rows - static_cast<double>(real.size()), 40000);
  if (asks) {
    // No query is more doubtful of a number than another, so none is made only to be dropped.
    const double wanted = numbers ? std::min(room, static_cast<double>(options.queries))
                                  : shortened(share * static_cast<double>(options.queries), 80000);
    const double asked = std::min(wanted, room / least_kept_share);
    if (asked < wanted) {
      say("Making {} queries, not the {} of sample.queries: at least 1 in {} must fit in sample.max_rows, so raise "
          "that too",
          count_text(static_cast<std::uint64_t>(asked)), count_text(options.queries), 1 / least_kept_share);
    }
    queries = static_cast<std::size_t>(asked);
    kept_share = std::min(1.0, room / asked);
  }
  validation_queries = std::max(queries / 8, static_cast<std::size_t>(std::max(8192.0, 4096 / kept_share)));

  // Each class's rows are filled up to whole vectors of 512.
  const double padded_rows =
      static_cast<double>(real.size() + 512 * rows.classes.size()) + kept_share * static_cast<double>(queries);
  bytes_per_test_ = padded_rows * static_cast<double>(columns.size()) / 8;
}

void SamplePlan::choose_rows(const AnsweredRows& rows, std::size_t most, std::size_t most_held_out,
                             std::uint64_t seed) {
  const std::vector<ClassId>& answers = rows.answers.classes;
  const double share = std::min(0.2, static_cast<double>(most_held_out) / static_cast<double>(answers.size()));
  Split split = stratified_split(answers, rows.groups, answers.size() < 50 ? 0 : share, scramble(seed));
  real = std::move(split.train);
  held_out = std::move(split.test);
  Random(seed, "sample").shuffle(real);
  Random(seed, "validation").shuffle(held_out);

  // A rare class must not fall out of a large table's sample, nor out of the first rows, which place the cuts.
  const std::size_t classes = rows.classes.size();
  const std::size_t quota = std::clamp<std::size_t>(std::min(most, real.size()) / (16 * classes), 1,
                                                    most < real.size() ? most : rows_of_every_class);
  std::vector<double> in_table(classes), in_sample(classes);
  std::vector<bool> early(rows.table.rows);
  for (const RowIndex row : real) early[row] = ++in_table[answers[row]] <= static_cast<double>(quota);
  std::stable_partition(real.begin(), real.end(), [&](RowIndex row) { return early[row]; });

  const double taken = static_cast<double>(std::min(most, real.size())) / static_cast<double>(real.size());
  real.resize(std::min(most, real.size()));
  for (const RowIndex row : real) ++in_sample[answers[row]];
  for (std::size_t i = 0; i < classes; ++i) stands_for.push_back(taken * in_table[i] / std::max(1.0, in_sample[i]));
}

std::vector<double> SamplePlan::class_boosts(const AnsweredRows& rows) const {
  constexpr std::size_t most_classes = 8;
  constexpr double greatest_boost = 256;
  std::vector<double> counts(rows.classes.size()), boosts(counts.size(), 1);
  for (const RowIndex row : real) ++counts[rows.answers.classes[row]];
  for (std::size_t i = 0; i < counts.size() && counts.size() <= most_classes; ++i) {
    // Powers of four, so that few different weights arise.
    while (boosts[i] < greatest_boost && 8 * boosts[i] * counts[i] <= std::ranges::max(counts)) boosts[i] *= 4;
  }
  return boosts;
}

std::size_t SamplePlan::affordable_tests(const Column& column) const {
  const double attributes_per_test = column.has_missing() ? 2 : 1;
  return static_cast<std::size_t>(
      std::clamp<double>(most_bit_column_bytes / bytes_per_test_ / attributes_per_test, 8, most_cuts));
}

void check_sample(const Table& table, std::size_t classes, const SampleOptions& options,
                  std::span<const std::string> exclude) {
  const std::vector<std::size_t> usable = usable_columns(table, exclude);
  if (usable.size() * classes > most_columns_by_classes)
    throw InputError(
        "{}: {} times {} classes is more than the limit of {} for a search; data.ignore leaves columns out",
        table.source, count_text(usable.size(), "column"), count_text(classes), count_text(most_columns_by_classes));
  for (const std::size_t index : usable) {
    const Column& column = table.columns[index];
    if (options.cuts != CutPlacement::mean || named_categories(column) <= most_cuts) continue;
    throw InputError("sample.cuts: mean makes an attribute of every category, and column '{}' has {}; the limit is {}",
                     column.name, column.categories.size(), most_cuts);
  }
}

}  // namespace rulegen
