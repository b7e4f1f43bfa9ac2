#pragma once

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

  void count_real(ClassId answer, std::size_t stratum);
  void count_query(ClassId answer, std::size_t stratum, double chance_to_keep);
  /// After all counting. `with_real` says whether the table's rows will be in the sample beside the queries.
  void settle(bool with_real, bool balance_classes);

  std::uint32_t of_real(ClassId answer) const { return real_weights_[answer]; }
  std::uint32_t of_query(ClassId answer, std::size_t stratum) const { return groups_[answer][stratum].weight; }

 private:
  struct Group {
    double real = 0;
    double asked = 0;
    double kept = 0;
    std::uint32_t weight = 0;
  };

  /// The share of queries in groups that the table has too few rows of for chance, such as boards that no game reaches.
  double unlike_share() const;
  /// What the table's rows weigh together: more when they are many, or when the queries are unlike them.
  double table_share() const;

  std::vector<double> stands_for_;
  std::vector<std::array<Group, Strata::count>> groups_;
  std::vector<std::uint32_t> real_weights_;
  Group total_;
};

}  // namespace rulegen
