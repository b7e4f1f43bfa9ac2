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
/// Fewer rows cannot bear out small gains, which come from rules that only queries reach.
constexpr double rows_of_a_small_table = 500;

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

/// Scaled as the noise of a measured share is, so that "near" is strict close to 100% and exact at it.
double near_fidelity(double best, double tolerance, std::size_t rows) {
  tolerance *= std::sqrt(std::max(1.0, rows_of_a_small_table / static_cast<double>(rows)));
  return best - tolerance * 2 * std::sqrt(std::max(0.0, best * (1 - best)));
}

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
    assembly.reason =
        fmt::format("It is the smallest rule base whose validation fidelity, {}, reaches the {:g}% asked for.",
                    percent_text(measured[assembly.recommended], 2), 100 * wanted);
    return;
  }
  assembly.target_missed = true;
  assembly.reason = "It is the most faithful rule base on the search's validation rows.";
  assembly.warnings.push_back(
      fmt::format("No rule base reaches rules.min_fidelity, {:g}%: the best validation fidelity is {}. Try a larger "
                  "rules.max_total_premises or search.generations.",
                  100 * wanted, percent_text(std::floor(10000 * best) / 10000, 2)));
}

void recommend_near_best(Assembly& assembly, const FidelityMeasures& fidelity, std::size_t rows,
                         const AssemblyOptions& options) {
  const Front& front = assembly.front;
  const std::size_t cap = options.max_recommended > 0 ? options.max_recommended : default_cap(front);
  const std::size_t within = std::ranges::count_if(front, [&](auto& member) { return member.base.size() <= cap; });
  const std::vector<double> measured = held_out_fidelities(front, within, fidelity);
  const double best = std::ranges::max(measured);
  assembly.recommended = first_reaching(measured, near_fidelity(best, options.tolerance, rows));
  if (assembly.recommended < within) {
    assembly.reason = fmt::format("It is the smallest rule base whose validation fidelity, {}, is near the best, {}.",
                                  percent_text(measured[assembly.recommended]), percent_text(best));
    return;
  }
  assembly.recommended = std::max_element(measured.begin(), measured.begin() + within) - measured.begin();
  assembly.reason = fmt::format(
      "It has the best validation fidelity within {} premises (rules.max_recommended), {}; {} premises reach {}.", cap,
      percent_text(measured[assembly.recommended]), front.back().base.size(), percent_text(best));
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

}  // namespace rulegen
