#include "plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "rulegen/core/error.hpp"

namespace rulegen::training {
namespace {

constexpr std::size_t most_weights = 20'000'000;
constexpr std::size_t most_batch_cells = 100'000'000;

/// The table's size, which decides what `auto` stands for.
struct TableSize {
  std::size_t rows;
  std::size_t columns;
  std::size_t inputs;   ///< With one for each category.
  std::size_t classes;  ///< 0 for a number.
  ClassBalance balance;

  /// With so few, validation rows could not tell when to stop and would be missed in training. Penalties on the weights
  /// prevent overfitting instead.
  bool few_rows() const { return rows < std::max<std::size_t>(2000, 20 * columns); }
  /// The same holds for a larger table with few rows outside its main class: under 15 of those would validate.
  bool rare_class() const { return !few_rows() && balance.minority_share * static_cast<double>(rows) < 150; }
};

/// What `auto` stands for in these four settings.
struct AutoValues {
  std::vector<std::size_t> hidden;
  double rate;
  double weight_decay;
  double sparsity;
};

AutoValues auto_values(Stage stage, TableSize size) {
  // Like a prior, a penalty counts for less as the rows grow. The added 200 keep it from driving all
  // weights to zero on a tiny table. Row weights are scaled so that a row of the smaller classes counts as one.
  const double prior = 1 / (static_cast<double>(size.rows) / size.balance.minority_weight + 200);
  // For an exact logical concept: among many units, some start near each of its terms, and a light L1 penalty removes
  // the others.
  if (stage != Stage::ordinary) return {{256}, 0.015, 0, 0.07 * prior};
  // Of hundreds of columns some fit the labels by chance, so more columns need a stronger L1 penalty.
  const double against_chance = std::min(static_cast<double>(size.columns) / 100 * prior, 0.005);
  const auto sparsity = [&](double strength) { return std::max(strength * prior, against_chance); };
  if (size.classes == 0) return {{64, 32}, 0.004, 1 * prior, sparsity(1)};
  if (size.rare_class()) {
    // The more inputs, the easier it is to single out a few rows by chance.
    const double strength = std::min(0.4 * std::sqrt(static_cast<double>(size.inputs)), 5.0);
    return {{32}, 0.005, 0.3 * prior, sparsity(strength)};
  }
  if (size.few_rows() && size.classes > 2) return {{128}, 0.005, 0.7 * prior, sparsity(0.35)};
  if (size.few_rows()) return {{32}, 0.005, 2 * prior, sparsity(1.2)};
  if (size.classes > 2) return {{128, 64}, 0.005, 0.1 * prior, sparsity(0.2)};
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

void check_for_number(const TrainingOptions& options) {
  if (options.model != NetworkModel::mlp)
    throw InputError("network.model: only mlp can predict a number; with network.hidden=none it is one layer");
  if (options.stop && std::ranges::count(*options.stop, StopReason::no_correction) > 0)
    throw InputError("network.stop: no_correction is for classes, and the label is a number");
}

Output output_units(const TrainingOptions& options, TableSize size) {
  if (size.classes == 0) return Output::number;
  if (options.model == NetworkModel::perceptron) return Output::step;
  return options.model == NetworkModel::mlp && options.loss == Loss::cross_entropy ? Output::softmax : Output::logistic;
}

std::vector<StopReason> usual_stop(NetworkModel model, TableSize size) {
  if (model == NetworkModel::perceptron) return {StopReason::no_correction};
  if (model == NetworkModel::sigmoid) return {StopReason::plateau};
  return size.few_rows() || size.rare_class() ? std::vector<StopReason>{} : std::vector{StopReason::validation};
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

/// Category inputs cost a row one addition a column, not one an input. The constants are rough costs, in
/// multiplications, of what else is done for each row, each weight and each batch.
std::size_t work_of_batch(const Plan& plan, const Encoding& encoding) {
  const std::size_t units = plan.layers[0].units;
  const std::size_t dense_weights = plan.weight_count() - units * (encoding.size - encoding.dense());
  const std::size_t per_row = dense_weights + 4 * units * encoding.categories.size();
  return plan.batch * (3 * per_row + 1000) + 20 * plan.weight_count() + 10'000;
}

void check_memory(const Plan& plan, const Encoding& encoding) {
  if (plan.weight_count() > most_weights) {
    throw InputError(
        "a network with {} inputs would have {} weights, and the limit is {}: lower network.hidden, or put "
        "columns with many categories in data.ignore",
        encoding.size, plan.weight_count(), most_weights);
  }
  std::size_t cells = encoding.dense() + encoding.categories.size();
  for (const LayerPlace& layer : plan.layers) cells += 2 * layer.units;
  if (plan.batch * cells > most_batch_cells)
    throw InputError("network.batch: at most {} rows fit in a batch of this network", most_batch_cells / cells);
}

/// A trial where the table may be a logical concept, and the user has left the settings that it varies at `auto`.
Stage first_stage(const TrainingOptions& options, const Encoding& encoding, TableSize size) {
  const bool untuned = output_units(options, size) == Output::softmax && options.optimizer == Optimizer::adam &&
                       !options.hidden && !options.rate && !options.weight_decay && !options.sparsity;
  const bool small = size.few_rows() && encoding.size <= 500;
  return untuned && small && encoding.numbers.empty() ? Stage::trial : Stage::ordinary;
}

std::vector<std::size_t> layer_widths(const TrainingOptions& options, const AutoValues& automatic,
                                      std::size_t classes) {
  const bool mlp = options.model == NetworkModel::mlp;
  std::vector<std::size_t> widths = options.hidden.value_or(mlp ? automatic.hidden : std::vector<std::size_t>());
  if (!mlp && !widths.empty()) throw InputError("network.hidden: only network.model=mlp has hidden layers");
  widths.push_back(classes == 0 || (!mlp && classes == 2) ? 1 : classes);
  return widths;
}

void choose_steps(Plan& plan, const TrainingOptions& options, const AutoValues& automatic) {
  const bool mlp = options.model == NetworkModel::mlp;
  const bool adam = mlp && options.optimizer == Optimizer::adam;
  const bool cross_entropy = plan.output == Output::softmax;
  const bool penalised = cross_entropy || plan.output == Output::number;
  plan.optimizer = adam ? Optimizer::adam : Optimizer::sgd;
  plan.momentum = mlp ? options.momentum : 0;
  plan.rate = options.rate.value_or(adam ? automatic.rate : (cross_entropy ? 0.02 : penalised ? 0.005 : 0.1));
  plan.averaging = options.averaging.value_or(adam ? 3 : 0);
  plan.weight_decay = options.weight_decay.value_or(penalised ? automatic.weight_decay : 0);
  plan.sparsity = options.sparsity.value_or(penalised ? automatic.sparsity : 0);
}

void choose_stops(Plan& plan, const TrainingOptions& options, TableSize size) {
  plan.epochs = options.epochs.value_or(usual_epochs(size.rows, plan.batch));
  plan.stop = options.stop.value_or(usual_stop(options.model, size));
  plan.validation_fraction = plan.stops_on(StopReason::validation) ? options.validation_fraction : 0;
  if (plan.stage == Stage::trial) plan.validation_fraction = 0.2;
  plan.patience = options.patience;
  plan.tolerance = options.tolerance;
  plan.target_error = options.target_error;
}

}  // namespace

Plan make_plan(const TrainingOptions& options, const Encoding& encoding, const TrainingData& data,
               const ClassBalance& balance, std::optional<Stage> stage) {
  const TableSize size{data.table.rows, encoding.columns.size(), encoding.size, data.class_names.size(), balance};
  Plan plan{};
  plan.stage = stage.value_or(first_stage(options, encoding, size));
  const AutoValues automatic = auto_values(plan.stage, size);
  plan.inputs = options.inputs;
  plan.layers = placed_layers(encoding.size, layer_widths(options, automatic, size.classes));
  plan.activation = options.activation;
  plan.output = output_units(options, size);
  if (plan.output == Output::number) {
    check_for_number(options);
    plan.scale = NumberScale::fitted_to(data.numbers, data.weights);
  }
  const std::size_t batch =
      options.model == NetworkModel::mlp ? usual_batch(size.rows, encoding.size - encoding.dense()) : 1;
  plan.batch = std::min(size.rows, options.batch.value_or(batch));
  plan.batch_work = work_of_batch(plan, encoding);
  choose_steps(plan, options, automatic);
  choose_stops(plan, options, size);
  check_memory(plan, encoding);
  return plan;
}

bool Plan::stops_on(StopReason reason) const { return std::ranges::find(stop, reason) != stop.end(); }

bool Plan::threaded() const { return batch_work > 100'000'000; }

}  // namespace rulegen::training
