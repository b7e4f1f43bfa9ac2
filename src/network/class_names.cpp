#include "class_names.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"

namespace rulegen::importer {
namespace {

enum class Evidence { any, overwhelming };

/// How well each output goes with the name of each. The measure is the number of rows where the one wins and the other
/// is the label. Where one output always wins, as with a rare class, it is how far beyond chance the AUC is.
class Agreement {
 public:
  Agreement(const Names& names, const LabelledAnswers& rows)
      : size_(names.size()), by_auc_(rows.one_answer()), cells_(size_ * size_) {
    std::vector<std::size_t> output_of_label;
    for (const std::string& label : rows.label_names) {
      output_of_label.push_back(std::ranges::find(names, label) - names.begin());
    }
    const auto add = [&](std::size_t output, std::size_t label, double amount) {
      if (output_of_label[label] < size_) cells_[output * size_ + output_of_label[label]] += amount;
    };
    for (std::size_t row = 0; !by_auc_ && row < rows.labels.size(); ++row) add(rows.answers[row], rows.labels[row], 1);
    for (std::size_t output = 0; by_auc_ && output < size_; ++output) {
      const std::vector<Separation> by_label = separations(rows, output);
      for (std::size_t label = 0; label < by_label.size(); ++label) add(output, label, by_label[label].z);
    }
  }

  double of(std::size_t output, std::size_t labelled) const { return cells_[output * size_ + labelled]; }

  /// Whether renaming so many `outputs` is called for, when their summed agreement would go from `now` to `then`.
  bool is_enough(double now, double then, std::size_t outputs, Evidence needed) const {
    if (needed == Evidence::any) return then > now;
    if (by_auc_) return then - now > 6 * static_cast<double>(outputs);  // From three standard errors below to above.
    return then > 2 * now && then - now > 3 * std::sqrt(then + now);
  }

  /// For each output, the one whose name suits it: the best agreements pair up first.
  std::vector<std::size_t> pairing() const {
    std::vector<std::size_t> cells(cells_.size());
    std::iota(cells.begin(), cells.end(), 0);
    const auto strength = [&](std::size_t cell) { return std::pair(cells_[cell], cell / size_ == cell % size_); };
    std::ranges::stable_sort(cells, std::greater<>(), strength);
    std::vector<std::size_t> suited(size_, size_);
    std::vector<bool> taken(size_);
    for (const std::size_t cell : cells) {
      if (suited[cell / size_] != size_ || taken[cell % size_]) continue;
      suited[cell / size_] = cell % size_;
      taken[cell % size_] = true;
    }
    return suited;
  }

 private:
  std::size_t size_;
  bool by_auc_;
  std::vector<double> cells_;
};

bool has_all(const Names& names, std::span<const std::string> labels) {
  return std::ranges::all_of(labels, [&](const std::string& label) { return std::ranges::count(names, label) > 0; });
}

/// `names` as the labels spell them. Nothing when no name is a label, or when the counts agree and the names do not.
std::optional<Names> spelled_as_labels(Names names, std::span<const std::string> label_names) {
  std::vector<bool> spelled(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) spelled[i] = std::ranges::count(label_names, names[i]) > 0;
  for (const std::string& label : label_names) {
    const auto match = match_class(label, names);
    if (!match || spelled[*match]) continue;
    names[*match] = label;
    spelled[*match] = true;
  }
  if (std::ranges::count(spelled, true) == 0) return std::nullopt;
  if (names.size() == label_names.size() && !has_all(names, label_names)) return std::nullopt;
  return names;
}

bool are_positions(std::span<const std::string> names) {
  std::size_t position = 0;
  return std::ranges::all_of(names, [&](const std::string& name) { return name == std::to_string(position++); });
}

/// The names that `count` outputs most likely have: their positions if the labels are such, else the sorted labels.
std::optional<Names> obvious_order(std::size_t count, std::span<const std::string> label_names) {
  Names names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = std::to_string(i);
  const auto is_position = [&](const std::string& label) { return match_class(label, names).has_value(); };
  if (std::ranges::all_of(label_names, is_position)) return spelled_as_labels(names, label_names);
  if (label_names.size() != count) return std::nullopt;
  names.assign(label_names.begin(), label_names.end());
  sort_names(names);
  return names;
}

/// Another order of `names` under which the answers fit the labels better, if there is such evidence for one.
std::optional<Names> better_order(const Names& names, const LabelledAnswers& rows, Evidence needed) {
  const Agreement agreement(names, rows);
  const std::vector<std::size_t> suited = agreement.pairing();
  Names better = names;
  std::vector<bool> seen(names.size());
  // Each cycle of the pairing is judged alone, so that a large class cannot hide two small ones that are swapped.
  for (std::size_t start = 0; start < names.size(); ++start) {
    std::vector<std::size_t> cycle;
    double right_now = 0;
    double right_then = 0;
    for (std::size_t output = start; !seen[output]; output = suited[output]) {
      seen[output] = true;
      cycle.push_back(output);
      right_now += agreement.of(output, output);
      right_then += agreement.of(output, suited[output]);
    }
    if (!agreement.is_enough(right_now, right_then, cycle.size(), needed)) continue;
    for (const std::size_t output : cycle) better[output] = names[suited[output]];
  }
  return better == names ? std::nullopt : std::optional(better);
}

}  // namespace

Names fitting_own_names(const Names& own, bool named, const LabelledAnswers& rows) {
  const auto spelled = spelled_as_labels(own, rows.label_names);
  // Positions are what a network learns from encoded labels, so they count as names only if the labels are positions.
  if (named && spelled && (!are_positions(own) || has_all(*spelled, rows.label_names))) return *spelled;
  const auto obvious = are_positions(own) ? obvious_order(own.size(), rows.label_names) : std::nullopt;
  if (!obvious) {
    throw InputError(
        "its classes ({}) do not fit the table's labels ({}). Set network.classes to the labels in the order of its "
        "outputs, or data.target to the label column",
        joined(own), joined(rows.label_names));
  }
  if (const auto better = better_order(*obvious, rows, Evidence::any)) {
    throw InputError(
        "it does not name its classes, and the order {} does not fit the table's labels. Set network.classes to the "
        "labels in the order of its outputs; the answers suggest network.classes=[{}]",
        joined(*obvious), joined(*better, ","));
  }
  return *obvious;
}

Names fitting_given_names(const Names& given, const LabelledAnswers& rows) {
  const auto spelled = spelled_as_labels(given, rows.label_names);
  if (!spelled) {
    throw InputError("network.classes ({}) does not fit the table's labels ({})", joined(given),
                     joined(rows.label_names));
  }
  if (const auto better = better_order(*spelled, rows, Evidence::overwhelming)) {
    throw InputError("the order of network.classes does not fit the table's labels; the answers suggest [{}]",
                     joined(*better, ","));
  }
  return *spelled;
}

}  // namespace rulegen::importer
