#include "rulegen/training/training_options.hpp"

#include <algorithm>
#include <string>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

bool spells(const SettingValue& value, std::string_view word) {
  return value.size() == 1 && lower_case(trimmed(value[0])) == word;
}

template <class Item>
void list_or_auto(SettingTable& table, const char* key, std::optional<std::vector<Item>>& field,
                  const std::string& allowed, Item (*parse)(const std::string&), std::string (*spell)(Item),
                  const char* help) {
  const auto set = [&field, parse](const SettingValue& value) {
    if (spells(value, "auto")) return field.reset();
    std::vector<Item> items(spells(value, "none") ? 0 : value.size());
    std::transform(value.begin(), value.begin() + std::ssize(items), items.begin(), parse);
    field = items;
  };
  const auto get = [&field, spell] {
    if (!field || field->empty()) return SettingValue{field ? "none" : "auto"};
    SettingValue value(field->size());
    std::ranges::transform(*field, value.begin(), spell);
    return value;
  };
  table.add({key, Setting::Kind::list, {"auto"}, "auto, none, or a list of " + allowed, help, set, get});
}

std::size_t parse_units(const std::string& text) {
  return static_cast<std::size_t>(checked_number(text, {1, 4096}, true));
}
std::string spell_units(std::size_t units) { return std::to_string(units); }

std::vector<std::string> stop_names() {
  return {"epochs", "no_correction", "plateau", "stable_weights", "target_error", "validation"};
}
StopReason parse_stop(const std::string& text) { return static_cast<StopReason>(checked_choice(text, stop_names())); }
std::string spell_stop(StopReason reason) { return stop_names()[static_cast<std::size_t>(reason)]; }

void declare_shape(SettingTable& table, TrainingOptions& options) {
  table.choice("network.model", options.model, NetworkModel::mlp, {"mlp", "perceptron", "sigmoid"},
               "A multilayer perceptron, or one layer of step units or of sigmoid units that learns row by row.");
  table.choice(
      "network.inputs", options.inputs, NetworkInputs::scaled, {"scaled", "raw", "attributes"},
      "What the network is fed: scaled numbers, the numbers as they are, or the paper's attributes as +1 and -1.");
  list_or_auto(table, "network.hidden", options.hidden, "1 to 4096", parse_units, spell_units,
               "The units in each hidden layer.");
  table.choice("network.activation", options.activation, Activation::relu, {"relu", "tanh", "logistic"},
               "The hidden units' function.");
  table.choice(
      "network.loss", options.loss, Loss::cross_entropy, {"cross_entropy", "squared"},
      "For an mlp of classes: cross-entropy on a softmax, or squared error on a logistic unit for each class.");
}

void declare_steps(SettingTable& table, TrainingOptions& options) {
  table.choice("network.optimizer", options.optimizer, Optimizer::adam, {"adam", "sgd"},
               "For mlp: Adam, or gradient descent with momentum.");
  table.number_or_auto("network.rate", options.rate, {1e-12, 1e6}, "The learning rate.");
  table.number("network.momentum", options.momentum, 0.9, {0, 0.9999},
               "For mlp: the share of the last step that the next one keeps.");
  table.number_or_auto("network.batch", options.batch, {1, 1e9}, "The rows behind each update; 1 is row by row.");
  table.number_or_auto("network.weight_decay", options.weight_decay, {0, 100},
                       "The penalty on half the sum of the squared weights (L2).");
  table.number_or_auto("network.sparsity", options.sparsity, {0, 100},
                       "The penalty on the sum of the weights' sizes (L1), which silences columns that do not help.");
  table.number_or_auto("network.averaging", options.averaging, {0, 1000},
                       "The network gets the running average of the weights over about this many epochs; 0 for none.");
}

void declare_stopping(SettingTable& table, TrainingOptions& options) {
  table.number_or_auto("network.epochs", options.epochs, {1, 100'000}, "The most passes over the training rows.");
  list_or_auto(table, "network.stop", options.stop, joined(stop_names()), parse_stop, spell_stop,
               "What ends training before the epoch limit.");
  table.number("network.validation_fraction", options.validation_fraction, 0.1, {0.001, 0.5},
               "For the validation stop: the share of the training rows set aside, up to 20,000 rows.");
  table.number("network.patience", options.patience, 15, {1, 100'000},
               "For the plateau and validation stops: the epochs to wait for a lower loss.");
  table.number("network.tolerance", options.tolerance, 1e-4, {0, 1000},
               "A change in the loss, or in a weight over an epoch, that counts as none.");
  table.number("network.target_error", options.target_error, 0.01, {0, 1000},
               "For the target_error stop: the mean loss of an epoch that is low enough.");
}

}  // namespace

void TrainingOptions::declare(SettingTable& table) {
  declare_shape(table, *this);
  declare_steps(table, *this);
  declare_stopping(table, *this);
}

}  // namespace rulegen
