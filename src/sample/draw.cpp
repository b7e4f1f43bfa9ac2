#include "rulegen/sample/draw.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/sample/binning.hpp"
#include "rulegen/sample/queries.hpp"
#include "strata.hpp"
#include "weights.hpp"

namespace rulegen {
namespace {

constexpr std::size_t block_rows = 2048;
/// Past so many columns the sample gets fewer rows, and queries with it, so that time and memory stay bounded.
constexpr double widest_full_sample = 128;
constexpr double most_bit_column_bytes = 128e6;
constexpr std::size_t neighbour_trees = 2;
constexpr double queries_per_row = 400;

std::vector<std::size_t> usable_columns(const Table& table, std::span<const std::string> exclude) {
  std::vector<std::string> names;
  for (const Column& column : table.columns) names.push_back(column.name);
  std::vector<bool> excluded(names.size());
  for (const std::string& name : exclude) {
    const auto column = match_column(name, names);
    if (!column) {
      throw InputError("rules.exclude: {} has no column '{}'; did you mean '{}'?", table.source, name,
                       nearest_word(name, names));
    }
    excluded[*column] = true;
  }
  std::vector<std::size_t> usable;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!excluded[i] && table.columns[i].left_out.empty()) usable.push_back(i);
  }
  if (usable.empty()) throw InputError("{}: no column is left for the rules to use", table.source);
  return usable;
}

/// Binned rows, not yet weighted.
struct Batch {
  std::vector<Bin> bins;
  std::vector<ClassId> answers;
  std::vector<std::uint8_t> strata;
};

class Sampler {
 public:
  Sampler(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
          std::uint64_t seed)
      : rows_(rows),
        options_(options),
        seed_(seed),
        columns_(usable_columns(rows.table, exclude)),
        order_(rows.table.rows) {
    std::iota(order_.begin(), order_.end(), 0);
    Random(seed, "sample").shuffle(order_);
    const double narrowing = std::min(1.0, widest_full_sample / static_cast<double>(rows.table.columns.size()));
    const double wanted = rows.oracle ? narrowing * static_cast<double>(options.queries) : 0;
    // Past some point more queries only repeat what a small table has already said.
    queries_ = static_cast<std::size_t>(std::min(wanted, queries_per_row * static_cast<double>(order_.size())));
    const auto max_rows = static_cast<std::size_t>(narrowing * static_cast<double>(options.max_rows));
    held_out_rows_ = rows.oracle || order_.size() < 50 ? 0 : std::min(order_.size() / 5, max_rows / 4);
    real_rows_ = std::min(order_.size() - held_out_rows_, queries_ > 0 ? max_rows / 2 : max_rows);
    kept_queries_ = queries_ == 0 ? 0 : std::min<double>(queries_, (max_rows - real_rows_) * (queries_ / wanted));
  }

  Samples draw() {
    const std::span real = std::span(order_).first(real_rows_);
    if (rows_.oracle) run_pilot(real);
    choose_bins();
    const Batch from_table = batch_of(rows_.table, rows_.answers, real);
    Samples samples;
    samples.fit = weighted(from_table, ask(queries_, "queries"), true);
    if (rows_.oracle) {
      samples.held_out = weighted(from_table, ask(std::max(queries_ / 8, 4 * block_rows), "held out"), false);
    } else if (held_out_rows_ > 0) {
      samples.held_out =
          weighted(batch_of(rows_.table, rows_.answers, std::span(order_).last(held_out_rows_)), {}, true);
    } else {
      samples.held_out = samples.fit;
    }
    return samples;
  }

 private:
  /// A first batch of queries shows where the network is unsure, and so where cuts belong.
  void run_pilot(std::span<const RowIndex> real) {
    maker_.emplace(rows_.table.select(real), queries_ > 8 * real.size() ? neighbour_trees : 1, seed_);
    Random random(seed_, "pilot");
    pilot_ = maker_->empty_table();
    std::vector<ClassId> origins;
    for (const RowIndex row : maker_->fill(pilot_, std::clamp(queries_ / 32, block_rows, 16 * block_rows), random)) {
      origins.push_back(rows_.answers.classes[real[row]]);
    }
    const Answers answers = rows_.oracle(pilot_);
    strata_.emplace(answers, origins,
                    queries_ == 0 ? 1 : static_cast<double>(kept_queries_) / static_cast<double>(queries_));
    pilot_ = pilot_.select(queries_ == 0 ? std::vector<RowIndex>() : thinned(answers, random));
  }

  std::vector<RowIndex> thinned(const Answers& answers, Random& random) const {
    std::vector<RowIndex> kept;
    for (RowIndex row = 0; row < answers.classes.size(); ++row) {
      if (random.chance(strata_->chance_to_keep(strata_->of(answers, row)))) kept.push_back(row);
    }
    return kept;
  }

  void choose_bins() {
    // A column with missing cells has two attributes a cut.
    const double bytes_per_cut = static_cast<double>((real_rows_ + kept_queries_) * columns_.size()) / 8;
    const double affordable = most_bit_column_bytes / bytes_per_cut;
    const auto real = std::span(order_).first(std::min(real_rows_, pilot_.rows > 0 ? pilot_.rows / 2 : 8 * block_rows));
    binnings_.resize(columns_.size());
    parallel_for(columns_.size(), [&](std::size_t i) {
      const Column& column = rows_.table.columns[columns_[i]];
      if (options_.cuts == CutPlacement::mean) return void(binnings_[i] = mean_binning(column));
      std::vector<double> focus = pilot_.rows > 0 ? pilot_.columns[columns_[i]].numbers : std::vector<double>();
      if (column.numeric())
        std::ranges::transform(real, std::back_inserter(focus), [&](RowIndex row) { return column.numbers[row]; });
      const double most = std::max(8.0, affordable / (column.has_missing() ? 2 : 1));
      binnings_[i] = learned_binning(column, std::move(focus),
                                     std::min<double>(most, column.numeric() ? options_.max_cuts : most_cuts));
    });
    for (std::size_t i = 0; i < columns_.size(); ++i)
      binners_.emplace_back(binnings_[i], rows_.table.columns[columns_[i]]);
  }

  Batch batch_of(const Table& table, const Answers& answers, std::span<const RowIndex> rows) const {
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
    return batch;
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
        const Answers answers = rows_.oracle(table);
        batches[block] = batch_of(table, answers, thinned(answers, random));
      }
    });
    return batches;
  }

  Sample weighted(const Batch& real, const std::vector<Batch>& queries, bool with_real) const {
    Sample sample{binnings_, rows_.classes};
    Weights weights(rows_.classes.size());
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
  std::vector<std::size_t> columns_;
  std::vector<RowIndex> order_;
  std::size_t real_rows_ = 0, held_out_rows_ = 0, queries_ = 0, kept_queries_ = 0;

  std::optional<QueryMaker> maker_;
  std::optional<Strata> strata_;
  Table pilot_;
  std::vector<Binning> binnings_;
  std::vector<Binner> binners_;
};

}  // namespace

void SampleOptions::declare(SettingTable& table) {
  table.choice("sample.cuts", cuts, CutPlacement::learned, {"learned", "mean"},
               "Where numeric columns may be cut: at many places, densest where the classes meet, or, as in the paper, "
               "once at the mean.");
  table.number("sample.max_cuts", max_cuts, 127, {1, most_cuts}, "The most learned cuts of one column.");
  table.number(
      "sample.queries", queries, 500000, {0, 1e8},
      "Rows to make up near the training rows, for the network to answer. Small and very wide tables get fewer.");
  table.number("sample.max_rows", max_rows, 160000, {1000, 4e6},
               "The most rows and queries that the search fits. It keeps those on which the network is least sure.");
  table.flag("sample.balance_classes", balance_classes, false,
             "Give each of the network's classes the same weight in fidelity, however rare it is.");
}

Samples draw_samples(const AnsweredRows& rows, const SampleOptions& options, std::span<const std::string> exclude,
                     std::uint64_t seed) {
  return Sampler(rows, options, exclude, seed).draw();
}

}  // namespace rulegen
