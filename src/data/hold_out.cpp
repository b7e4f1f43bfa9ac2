#include "rulegen/data/hold_out.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rulegen/core/text.hpp"
#include "rulegen/data/reading/wording.hpp"
#include "rulegen/data/split.hpp"
#include "structure/copies.hpp"
#include "structure/groups.hpp"

namespace rulegen {

TrainAndTest hold_out(Dataset all, const DataOptions& options, std::uint64_t seed) {
  if (options.test_fraction <= 0) return {std::move(all)};
  std::vector<ClassId> strata = all.labels.empty() ? all.answers : all.labels;
  if (!all.label_numbers.empty()) strata = quantile_strata(all.label_numbers);
  strata.resize(all.features.rows);
  const Split split = stratified_split(strata, all.groups, options.test_fraction, seed);
  if (!split.test.empty()) return {all.select(split.train), all.select(split.test)};
  return {std::move(all), {}, {"No rows are held out, since that would leave a class without training rows."}};
}

TrainAndTest hold_out(Dataset train, Dataset test, const DataOptions& options) {
  constexpr std::size_t fewest_rows = 10;
  if (turns_groups_off(options, train.layout.columns)) return {std::move(train), std::move(test)};
  const std::size_t rows = test.features.rows;
  std::vector<bool> seen = repeated_rows(train.features, test.features);
  std::vector<std::string> causes;
  if (std::ranges::count(seen, true) > 0) causes.emplace_back("repeat training rows");
  for (const std::string& name : train.group_columns) {
    const std::vector<bool> known =
        rows_of_known_groups(*train.features.find(name), *test.features.find(name), !options.group.empty());
    if (std::ranges::count(known, true) > 0)
      causes.push_back(fmt::format("share their {} with training rows", reading::cited(name)));
    for (std::size_t row = 0; row < rows; ++row) seen[row] = seen[row] || known[row];
  }
  if (causes.empty()) return {std::move(train), std::move(test)};

  std::vector<RowIndex> fresh;
  for (RowIndex row = 0; row < rows; ++row) {
    if (!seen[row]) fresh.push_back(row);
  }
  const bool enough = fresh.size() >= std::max(fewest_rows, rows / 20);
  const std::string warning = fmt::format(
      "{} of the test table's {} {}, so {}. data.group=none turns this check off.", count_text(rows - fresh.size()),
      count_text(rows, "row"), joined(causes, " or "),
      enough ? "the test figures leave them out" : "it is not used, and all figures are of the training rows");
  return {std::move(train), enough ? std::optional(test.select(fresh)) : std::nullopt, {warning}};
}

}  // namespace rulegen
