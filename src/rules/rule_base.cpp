#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

std::size_t Rule::size() const {
  std::size_t total = 0;
  for (const Premise& premise : premises) total += premise.size();
  return total;
}

std::size_t RuleBase::size() const {
  std::size_t total = 0;
  for (const Rule& rule : rules) total += rule.size();
  return total;
}

}  // namespace rulegen
