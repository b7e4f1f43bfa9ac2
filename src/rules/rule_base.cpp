#include "rulegen/rules/rule_base.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace rulegen {
namespace {

template <class Parts>
std::size_t total_size(const Parts& parts) {
  std::size_t total = 0;
  for (const auto& part : parts) total += part.size();
  return total;
}

}  // namespace

const std::string& Conclusion::name() const {
  static const std::string none;
  const std::string* name = as<std::string>();
  return name != nullptr ? *name : none;
}

std::size_t Rule::size() const { return total_size(premises); }
std::size_t ScoreTerm::size() const { return total_size(premises) + (shape == Shape::points ? 0 : 1); }
std::size_t Scorecard::size() const { return total_size(terms); }
std::size_t RuleBase::size() const { return total_size(rules) + total_size(scores); }

const Scorecard& RuleBase::score(std::string_view name) const {
  const auto found = std::ranges::find(scores, name, &Scorecard::name);
  if (found == scores.end()) throw std::out_of_range("the rules use a score that they do not have");
  return *found;
}

void RuleBase::drop_unused_scores() {
  std::set<std::string_view> used;
  const auto note = [&](const Conclusion& conclusion) {
    if (const auto* of = conclusion.as<Conclusion::OfScore>()) used.insert(of->score);
  };
  for (const Rule& rule : rules) {
    for (const Premise& premise : rule.premises) {
      if (const auto* test = premise.as<ScoreTest>()) used.insert(test->score);
    }
    note(rule.then);
  }
  note(otherwise);
  std::erase_if(scores, [&](const Scorecard& one) { return !used.contains(one.name); });
}

}  // namespace rulegen
