#include "rulegen/apply/rule_input.hpp"

#include <filesystem>
#include <set>

#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

StoredBase largest_within(const RuleFile& file, std::size_t premises, const std::string& path) {
  const StoredBase* largest = nullptr;
  for (const StoredBase& member : file.members) {
    const std::size_t size = member.base.size();
    if (size <= premises && (largest == nullptr || size > largest->base.size())) largest = &member;
  }
  if (largest == nullptr) {
    throw InputError("{}: it holds no rule base within {}{}", path, count_text(premises, "premise"),
                     file.front ? "" : "; the run's front.json has one for each size");
  }
  if (largest->base.size() < premises) {
    say("The largest rule base within {} has {}", count_text(premises, "premise"), largest->base.size());
  }
  return *largest;
}

/// Adds a hint to the error when the argument looks like a run's folder or a table, which are the common mistakes.
RuleFile read_rules_argument(const std::filesystem::path& path) {
  if (std::filesystem::is_regular_file(path / "rules.json")) {
    throw InputError("{}: this is a run's folder; give a file in it, such as {}", path.string(),
                     (path / "rules.json").string());
  }
  try {
    return read_rule_file(path);
  } catch (const InputError& error) {
    if (lower_case(path.extension().string()) == ".json" || !std::filesystem::is_regular_file(path)) throw;
    throw InputError("{}; the first file must be a run's rules.json or front.json", error.what());
  }
}

}  // namespace

RuleFile read_one_rule_base(const std::string& path, std::optional<std::size_t> premises, const InMemory& held) {
  return held.rules != nullptr ? *held.rules : one_rule_base(read_rules_argument(path), premises, path);
}

TableStream stream_of(const DataOptions& data, const InMemory& held, std::vector<WantedColumn> wanted,
                      const Layout& training) {
  if (held.table != nullptr) return {*held.table, data, std::move(wanted), training};
  return {data.file, data, std::move(wanted), training};
}

RuleFile one_rule_base(RuleFile file, std::optional<std::size_t> premises, const std::string& path) {
  if (file.front && !premises) {
    throw InputError("{}: this is a front, with rule bases of up to {}; choose one with --premises N", path,
                     count_text(file.members.back().base.size(), "premise"));
  }
  if (premises) file.members = {largest_within(file, *premises, path)};
  if (file.unfinished) say("{} is from an unfinished run", printable(path));
  return file;
}

std::vector<WantedColumn> wanted_by(const RuleFile& file) {
  std::vector<WantedColumn> wanted;
  for (ColumnUse& use : columns_of(file)) {
    wanted.push_back({std::move(use.name), use.kind.value_or(ColumnKind::categorical), std::move(use.categories)});
  }
  return wanted;
}

void say_stream_notes(const TableStream& stream) {
  std::set<std::string> said;  // A column that both the rules and a network read is noted twice.
  for (const std::string& note : stream.notes()) {
    if (said.insert(note).second) log_line(printable(note));
  }
}

}  // namespace rulegen
