#include "rulegen/data/reading/weights.hpp"

#include <algorithm>
#include <numeric>

#include "columns/convert.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/reading/column_finder.hpp"

namespace rulegen::reading {

std::optional<std::size_t> find_weights(const TableHead& head, const DataOptions& options, const Layout& training) {
  const ColumnFinder finder(head.names);
  const ColumnFinder trained(training.columns);
  const auto in_training = trained.by_name_or_number(options.weights);
  if (options.weights.empty() || (in_training && training.columns[*in_training] == training.weights))
    return training.weights.empty() ? std::nullopt : finder.by_trained_name(training.weights, trained);
  if (const auto position = finder.by_name_or_number(options.weights)) return position;
  throw InputError("{}: data.weights: {}", head.source, finder.absence(options.weights));
}

std::vector<double> to_weights(RawColumn raw, const TableHead& head, const MissingCells& missing,
                               std::size_t rows_before) {
  ColumnReading reading{head, head.names[raw.position], missing.in(raw.position)};
  for (const Dictionary::Entry& entry : raw.texts.entries()) {
    if (!read_number(entry.text, raw.style) || reading.missing.stated(entry.text))
      throw InputError("{} is no weight; every row needs a finite number from 0 up", reading.place_of(entry));
  }
  std::vector<double> weights = to_numbers(std::move(raw), Words::refused, reading).numbers;
  const auto bad = std::ranges::find_if(weights, [](double weight) { return std::isnan(weight) || weight < 0; });
  if (bad != weights.end())
    throw InputError("{}: row {}: the weight in column {} is {}; every row needs a finite number from 0 up",
                     head.source, rows_before + (bad - weights.begin()) + 1, cited(reading.name),
                     std::isnan(*bad) ? "missing" : number_text(*bad));
  if (!std::isfinite(std::reduce(weights.begin(), weights.end())))
    throw InputError("{}: the weights in column {} are too large to add up", head.source, cited(reading.name));
  return weights;
}

}  // namespace rulegen::reading
