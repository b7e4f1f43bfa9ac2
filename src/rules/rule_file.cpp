#include "rulegen/rules/rule_file.hpp"

#include <algorithm>

namespace rulegen {

std::vector<ColumnUse> columns_of(const RuleFile& file) {
  std::vector<ColumnUse> uses = columns_of(file.members.front().base);
  for (ColumnUse& use : uses) {
    if (use.kind) continue;
    use.kind = std::ranges::count(file.layout.numeric, use.name) > 0 ? ColumnKind::numeric : ColumnKind::categorical;
  }
  return uses;
}

}  // namespace rulegen
