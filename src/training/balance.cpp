#include "balance.hpp"

#include <algorithm>

namespace rulegen::training {

ClassBalance class_balance(const TrainingData& data) {
  struct Amount {
    double rows = 0;
    double weight = 0;
  };
  std::vector<Amount> classes(data.class_names.size());
  for (std::size_t row = 0; row < data.labels.size(); ++row) {
    ++classes[data.labels[row]].rows;
    classes[data.labels[row]].weight += data.weights.empty() ? 1 : data.weights[row];
  }
  // Weights may even out the classes, or restore a class that was thinned, so neither measure will do alone.
  const auto main = std::ranges::max_element(classes, {}, [](Amount amount) { return amount.rows * amount.weight; });
  Amount others;
  for (const Amount& amount : classes) {
    if (&amount != &*main) others = {others.rows + amount.rows, others.weight + amount.weight};
  }
  if (others.rows == 0) return {};
  const double share = others.rows / (others.rows + main->rows);
  return {share, others.weight / (others.weight + main->weight) / share};
}

}  // namespace rulegen::training
