#include "rulegen/model/cut_off.hpp"

#include <algorithm>
#include <cmath>

#include "rulegen/data/thresholds.hpp"

namespace rulegen {
namespace {

/// Rows by falling probability, with running sums. A place is the count of rows above a cut.
class Ranking {
 public:
  explicit Ranking(std::vector<ScoredRow> rows) : rows_(std::move(rows)), sums_(1) {
    std::ranges::stable_sort(rows_, std::greater(), &ScoredRow::probability);
    for (const ScoredRow& row : rows_) {
      const Sums before = sums_.back();
      sums_.push_back({before.all + row.weight, before.labelled + (row.labelled ? row.weight : 0),
                       before.expected + row.weight * row.probability});
    }
  }

  /// The place at which `merit` is highest, of those between two different probabilities; 0 if there is none.
  template <class Merit>
  std::size_t best_place(Merit merit) const {
    std::size_t best = 0;
    double highest = -INFINITY;
    for (std::size_t place = 1; place < rows_.size(); ++place) {
      if (rows_[place].probability == rows_[place - 1].probability) continue;
      if (const double own = merit(place); own > highest) highest = own, best = place;
    }
    return best;
  }

  std::size_t as_many_as_labelled() const {
    return best_place([&](std::size_t place) { return -std::abs(sums_[place].all - sums_.back().labelled); });
  }

  /// The place that parts the labels best, as a decision stump would.
  std::size_t steepest_fall() const {
    const auto likelihood = [&](std::size_t from, std::size_t to) {
      const double share = std::clamp(mean(&Sums::labelled, from, to), 1e-12, 1 - 1e-12);
      return (sums_[to].all - sums_[from].all) * (share * std::log(share) + (1 - share) * std::log1p(-share));
    };
    return best_place([&](std::size_t place) { return likelihood(0, place) + likelihood(place, rows_.size()); });
  }

  /// Whether the labels' risk stays level from the top to `end` and then falls away. A risk that falls steadily is less
  /// than half as high in the second half of those rows as in the first. A model smooths a step, so less is asked of
  /// it.
  bool is_plateau(std::size_t end) const {
    const auto level = [&](double Sums::*risk) { return mean(risk, end / 2, end) / mean(risk, 0, end / 2); };
    const double fall =
        mean(&Sums::labelled, end, std::min(rows_.size(), 2 * end)) / mean(&Sums::labelled, end / 2, end);
    return level(&Sums::labelled) >= 0.6 && level(&Sums::expected) >= 0.45 && fall <= 0.25;
  }

  /// The shortest decimal that flags that many rows, give or take 3%.
  double cut_off_at(std::size_t place) const {
    const std::size_t slack = std::min(place * 3 / 100, rows_.size() - 1 - place);
    const double high = rows_[place - 1 - slack].probability;
    // Probabilities are single-precision numbers, so a cut-off must stay clear of the next lower one.
    const double low = std::nextafter(static_cast<float>(rows_[place + slack].probability), 2.0F);
    return low >= high ? high : shortest_decimal(low, high, rows_[place - 1].probability);
  }

 private:
  struct Sums {
    double all = 0, labelled = 0, expected = 0;
  };

  double mean(double Sums::*of, std::size_t from, std::size_t to) const {
    return (sums_[to].*of - sums_[from].*of) / (sums_[to].all - sums_[from].all);
  }

  std::vector<ScoredRow> rows_;
  std::vector<Sums> sums_;
};

}  // namespace

std::optional<double> cut_off_for(std::vector<ScoredRow> rows) {
  if (rows.empty()) return std::nullopt;
  // A cut-off between probabilities that all but agree would have the rules explain rounding.
  const auto [least, most] = std::ranges::minmax(rows, {}, &ScoredRow::probability);
  if (most.probability - least.probability <= 1e-4 * most.probability) return std::nullopt;
  const Ranking ranking(std::move(rows));
  const std::size_t place = ranking.as_many_as_labelled();
  if (place == 0) return std::nullopt;
  const std::size_t fall = ranking.steepest_fall();
  return ranking.cut_off_at(2 * fall >= 3 * place && ranking.is_plateau(fall) ? fall : place);
}

}  // namespace rulegen
