#include "rulegen/sample/draw.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "plan.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/sample/binning.hpp"
#include "rulegen/sample/queries.hpp"
#include "strata.hpp"
#include "weights.hpp"

namespace rulegen {
namespace {

constexpr std::size_t block_rows = 2048;
/// For a model that only one thread may call.
constexpr std::size_t cells_in_one_call = 4 << 20;

/// Binned rows, not yet weighted.
struct Batch {
  std::vector<Bin> bins;
  std::vector<ClassId> answers;
  std::vector<std::uint8_t> strata;
  std::vector<float> factors;  ///< What each row counts for beside the others of its kind.
  std::vector<float> values;
  std::vector<float> numbers;
};

/// One block of queries, from when it is made until it is answered.
struct Queries {
  Table table;
  Random random;
  std::vector<RowIndex> origins;
};

/// A weight to within a tenth, since the search needs the rows of a word to weigh the same.
float coarse(double weight) { return static_cast<float>(std::exp2(std::round(4 * std::log2(weight)) / 4)); }

double median_of(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

Table joined_tables(std::span<const Queries> parts) {
  Table all = parts.front().table;
  for (const Queries& part : parts.subspan(1)) {
    all.rows += part.table.rows;
    for (std::size_t i = 0; i < all.columns.size(); ++i) {
      std::ranges::copy(part.table.columns[i].numbers, std::back_inserter(all.columns[i].numbers));
      std::ranges::copy(part.table.columns[i].codes, std::back_inserter(all.columns[i].codes));
    }
  }
  return all;
}

Outcomes part_of(const Outcomes& all, std::size_t first, std::size_t rows) {
  const auto part = [&](const auto& items) {
    return items.empty() ? items : std::decay_t<decltype(items)>(items.begin() + first, items.begin() + first + rows);
  };
  return {part(all.classes), part(all.numbers), part(all.doubts)};
}

class Sampler {
 public:
  Sampler(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
          std::uint64_t seed)
      : rows_(rows), options_(options), seed_(seed), plan_(rows, options, exclude, seed), columns_(plan_.columns) {}

  Samples draw() {
    if (rows_.oracle) run_pilot();
    choose_bins();
    if (!rows_.answers.numbers.empty()) typical_number_ = median_of(rows_.answers.numbers);
    const Batch real = real_batch(plan_.real, rows_.keep_values);
    Samples samples{weighted(real, ask(plan_.queries, "queries", rows_.keep_values), plan_.stands_for, true)};
    // The validation rows always have their values, to try whether a score would do better.
    if (!plan_.held_out.empty()) {
      const std::vector<double> evenly(rows_.classes.size(), 1);
      samples.held_out = weighted(real_batch(plan_.held_out, true), {}, evenly, true);
    } else if (rows_.oracle) {
      samples.held_out = weighted(real, ask(plan_.validation_queries, "held out", true), plan_.stands_for, false);
    } else {
      samples.held_out = samples.fit;
    }
    return samples;
  }

 private:
  /// A first batch of queries shows where the network is unsure, and so where cuts belong.
  void run_pilot() {
    // A second tree pays when each row gives rise to many queries.
    const std::size_t trees = plan_.queries > 8 * plan_.real.size() ? 2 : 1;
    std::vector<std::int32_t> groups(rows_.groups.empty() ? 0 : plan_.real.size());
    for (std::size_t i = 0; i < groups.size(); ++i) groups[i] = rows_.groups[plan_.real[i]];
    maker_.emplace(rows_.table.select(plan_.real), trees, seed_, rows_.one_hot, groups);
    boosts_ = plan_.class_boosts(rows_);
    if (!rows_.weights.empty() || std::ranges::max(boosts_) > 1) {
      std::vector<double> shares;
      for (const RowIndex row : plan_.real) {
        const ClassId answer = rows_.answers.classes[row];
        shares.push_back(boosts_[answer] * (rows_.weights.empty() ? 1 : rows_.weights[row]));
      }
      maker_->draw_rows_by(shares);
    }
    Random random(seed_, "pilot");
    pilot_ = maker_->empty_table();
    std::vector<ClassId> origins;
    for (const RowIndex row :
         maker_->fill(pilot_, std::clamp(plan_.queries / 32, block_rows, 16 * block_rows), random)) {
      origins.push_back(rows_.answers.classes[plan_.real[row]]);
    }
    const Outcomes answers = rows_.oracle(pilot_);
    strata_.emplace(answers, origins, plan_.kept_share);
    pilot_ = pilot_.select(plan_.queries == 0 ? std::vector<RowIndex>() : thinned(answers, random));
  }

  std::vector<RowIndex> thinned(const Outcomes& answers, Random& random) const {
    std::vector<RowIndex> kept;
    for (RowIndex row = 0; row < answers.classes.size(); ++row) {
      if (random.chance(strata_->chance_to_keep(strata_->of(answers, row)))) kept.push_back(row);
    }
    return kept;
  }

  Binning binning_of(std::size_t index) const {
    const Column& column = rows_.table.columns[index];
    if (options_.cuts == CutPlacement::mean) return mean_binning(column);
    const std::size_t affordable = plan_.affordable_tests(column);
    if (!column.numeric()) return learned_binning(column, {}, affordable);
    const std::size_t real = std::min(plan_.real.size(), pilot_.rows > 0 ? pilot_.rows / 2 : 8 * block_rows);
    std::vector<double> focus = pilot_.rows > 0 ? pilot_.columns[index].numbers : std::vector<double>();
    for (const RowIndex row : std::span(plan_.real).first(real)) focus.push_back(column.numbers[row]);
    const auto own = rows_.thresholds.find(column.name);
    return learned_binning(column, std::move(focus), std::min(affordable, options_.max_cuts),
                           own == rows_.thresholds.end() ? std::span<const double>() : own->second);
  }

  void choose_bins() {
    binnings_.resize(columns_.size());
    parallel_for(columns_.size(), [&](std::size_t i) { binnings_[i] = binning_of(columns_[i]); });
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const Column& column = rows_.table.columns[columns_[i]];
      binners_.emplace_back(binnings_[i], column);
      const std::size_t named = binnings_[i].categories.size();
      if (named < column.categories.size() && named == plan_.affordable_tests(column)) {
        say("Rules can name only the {} commonest of the {} categories of '{}'", named, column.categories.size(),
            column.name);
      }
    }
  }

  Batch real_batch(std::span<const RowIndex> rows, bool keep_values) const {
    Batch batch = batch_of(rows_.table, rows_.answers, rows, keep_values);
    batch.factors.assign(rows.size(), 1);
    if (rows_.weights.empty()) return batch;
    const double mean =
        std::reduce(rows_.weights.begin(), rows_.weights.end()) / static_cast<double>(rows_.weights.size());
    std::ranges::transform(rows, batch.factors.begin(),
                           [&](RowIndex row) { return coarse(rows_.weights[row] / mean); });
    return batch;
  }

  Batch query_batch(Queries& queries, const Outcomes& answers, bool keep_values) const {
    const std::vector<RowIndex> kept = thinned(answers, queries.random);
    Batch batch = batch_of(queries.table, answers, kept, keep_values);
    for (const RowIndex row : kept) {
      batch.factors.push_back(static_cast<float>(1 / boosts_[rows_.answers.classes[plan_.real[queries.origins[row]]]]));
    }
    return batch;
  }

  Batch batch_of(const Table& table, const Outcomes& answers, std::span<const RowIndex> rows, bool keep_values) const {
    Batch batch{std::vector<Bin>(rows.size() * columns_.size())};
    parallel_for((rows.size() + block_rows - 1) / block_rows, [&](std::size_t block) {
      const std::size_t first = block * block_rows;
      for (std::size_t i = 0; i < columns_.size(); ++i) {
        binners_[i].write(table.columns[columns_[i]], rows.subspan(first, std::min(block_rows, rows.size() - first)),
                          batch.bins.data() + first * columns_.size() + i, columns_.size());
      }
    });
    for (const RowIndex row : rows) {
      batch.answers.push_back(answers.classes[row]);
      if (!answers.numbers.empty()) batch.numbers.push_back(static_cast<float>(answers.numbers[row] - typical_number_));
      batch.strata.push_back(strata_ ? strata_->of(answers, row) : 0);
    }
    if (keep_values) batch.values = values_of(table, rows);
    return batch;
  }

  std::vector<float> values_of(const Table& table, std::span<const RowIndex> rows) const {
    const auto length = static_cast<std::size_t>(std::ranges::count_if(binnings_, &Binning::numeric));
    std::vector<float> values(rows.size() * length);
    for (std::size_t i = 0, place = 0; i < columns_.size(); ++i) {
      if (!binnings_[i].numeric()) continue;
      const std::vector<double>& cells = table.columns[columns_[i]].numbers;
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const double offset = cells[rows[row]] - binnings_[i].typical;
        values[row * length + place] = std::isnan(offset) ? 0 : static_cast<float>(std::clamp(offset, -1e15, 1e15));
      }
      ++place;
    }
    return values;
  }

  std::vector<Batch> ask(std::size_t count, std::string_view purpose, bool keep_values) const {
    std::vector<Batch> batches((count + block_rows - 1) / block_rows);
    // A table is reused from block to block, since its categories may be costly to copy.
    const std::size_t at_once =
        rows_.thread_safe ? 4 * thread_count()
                          : std::max<std::size_t>(1, cells_in_one_call / block_rows / rows_.table.columns.size());
    if (batches.empty()) return batches;
    std::vector<Queries> queries(std::min(batches.size(), at_once), {maker_->empty_table()});
    const auto make = [&](Queries& own, std::size_t block) {
      own.random = Random(seed_, purpose, block);
      own.origins = maker_->fill(own.table, std::min(block_rows, count - block * block_rows), own.random);
    };
    if (rows_.thread_safe) {
      parallel_for(queries.size(), [&](std::size_t i) {
        for (std::size_t block = i; block < batches.size(); block += queries.size()) {
          make(queries[i], block);
          batches[block] = query_batch(queries[i], rows_.oracle(queries[i].table), keep_values);
        }
      });
      return batches;
    }
    for (std::size_t first = 0; first < batches.size(); first += queries.size()) {
      const auto round = std::span(queries).first(std::min(queries.size(), batches.size() - first));
      parallel_for(round.size(), [&](std::size_t i) { make(round[i], first + i); });
      const Outcomes all = rows_.oracle(joined_tables(round));
      parallel_for(round.size(), [&](std::size_t i) {
        batches[first + i] = query_batch(round[i], part_of(all, i * block_rows, round[i].table.rows), keep_values);
      });
    }
    return batches;
  }

  Sample weighted(const Batch& real, const std::vector<Batch>& queries, const std::vector<double>& stands_for,
                  bool with_real) const {
    Sample sample{binnings_, rows_.classes};
    sample.typical_number = typical_number_;
    Weights weights(stands_for);
    std::size_t rows = real.answers.size();
    for (std::size_t row = 0; row < rows; ++row)
      weights.count_real(real.answers[row], real.strata[row], real.factors[row]);
    for (const Batch& batch : queries) {
      rows += batch.answers.size();
      for (std::size_t row = 0; row < batch.answers.size(); ++row) {
        weights.count_query(batch.answers[row], batch.strata[row], batch.factors[row],
                            strata_->chance_to_keep(batch.strata[row]));
      }
    }
    weights.settle(with_real, options_.balance_classes, !rows_.answers.numbers.empty());

    sample.bins.reserve(rows * columns_.size());
    const auto append = [&](const Batch& batch, bool is_real) {
      sample.bins.insert(sample.bins.end(), batch.bins.begin(), batch.bins.end());
      sample.values.insert(sample.values.end(), batch.values.begin(), batch.values.end());
      sample.numbers.insert(sample.numbers.end(), batch.numbers.begin(), batch.numbers.end());
      sample.answers.insert(sample.answers.end(), batch.answers.begin(), batch.answers.end());
      for (std::size_t row = 0; row < batch.answers.size(); ++row) {
        sample.weights.push_back(is_real ? weights.of_real(batch.answers[row], batch.factors[row])
                                         : weights.of_query(batch.answers[row], batch.strata[row], batch.factors[row]));
      }
    };
    if (with_real) append(real, true);
    sample.real_rows = sample.rows();
    for (const Batch& batch : queries) append(batch, false);
    return sample;
  }

  const AnsweredRows& rows_;
  const SampleOptions& options_;
  std::uint64_t seed_;
  const SamplePlan plan_;
  const std::vector<std::size_t>& columns_;

  std::optional<QueryMaker> maker_;
  std::optional<Strata> strata_;
  std::vector<double> boosts_;
  double typical_number_ = 0;
  Table pilot_;
  std::vector<Binning> binnings_;
  std::vector<Binner> binners_;
};

}  // namespace

Samples draw_samples(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
                     std::uint64_t seed) {
  check_sample(rows.table, rows.classes.size(), options, exclude);
  if (!rows.classes.empty()) return Sampler(rows, options, exclude, seed).draw();

  // The rows of a number are all of one class.
  const auto of_one_class = [](Outcomes outcomes) {
    outcomes.classes.assign(outcomes.numbers.size(), 0);
    return outcomes;
  };
  const Outcomes answers = of_one_class(rows.answers);
  const std::vector<std::string> one_class(1);
  const Oracle oracle =
      rows.oracle ? Oracle([&](const Table& table) { return of_one_class(rows.oracle(table)); }) : nullptr;
  const AnsweredRows classed{rows.table,  answers,      one_class,       oracle,           rows.one_hot,
                             rows.groups, rows.weights, rows.thresholds, rows.thread_safe, rows.keep_values};
  return Sampler(classed, options, exclude, seed).draw();
}

}  // namespace rulegen
