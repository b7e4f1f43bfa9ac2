#include "recommend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/percent.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

constexpr std::size_t premises_on_a_screen = 24;
constexpr std::size_t premises_per_class = 4;
using Front = std::vector<Simplified>;

/// A screenful; or, with many classes, what it takes to name as many of them as any member does.
std::size_t default_cap(const Front& front) {
  std::size_t classes = 0;
  std::size_t size = 0;
  for (const Simplified& member : front) {
    const std::size_t named = classes_of(member.base).size();
    if (named <= classes) continue;
    classes = named;
    size = member.base.size();
  }
  return std::max(premises_on_a_screen, std::min(size, premises_per_class * classes));
}

/// When a smaller rule base is as good as the best, for all that anyone could tell or care.
class Nearness {
 public:
  /// `rows` are those on which the measure would rest, or 0 when it is no count of rows.
  Nearness(double tolerance, double rows) : tolerance_(tolerance), rows_(rows) {}

  /// Scaled as the noise of a measured share is, so that it is strict close to 100% and exact at it.
  /// Numbers are never exact, and further terms would only mend the rounding of the first.
  bool small_gap(double own, double best) const {
    const double least = rows_ == 0 ? tolerance_ / 20 : 0;
    return best - own <= std::max(least, tolerance_ * 2 * std::sqrt(std::max(0.0, best * (1 - best))));
  }

  /// Whether a third of the table, held out, would be too few rows to show the gap. At the default tolerance that
  /// is one standard error of the difference. A rule base that is exactly right is always worth having.
  bool hidden_gap(double own, double best) const {
    constexpr double standard_errors_per_tolerance = 50;
    constexpr double exact = 0.9999;
    if (rows_ == 0 || best >= exact) return own >= best;
    return best - own <= standard_errors_per_tolerance * tolerance_ * std::sqrt((2 - own - best) / (rows_ / 3));
  }

 private:
  double tolerance_;
  double rows_;
};

/// The held-out fidelity of the first `count` members, then of the last if it is not among them.
std::vector<double> held_out_fidelities(const Front& front, std::size_t count, const FidelityMeasures& fidelity) {
  std::vector<double> measured(std::min(count + 1, front.size()));
  parallel_for(measured.size(), [&](std::size_t index) {
    measured[index] = fidelity.held_out((index < count ? front[index] : front.back()).base);
  });
  return measured;
}

std::size_t first_reaching(const std::vector<double>& measured, double target) {
  return std::ranges::find_if(measured, [&](double value) { return value >= target; }) - measured.begin();
}

void recommend_reaching(Assembly& assembly, const FidelityMeasures& fidelity, double wanted) {
  const std::vector<double> measured = held_out_fidelities(assembly.front, assembly.front.size(), fidelity);
  const double best = std::ranges::max(measured);
  assembly.recommended = first_reaching(measured, std::min(wanted, best));
  if (best >= wanted) {
    assembly.reason = fmt::format("It is the smallest rule base whose validation {}, {}, reaches the {:g}% asked for.",
                                  fidelity.name, percent_text(measured[assembly.recommended], 2), 100 * wanted);
    return;
  }
  assembly.target_missed = true;
  assembly.reason = "It is the most faithful rule base on the search's validation rows.";
  assembly.warnings.push_back(
      fmt::format("No rule base reaches rules.min_fidelity, {:g}%: the best validation {} is {}. Try a larger "
                  "rules.max_total_premises or search.generations.",
                  100 * wanted, fidelity.name, percent_text(std::floor(10000 * best) / 10000, 2)));
}

void recommend_near_best(Assembly& assembly, const FidelityMeasures& fidelity, std::size_t rows,
                         const AssemblyOptions& options) {
  const Front& front = assembly.front;
  const std::size_t cap = options.max_recommended > 0 ? options.max_recommended : default_cap(front);
  const std::size_t within = std::ranges::count_if(front, [&](auto& member) { return member.base.size() <= cap; });
  const std::vector<double> measured = held_out_fidelities(front, within, fidelity);
  const double best = std::ranges::max(measured);
  const double best_within = *std::max_element(measured.begin(), measured.begin() + within);
  const Nearness near(options.tolerance, fidelity.counted_share * static_cast<double>(rows));
  // However small the table, no rule at all explains nothing.
  const auto first = measured.begin() + (measured.front() < best_within ? 1 : 0);
  const auto chosen = std::find_if(first, measured.end(), [&](double own) {
    return near.small_gap(own, best) || near.hidden_gap(own, best_within);
  });
  assembly.recommended = chosen - measured.begin();

  const std::string own = percent_text(*chosen);
  if (near.small_gap(*chosen, best)) {
    assembly.reason = fmt::format("It is the smallest rule base whose validation {}, {}, is near the best, {}.",
                                  fidelity.name, own, percent_text(best));
    return;
  }
  assembly.reason = *chosen < best_within
                        ? fmt::format(
                              "Its validation {} is {}. The best within {} premises has {}, a gain that a table of "
                              "this size could not show",
                              fidelity.name, own, cap, percent_text(best_within))
                        : fmt::format("It has the best validation {} within {} premises (rules.max_recommended), {}",
                                      fidelity.name, cap, own);
  if (best > best_within)
    assembly.reason += fmt::format("; {} premises reach {}", front.back().base.size(), percent_text(best));
  assembly.reason += '.';
}

}  // namespace

void recommend(Assembly& assembly, const FidelityMeasures& fidelity, std::size_t rows, const AssemblyOptions& options) {
  if (options.min_fidelity > 0) {
    recommend_reaching(assembly, fidelity, options.min_fidelity);
  } else if (options.selection == RuleSelection::paper) {
    assembly.recommended = assembly.front.size() - 1;
    assembly.reason = "It holds the rules that the paper's selection chose, as far as they raise the fidelity.";
  } else {
    recommend_near_best(assembly, fidelity, rows, options);
  }
}

void warn_of_limit(Assembly& assembly, const FidelityMeasures& fidelity, std::size_t classes,
                   const RuleLimits& limits) {
  constexpr double poor = 0.8;
  const Front& front = assembly.front;
  const RuleBase& largest = front.back().base;
  if (assembly.target_missed || 10 * largest.size() < 9 * limits.max_total_premises) return;
  const auto half =
      std::ranges::find_if(front, [&](const Simplified& member) { return 2 * member.base.size() >= largest.size(); });
  const double best = fidelity.held_out(largest);
  // Still rising, when the second half of the premises has brought a tenth of the whole.
  if (best >= poor || best - fidelity.held_out(half->base) < best / 10) return;
  const std::size_t named = classes_of(largest).size();
  assembly.warnings.push_back(
      fmt::format("The limit of {} premises (rules.max_total_premises) is what holds the {} down: the largest rule "
                  "base has {} and is still gaining{}. "
                  "Raise the limit, and rules.max_recommended with it.",
                  limits.max_total_premises, fidelity.name, percent_text(best),
                  named < classes ? fmt::format(", and names only {} of the {} classes", named, classes) : ""));
}

}  // namespace rulegen
