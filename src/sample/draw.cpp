#include "rulegen/sample/draw.hpp"

#include <algorithm>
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

/// Binned rows, not yet weighted.
struct Batch {
  std::vector<Bin> bins;
  std::vector<ClassId> answers;
  std::vector<std::uint8_t> strata;
  std::vector<float> values;
};

class Sampler {
 public:
  Sampler(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
          std::uint64_t seed)
      : rows_(rows), options_(options), seed_(seed), plan_(rows, options, exclude, seed), columns_(plan_.columns) {}

  Samples draw() {
    if (rows_.oracle) run_pilot();
    choose_bins();
    const Batch real = batch_of(rows_.table, rows_.answers, plan_.real);
    Samples samples{weighted(real, ask(plan_.queries, "queries"), plan_.stands_for, true)};
    if (!plan_.held_out.empty()) {
      const std::vector<double> evenly(rows_.classes.size(), 1);
      samples.held_out = weighted(batch_of(rows_.table, rows_.answers, plan_.held_out), {}, evenly, true);
    } else if (rows_.oracle) {
      samples.held_out = weighted(real, ask(plan_.validation_queries, "held out"), plan_.stands_for, false);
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
    return learned_binning(column, std::move(focus), std::min(affordable, options_.max_cuts));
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

  Batch batch_of(const Table& table, const Outcomes& answers, std::span<const RowIndex> rows) const {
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
      batch.strata.push_back(strata_ ? strata_->of(answers, row) : 0);
    }
    if (rows_.keep_values) batch.values = values_of(table, rows);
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

  std::vector<Batch> ask(std::size_t queries, std::string_view purpose) const {
    std::vector<Batch> batches((queries + block_rows - 1) / block_rows);
    // A table is reused from block to block, since its categories may be costly to copy.
    const auto tables = std::min<std::size_t>(batches.size(), 4 * thread_count());
    parallel_for(tables, [&](std::size_t first) {
      Table table = maker_->empty_table();
      for (std::size_t block = first; block < batches.size(); block += tables) {
        Random random(seed_, purpose, block);
        maker_->fill(table, std::min(block_rows, queries - block * block_rows), random);
        const Outcomes answers = rows_.oracle(table);
        batches[block] = batch_of(table, answers, thinned(answers, random));
      }
    });
    return batches;
  }

  Sample weighted(const Batch& real, const std::vector<Batch>& queries, const std::vector<double>& stands_for,
                  bool with_real) const {
    Sample sample{binnings_, rows_.classes};
    Weights weights(stands_for);
    std::size_t rows = real.answers.size();
    for (std::size_t row = 0; row < rows; ++row) weights.count_real(real.answers[row], real.strata[row]);
    for (const Batch& batch : queries) {
      rows += batch.answers.size();
      for (std::size_t row = 0; row < batch.answers.size(); ++row) {
        weights.count_query(batch.answers[row], batch.strata[row], strata_->chance_to_keep(batch.strata[row]));
      }
    }
    weights.settle(with_real, options_.balance_classes);

    sample.bins.reserve(rows * columns_.size());
    const auto append = [&](const Batch& batch, bool is_real) {
      sample.bins.insert(sample.bins.end(), batch.bins.begin(), batch.bins.end());
      sample.values.insert(sample.values.end(), batch.values.begin(), batch.values.end());
      sample.answers.insert(sample.answers.end(), batch.answers.begin(), batch.answers.end());
      for (std::size_t row = 0; row < batch.answers.size(); ++row) {
        sample.weights.push_back(is_real ? weights.of_real(batch.answers[row])
                                         : weights.of_query(batch.answers[row], batch.strata[row]));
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
  Table pilot_;
  std::vector<Binning> binnings_;
  std::vector<Binner> binners_;
};

}  // namespace

Samples draw_samples(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
                     std::uint64_t seed) {
  check_sample(rows.table, rows.classes.size(), options, exclude);
  return Sampler(rows, options, exclude, seed).draw();
}

}  // namespace rulegen
