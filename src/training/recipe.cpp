#include "recipe.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "rulegen/core/error.hpp"

namespace rulegen::training {
namespace {

constexpr std::size_t most_weights = 20'000'000;
constexpr std::size_t most_batch_cells = 100'000'000;

/// The table's size, which decides what `auto` stands for.
struct Extent {
  std::size_t rows;
  std::size_t columns;
  std::size_t classes;

  /// Then validation rows would be too few to tell when to stop and too precious to spare; the penalties do the job.
  bool few_rows() const { return rows < std::max<std::size_t>(2000, 20 * columns); }
};

struct Habits {
  std::vector<std::size_t> hidden;
  double rate;
  double weight_decay;
  double sparsity;
};

Habits habits_for(Stage stage, Extent extent) {
  // Like a prior, a penalty counts for less as the rows grow. The extra ones keep it from flattening a tiny table.
  const double prior = 1 / (static_cast<double>(extent.rows) + 200);
  // Among many units some start near each term of a concept, and a light L1 penalty prunes the others.
  if (stage != Stage::ordinary) return {{256}, 0.015, 0, 0.07 * prior};
  // Of hundreds of columns, some fit the labels by chance.
  const double against_chance = std::min(static_cast<double>(extent.columns) / 100 * prior, 0.005);
  const auto sparsity = [&](double strength) { return std::max(strength * prior, against_chance); };
  if (extent.few_rows() && extent.classes > 2) return {{128}, 0.005, 0.7 * prior, sparsity(0.35)};
  if (extent.few_rows()) return {{32}, 0.005, 2 * prior, sparsity(1.2)};
  if (extent.classes > 2) return {{128, 64}, 0.005, 0.1 * prior, sparsity(0.2)};
  return {{64, 32}, 0.004, 0.1 * prior, sparsity(0.2)};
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

std::vector<StopReason> usual_stop(NetworkModel model, Extent extent) {
  if (model == NetworkModel::perceptron) return {StopReason::no_correction};
  if (model == NetworkModel::sigmoid) return {StopReason::plateau};
  return extent.few_rows() ? std::vector<StopReason>{} : std::vector{StopReason::validation};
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

/// A trial where the table may be a logical concept, and the user has left the settings that it varies at `auto`.
Stage first_stage(const TrainingOptions& options, const Encoding& encoding, Extent extent) {
  const bool untuned = output_units(options) == Output::softmax && options.optimizer == Optimizer::adam &&
                       !options.hidden && !options.rate && !options.weight_decay && !options.sparsity;
  const bool small = extent.few_rows() && encoding.size <= 500;
  return untuned && small && encoding.numbers.empty() ? Stage::trial : Stage::ordinary;
}

std::vector<std::size_t> layer_widths(const TrainingOptions& options, const Habits& habits, std::size_t classes) {
  const bool mlp = options.model == NetworkModel::mlp;
  std::vector<std::size_t> widths = options.hidden.value_or(mlp ? habits.hidden : std::vector<std::size_t>());
  if (!mlp && !widths.empty()) throw InputError("network.hidden: only network.model=mlp has hidden layers");
  widths.push_back(!mlp && classes == 2 ? 1 : classes);
  return widths;
}

void choose_steps(Recipe& recipe, const TrainingOptions& options, const Habits& habits) {
  const bool mlp = options.model == NetworkModel::mlp;
  const bool adam = mlp && options.optimizer == Optimizer::adam;
  const bool cross_entropy = recipe.output == Output::softmax;
  recipe.optimizer = adam ? Optimizer::adam : Optimizer::sgd;
  recipe.momentum = mlp ? options.momentum : 0;
  recipe.rate = options.rate.value_or(adam ? habits.rate : (cross_entropy ? 0.02 : 0.1));
  recipe.averaging = options.averaging.value_or(adam ? 3 : 0);
  recipe.weight_decay = options.weight_decay.value_or(cross_entropy ? habits.weight_decay : 0);
  recipe.sparsity = options.sparsity.value_or(cross_entropy ? habits.sparsity : 0);
}

void choose_stops(Recipe& recipe, const TrainingOptions& options, Extent extent) {
  recipe.epochs = options.epochs.value_or(usual_epochs(extent.rows, recipe.batch));
  recipe.stop = options.stop.value_or(usual_stop(options.model, extent));
  recipe.validation_fraction = recipe.stops_on(StopReason::validation) ? options.validation_fraction : 0;
  if (recipe.stage == Stage::trial) recipe.validation_fraction = 0.2;
  recipe.patience = options.patience;
  recipe.tolerance = options.tolerance;
  recipe.target_error = options.target_error;
}

}  // namespace

Recipe make_recipe(const TrainingOptions& options, const Encoding& encoding, const TrainingData& data,
                   std::optional<Stage> stage) {
  const Extent extent{data.table.rows, encoding.columns.size(), data.class_names.size()};
  Recipe recipe{};
  recipe.stage = stage.value_or(first_stage(options, encoding, extent));
  const Habits habits = habits_for(recipe.stage, extent);
  recipe.inputs = options.inputs;
  recipe.layers = placed_layers(encoding.size, layer_widths(options, habits, extent.classes));
  recipe.activation = options.activation;
  recipe.output = output_units(options);
  const std::size_t batch =
      options.model == NetworkModel::mlp ? usual_batch(extent.rows, encoding.size - encoding.dense()) : 1;
  recipe.batch = std::min(extent.rows, options.batch.value_or(batch));
  recipe.batch_work = work_of_batch(recipe, encoding);
  choose_steps(recipe, options, habits);
  choose_stops(recipe, options, extent);
  check_memory(recipe, encoding);
  return recipe;
}

bool Recipe::stops_on(StopReason reason) const { return std::ranges::find(stop, reason) != stop.end(); }

bool Recipe::threaded() const { return batch_work > 100'000'000; }

}  // namespace rulegen::training
