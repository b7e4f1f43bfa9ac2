#include "reliance.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>

#include "rulegen/core/random.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/data/whole_groups.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_pairs = 2000;
/// Fewer serve only to find the columns that deserve a closer look.
constexpr std::size_t least_trusted_pairs = 250;
constexpr std::size_t least_screening_pairs = 24;
constexpr std::size_t closer_looks = 10;
constexpr std::size_t cells_at_once = 1 << 21;
/// The model clearly relies on a column whose shuffling does this share of what swapping the whole row does.
constexpr double clear_reliance = 0.04;

/// Rows, each with a donor whose cell it takes in place of its own. Half are drawn as if all outcomes were equally
/// common, and weighed back, since a plain sample would hardly meet a class of 0.1%.
struct RowPairs {
  RowPairs(const JudgedRows& all, std::size_t classes, std::size_t count, std::uint64_t seed) {
    const auto weight = [&](std::size_t row) { return all.weights.empty() ? 1 : all.weights[row]; };
    const auto outcome = [&](std::size_t row) { return all.answers.classes.empty() ? 0 : all.answers.classes[row]; };
    std::vector<double> totals(std::max<std::size_t>(classes, 1));
    for (std::size_t row = 0; row < all.table.rows; ++row) totals[outcome(row)] += weight(row);
    const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
    const auto occurring = static_cast<double>(std::ssize(totals) - std::ranges::count(totals, 0.0));
    const auto boost = [&](std::size_t row) { return (1 + total / (occurring * totals[outcome(row)])) / 2; };

    std::vector<double> reach(all.table.rows);
    for (std::size_t row = 0; row < reach.size(); ++row)
      reach[row] = (row > 0 ? reach[row - 1] : 0) + weight(row) * boost(row);
    Random random(seed, "reliance");
    for (std::size_t i = 0; i < count; ++i) {
      const double place = (static_cast<double>(i) + random.unit()) / static_cast<double>(count) * reach.back();
      rows.push_back(static_cast<RowIndex>(std::upper_bound(reach.begin(), reach.end() - 1, place) - reach.begin()));
    }
    donors.resize(count);
    std::iota(donors.begin(), donors.end(), 0);
    random.shuffle(donors);
    for (std::size_t i = 0; i < count; ++i) weights.push_back(1 / (boost(rows[i]) * boost(rows[donors[i]])));
  }

  /// The mean over the pairs.
  double mean(const std::function<double(std::size_t)>& change) const {
    double sum = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) sum += weights[i] * change(i);
    return sum / std::accumulate(weights.begin(), weights.end(), 0.0);
  }

  std::vector<RowIndex> rows;
  std::vector<std::size_t> donors;  ///< Positions in `rows`.
  std::vector<double> weights;
};

double outcome_change(const Outcomes& one, std::size_t row, const Outcomes& other, std::size_t other_row) {
  if (one.classes.empty()) return std::abs(one.numbers[row] - other.numbers[other_row]);
  return one.classes[row] != other.classes[other_row] ? 1 : 0;
}

/// Gives `count` rows from `first` on the cells of other rows.
void copy_cells(Column& to, std::size_t first, const Column& from, const std::function<RowIndex(std::size_t)>& source,
                std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    if (from.numeric()) {
      to.numbers[first + i] = from.numbers[source(i)];
    } else {
      to.codes[first + i] = from.codes[source(i)];
    }
  }
}

/// For each of `shuffled`, the mean change in what `predict` gives. `narrow` has the pairs' rows, in their order.
/// Several columns are tried in one large table, since a call of a model can cost more than its rows do.
std::vector<double> shuffle_each(const Table& narrow, const RowPairs& pairs, std::span<Reliance* const> shuffled,
                                 const std::function<Outcomes(const Table&)>& predict) {
  if (shuffled.empty()) return {};
  const std::size_t count = pairs.rows.size();
  const std::size_t most_copies = std::max<std::size_t>(1, cells_at_once / (count * narrow.columns.size()));
  const std::size_t batches = (shuffled.size() + most_copies - 1) / most_copies;
  const std::size_t copies = (shuffled.size() + batches - 1) / batches;
  std::vector<RowIndex> repeated(copies * count);
  for (std::size_t i = 0; i < repeated.size(); ++i) repeated[i] = static_cast<RowIndex>(i % count);
  Table batch = narrow.select(repeated);
  std::map<std::string_view, std::size_t> positions;
  for (const Column& column : narrow.columns) positions.emplace(column.name, positions.size());

  const Outcomes before = predict(narrow);
  std::vector<double> changes;
  for (std::size_t first = 0; first < shuffled.size(); first += copies) {
    const auto tried = shuffled.subspan(first, std::min(copies, shuffled.size() - first));
    const auto fill = [&](const std::function<RowIndex(std::size_t)>& source) {
      for (std::size_t copy = 0; copy < tried.size(); ++copy) {
        for (const std::string& name : tried[copy]->columns) {
          if (const auto at = positions.find(name); at != positions.end())
            copy_cells(batch.columns[at->second], copy * count, narrow.columns[at->second], source, count);
        }
      }
    };
    fill([&](std::size_t i) { return static_cast<RowIndex>(pairs.donors[i]); });
    const Outcomes after = predict(batch);
    fill([](std::size_t i) { return static_cast<RowIndex>(i); });
    for (std::size_t copy = 0; copy < tried.size(); ++copy)
      changes.push_back(pairs.mean([&](std::size_t i) { return outcome_change(before, i, after, copy * count + i); }));
  }
  return changes;
}

/// An entry for each input column, but one for all of a one-hot group.
std::vector<Reliance> input_columns(const Subject& subject, std::span<const std::string> exclude) {
  std::map<std::string_view, const OneHotGroup*> groups;
  for (const OneHotGroup& group : subject.layout.one_hot) {
    for (const std::string& column : group.columns) groups[column] = &group;
  }
  std::vector<std::string> names;
  for (const Column& column : subject.train.table.columns) names.push_back(column.name);
  std::set<std::string> excluded;
  for (const auto& position :
       match_columns(with_whole_groups(exclude, subject.train.table, subject.layout.one_hot), names)) {
    if (position) excluded.insert(names[*position]);
  }
  // Someone else's model may read a column that rulegen leaves out.
  const bool may_read_all = !subject.trained && subject.model->answers_queries();
  std::vector<Reliance> inputs;
  std::set<const OneHotGroup*> listed;
  for (const Column& column : subject.train.table.columns) {
    if (!column.left_out.empty() && !may_read_all) continue;
    const auto group = groups.find(column.name);
    if (group != groups.end() && !listed.insert(group->second).second) continue;
    Reliance& input =
        inputs.emplace_back(group == groups.end() ? Reliance{column.name, {column.name}}
                                                  : Reliance{group->second->name, group->second->columns});
    input.excluded =
        std::ranges::any_of(input.columns, [&](const std::string& name) { return excluded.contains(name); });
  }
  return inputs;
}

class RelianceMeter {
 public:
  RelianceMeter(const Subject& subject, const RuleBase& base, const StageSettings& settings)
      : subject_(subject), base_(base), seed_(settings.seed), inputs_(input_columns(subject, settings.limits.exclude)) {
    for (ColumnUse& use : columns_of(base)) used_.insert(std::move(use.name));
  }

  std::vector<Reliance> measured(std::size_t queries) && {
    const RowPairs pairs = pairs_of(most_pairs);
    const Outcomes& answers = subject_.train.answers;
    whole_swap_ = pairs.mean(
        [&](std::size_t i) { return outcome_change(answers, pairs.rows[i], answers, pairs.rows[pairs.donors[i]]); });
    if (answers.classes.empty() && whole_swap_ > 0) unit_ = whole_swap_;
    measure_rules(pairs);
    if (subject_.model->answers_queries() && !inputs_.empty()) measure_model(std::max<std::size_t>(queries / 12, 8000));
    return std::move(inputs_);
  }

 private:
  RowPairs pairs_of(std::size_t count) const { return {subject_.train, subject_.classes.size(), count, seed_}; }

  bool in_rules(const Reliance& input) const {
    return std::ranges::any_of(input.columns, [&](const std::string& name) { return used_.contains(name); });
  }

  void measure_rules(const RowPairs& pairs) {
    Table narrow{subject_.train.table.source, {}, pairs.rows.size()};
    for (const Column& column : subject_.train.table.columns) {
      if (used_.contains(column.name)) narrow.columns.push_back(column.select(pairs.rows));
    }
    std::vector<Reliance*> used;
    for (Reliance& input : inputs_) {
      if (in_rules(input)) used.push_back(&input);
    }
    const std::vector<double> changes = shuffle_each(narrow, pairs, used, [&](const Table& rows) {
      return base_.gives_numbers() ? Outcomes{.numbers = predict_numbers(base_, rows)}
                                   : Outcomes{classify(base_, rows, subject_.classes)};
    });
    for (std::size_t i = 0; i < used.size(); ++i) used[i]->rules = changes[i] / unit_;
  }

  void ask_model(std::span<Reliance* const> inputs, std::size_t count) {
    const RowPairs pairs = pairs_of(count);
    const std::vector<double> changes = shuffle_each(subject_.train.table.select(pairs.rows), pairs, inputs,
                                                     [&](const Table& rows) { return subject_.outcomes_of(rows); });
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      Reliance& input = *inputs[i];
      input.network = changes[i] / unit_;
      // Someone who excluded a column wants to hear of any reliance on it.
      input.overlooked = count >= least_trusted_pairs && !in_rules(input) &&
                         changes[i] > (input.excluded ? 0 : clear_reliance * whole_swap_);
    }
  }

  /// With many columns, each gets a few rows, and those that stand out get more.
  void measure_model(std::size_t budget) {
    std::vector<Reliance*> all;
    for (Reliance& input : inputs_) all.push_back(&input);
    const std::size_t count = std::min(budget / all.size(), most_pairs);
    if (count >= least_trusted_pairs) return ask_model(all, count);

    ask_model(all, std::max(count / 2, least_screening_pairs));
    std::ranges::stable_sort(all, std::greater(),
                             [](const Reliance* input) { return std::pair(input->excluded, input->network); });
    std::vector<Reliance*> closer;
    std::size_t used = 0, unused = 0;
    for (Reliance* input : all) {
      if (++(in_rules(*input) ? used : unused) <= closer_looks) closer.push_back(input);
    }
    ask_model(closer, std::clamp(budget / 2 / closer.size(), least_trusted_pairs, most_pairs));
  }

  const Subject& subject_;
  const RuleBase& base_;
  std::uint64_t seed_;
  std::vector<Reliance> inputs_;
  std::set<std::string> used_;
  double whole_swap_ = 0;  ///< The mean change in the model's outcome when a row takes all its donor's cells.
  double unit_ = 1;        ///< What changes are reported in.
};

}  // namespace

std::vector<Reliance> measure_reliance(const Subject& subject, const RuleBase& base, std::size_t queries,
                                       const StageSettings& settings) {
  return RelianceMeter(subject, base, settings).measured(queries);
}

}  // namespace rulegen
