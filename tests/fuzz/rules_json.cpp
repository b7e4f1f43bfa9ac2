#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "rulegen/core/error.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace {

/// One row, with a cell for each column that the rules use.
rulegen::Table table_for(const rulegen::RuleBase& base) {
  rulegen::Table table{.rows = 1};
  for (const rulegen::ColumnUse& use : rulegen::columns_of(base)) {
    table.columns.push_back({use.name, use.kind.value_or(rulegen::ColumnKind::numeric), {1}, {-1}, use.categories});
  }
  return table;
}

}  // namespace

// A file is refused, or else it can be evaluated and comes back the same from the writer.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  rulegen::RuleFile file;
  try {
    file = rulegen::parse_rule_file({reinterpret_cast<const char*>(bytes), size}, "input");
  } catch (const rulegen::InputError&) {
    return 0;
  }
  for (const rulegen::StoredBase& member : file.members) {
    const rulegen::Table table = table_for(member.base);
    rulegen::checked_decisions(member.base, table, {});
    if (member.base.gives_numbers()) rulegen::predict_numbers(member.base, table);
  }
  const rulegen::RuleFile again = rulegen::parse_rule_file(rulegen::rule_file_json(file), "output");
  if (again.members != file.members || again.decision != file.decision) std::abort();
  return 0;
}
