#include "recipe.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "rulegen/core/error.hpp"

namespace rulegen::training {
namespace {

constexpr std::size_t most_weights = 20'000'000;
constexpr std::size_t most_batch_cells = 100'000'000;
/// Below this, validation rows are too few to tell when to stop and too precious to spare; the penalties do the job.
constexpr std::size_t rows_for_validation = 2000;

/// What `auto` stands for. The penalties are divided by the rows: like a prior, they count for less as evidence grows.
struct Habits {
  std::vector<std::size_t> hidden;
  double rate;
  double weight_decay;
  double sparsity;
};

Habits habits_for(Stage stage, std::size_t rows, std::size_t classes) {
  // Among many units some start near each term of a concept, and a light L1 penalty prunes the others.
  if (stage != Stage::ordinary) return {{256}, 0.015, 0, 0.07};
  if (rows < rows_for_validation) return {{32}, 0.005, 2, 1.2};
  if (classes > 2) return {{128, 64}, 0.005, 0.1, 0.2};
  return {{64, 32}, 0.004, 0.1, 0.2};
}

std::vector<LayerPlace> placed_layers(std::size_t inputs, const std::vector<std::size_t>& widths) {
  std::vector<LayerPlace> layers;
  for (const std::size_t units : widths) {
    layers.push_back({inputs, units, layers.empty() ? 0 : layers.back().end()});
    inputs = units;
  }
  return layers;
}

Output output_units(const TrainingOptions& options) {
  if (options.model == NetworkModel::perceptron) return Output::step;
  return options.model == NetworkModel::mlp && options.loss == Loss::cross_entropy ? Output::softmax : Output::logistic;
}

std::vector<StopReason> usual_stop(NetworkModel model, std::size_t rows) {
  if (model == NetworkModel::perceptron) return {StopReason::no_correction};
  if (model == NetworkModel::sigmoid) return {StopReason::plateau};
  return rows < rows_for_validation ? std::vector<StopReason>{} : std::vector{StopReason::validation};
}

/// Every batch updates the weights of all categories, so many of them need a batch that spreads the cost.
std::size_t usual_batch(std::size_t rows, std::size_t category_inputs) {
  const std::size_t for_rows = std::clamp<std::size_t>(rows / 64, 32, 256);
  const std::size_t for_categories = std::min({category_inputs / 8, rows / 16, std::size_t{4096}});
  return std::bit_floor(std::max(for_rows, for_categories));
}

/// Enough batches for a small table, and a bounded number of rows for a large one.
std::size_t usual_epochs(std::size_t rows, std::size_t batch) {
  const std::size_t batches = (rows + batch - 1) / batch;
  return std::max(std::clamp<std::size_t>(3'000'000 / rows, 6, 200), 3000 / batches);
}

/// Category inputs cost a row one addition a column, not one an input. The constants are for work that is not products.
std::size_t work_of_batch(const Recipe& recipe, const Encoding& encoding) {
  const std::size_t units = recipe.layers[0].units;
  const std::size_t dense_weights = recipe.weight_count() - units * (encoding.size - encoding.dense());
  const std::size_t per_row = dense_weights + 4 * units * encoding.categories.size();
  return recipe.batch * (3 * per_row + 1000) + 20 * recipe.weight_count() + 10'000;
}

void check_memory(const Recipe& recipe, const Encoding& encoding) {
  if (recipe.weight_count() > most_weights) {
    throw InputError(
        "a network with {} inputs would have {} weights, and the limit is {}: lower network.hidden, or put "
        "columns with many categories in data.ignore",
        encoding.size, recipe.weight_count(), most_weights);
  }
  std::size_t cells = encoding.dense() + encoding.categories.size();
  for (const LayerPlace& layer : recipe.layers) cells += 2 * layer.units;
  if (recipe.batch * cells > most_batch_cells)
    throw InputError("network.batch: at most {} rows fit in a batch of this network", most_batch_cells / cells);
}

}  // namespace

Stage first_stage(const TrainingOptions& options, const Encoding& encoding, std::size_t rows) {
  const bool untuned = output_units(options) == Output::softmax && options.optimizer == Optimizer::adam &&
                       !options.hidden && !options.rate && !options.weight_decay && !options.sparsity;
  const bool small = rows < rows_for_validation && encoding.size <= 500;
  return untuned && small && encoding.numbers.empty() ? Stage::trial : Stage::ordinary;
}

Recipe::Recipe(const TrainingOptions& options, const Encoding& encoding, std::size_t rows, std::size_t classes,
               Stage stage)
    : stage(stage),
      inputs(options.inputs),
      activation(options.activation),
      output(output_units(options)),
      stop(options.stop.value_or(usual_stop(options.model, rows))),
      patience(options.patience),
      tolerance(options.tolerance),
      target_error(options.target_error) {
  const bool mlp = options.model == NetworkModel::mlp;
  const Habits habits = habits_for(stage, rows, classes);
  std::vector<std::size_t> widths = options.hidden.value_or(mlp ? habits.hidden : std::vector<std::size_t>());
  if (!mlp && !widths.empty()) throw InputError("network.hidden: only network.model=mlp has hidden layers");
  widths.push_back(!mlp && classes == 2 ? 1 : classes);
  layers = placed_layers(encoding.size, widths);

  optimizer = mlp ? options.optimizer : Optimizer::sgd;
  momentum = mlp ? options.momentum : 0;
  const bool adam = optimizer == Optimizer::adam;
  rate = options.rate.value_or(adam ? habits.rate : (output == Output::softmax ? 0.02 : 0.1));
  averaging = options.averaging.value_or(adam ? 3 : 0);
  // The extra rows keep the penalties from flattening the network of a tiny table.
  const double prior = output == Output::softmax ? 1 / (static_cast<double>(rows) + 200) : 0;
  weight_decay = options.weight_decay.value_or(habits.weight_decay * prior);
  sparsity = options.sparsity.value_or(habits.sparsity * prior);

  batch = std::min(rows, options.batch.value_or(mlp ? usual_batch(rows, encoding.size - encoding.dense()) : 1));
  epochs = options.epochs.value_or(usual_epochs(rows, batch));
  validation_fraction =
      stage == Stage::trial ? 0.2 : (stops_on(StopReason::validation) ? options.validation_fraction : 0);
  batch_work = work_of_batch(*this, encoding);
  check_memory(*this, encoding);
}

bool Recipe::stops_on(StopReason reason) const { return std::ranges::find(stop, reason) != stop.end(); }

bool Recipe::threaded() const { return batch_work > 100'000'000; }

}  // namespace rulegen::training
