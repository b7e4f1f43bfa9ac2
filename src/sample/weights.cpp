#include "weights.hpp"

#include <algorithm>
#include <cmath>

namespace rulegen {
namespace {

/// The queries' own shares count as so many rows of the table, which steadies the shares of a small one.
constexpr double prior_rows = 100;
/// All the queries together say about as much as so many rows of the table.
constexpr double queries_worth = 60000;
/// For numbers they say less: off the table a model extrapolates, and squared differences make much of that.
constexpr double number_queries_worth = 1500;
constexpr double mean_weight = 4096;

}  // namespace

void Weights::count_real(ClassId answer, std::size_t stratum, double factor) {
  groups_[answer][stratum].real += stands_for_[answer] * factor;
  total_.real += stands_for_[answer] * factor;
}

void Weights::count_query(ClassId answer, std::size_t stratum, double factor, double chance_to_keep) {
  for (Group* group : {&groups_[answer][stratum], &total_}) {
    group->asked += factor / chance_to_keep;
    group->factors += factor;
    ++group->kept;
  }
}

double Weights::unlike_share() const {
  double share = 0;
  for (const auto& strata : groups_) {
    for (const Group& group : strata) {
      const double expected = group.asked / total_.asked;
      const double chance = std::sqrt(expected / total_.real);
      share += std::max(0.0, expected - group.real / total_.real - 2 * chance);
    }
  }
  return share;
}

double Weights::table_share(bool numbers) const {
  if (total_.kept == 0) return 1;
  if (numbers) return total_.real / (total_.real + std::min(number_queries_worth, total_.kept));
  return std::max(total_.real / (total_.real + std::min(queries_worth, total_.kept)),
                  std::min(0.5, 2 * unlike_share()));
}

void Weights::settle(bool with_real, bool balance_classes, bool numbers) {
  const double real_share = with_real ? table_share(numbers) : 0;
  const double all = mean_weight * (total_.real + total_.kept);
  const auto query_share = [&](const Group& group) {
    if (group.kept == 0) return 0.0;
    return (1 - real_share) * (group.real + prior_rows * group.asked / total_.asked) / (total_.real + prior_rows);
  };
  for (std::size_t answer = 0; answer < groups_.size(); ++answer) {
    double class_share = 1e-12;
    for (const Group& group : groups_[answer])
      class_share += real_share * group.real / total_.real + query_share(group);
    // A class that only a few queries have would give them all its weight.
    const double scale =
        balance_classes && stands_for_[answer] > 0 ? all / (class_share * static_cast<double>(groups_.size())) : all;
    real_weights_[answer] = scale * real_share * stands_for_[answer] / total_.real;
    for (Group& group : groups_[answer])
      group.weight = group.kept == 0 ? 0 : scale * query_share(group) / group.factors;
  }
}

}  // namespace rulegen
