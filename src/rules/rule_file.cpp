#include "rulegen/rules/rule_file.hpp"

#include <algorithm>
#include <set>

namespace rulegen {

std::vector<ColumnUse> columns_of(const RuleFile& file) {
  std::vector<ColumnUse> uses = columns_of(file.members.front().base);
  for (ColumnUse& use : uses) {
    const auto seen = std::ranges::find(file.seen, use.name, &SeenCells::column);
    if (seen != file.seen.end() && seen->categories) {
      std::set<std::string> all(seen->categories->begin(), seen->categories->end());
      all.insert(use.categories.begin(), use.categories.end());
      use.categories.assign(all.begin(), all.end());
    }
    if (use.kind) continue;
    use.kind = std::ranges::count(file.layout.numeric, use.name) > 0 ? ColumnKind::numeric : ColumnKind::categorical;
  }
  return uses;
}

}  // namespace rulegen
