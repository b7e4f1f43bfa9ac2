#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "strata.hpp"

namespace rulegen {

/// The weights of a sample's rows. The queries of each class and stratum together weigh what such rows do in the table.
/// That undoes their thinning, and discounts made-up rows of a kind that the table does not have.
class Weights {
 public:
  /// `stands_for` is what a row of each class counts for, where the table's rows were not drawn evenly.
  explicit Weights(const std::vector<double>& stands_for)
      : stands_for_(stands_for), groups_(stands_for.size()), real_weights_(stands_for.size()) {}

  /// A row's `factor` is what it counts for beside the others of its kind.
  void count_real(ClassId answer, std::size_t stratum, double factor);
  void count_query(ClassId answer, std::size_t stratum, double factor, double chance_to_keep);
  /// After all counting. `with_real` says whether the table's rows will be in the sample beside the queries.
  void settle(bool with_real, bool balance_classes, bool numbers);

  std::uint32_t of_real(ClassId answer, double factor) const { return whole(real_weights_[answer] * factor); }
  std::uint32_t of_query(ClassId answer, std::size_t stratum, double factor) const {
    return whole(groups_[answer][stratum].weight * factor);
  }

 private:
  struct Group {
    double real = 0;
    double asked = 0;
    double kept = 0;
    double factors = 0;  ///< Of the kept queries.
    double weight = 0;
  };

  static std::uint32_t whole(double weight) { return static_cast<std::uint32_t>(std::clamp(weight, 1.0, 1e9)); }

  /// The share of queries in groups that the table has too few rows of for chance, such as boards that no game reaches.
  double unlike_share() const;
  /// What the table's rows weigh together: more when they are many, or when the queries are unlike them.
  double table_share(bool numbers) const;

  std::vector<double> stands_for_;
  std::vector<std::array<Group, Strata::count>> groups_;
  std::vector<double> real_weights_;
  Group total_;
};

}  // namespace rulegen
