#include "exports/code.hpp"

#include <fmt/format.h>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

std::string code_from(std::string_view pattern, std::string_view cell, std::string_view other = {}) {
  return fmt::format(fmt::runtime(pattern), cell, other);
}

std::string bracketed(const std::vector<std::string>& tests, std::string_view between) {
  return tests.size() == 1 ? tests.front() : '(' + joined(tests, between) + ')';
}

}  // namespace

PremiseCode::PremiseCode(const RuleFile& file, const CodeSyntax& syntax,
                         const std::function<std::string(const ColumnUse&)>& cell)
    : syntax_(syntax), spellings_(file.layout.missing) {
  for (const ColumnUse& use : columns_of(file)) {
    cells_[use.name] = {cell(use), use.kind == ColumnKind::numeric};
  }
}

std::string PremiseCode::operator()(const Premise& premise) const {
  const Cell& cell = cells_.at(premise.column);
  Tests missing = against_spellings(cell, true);
  missing.insert(missing.begin(), code_from(cell.numeric ? syntax_.number_missing : syntax_.text_missing, cell.code));
  if (premise.op == Op::missing) return bracketed(missing, syntax_.either);

  const bool compares = premise.op != Op::present;
  const std::string own = compares ? comparison(premise, cell)
                                   : code_from(cell.numeric ? syntax_.number_present : syntax_.text_present, cell.code);
  const bool or_missing = compares && premise.or_missing;
  Tests tests = or_missing ? missing : against_spellings(cell, false);
  tests.insert(tests.begin(), own);
  return bracketed(tests, or_missing ? syntax_.either : syntax_.both);
}

std::string PremiseCode::listed(std::string_view pattern, const Cell& cell,
                                const std::vector<std::string>& values) const {
  Tests items;
  for (const std::string& value : values) items.push_back(code_from(syntax_.item, cell.code, syntax_.literal(value)));
  return code_from(pattern, cell.code, joined(items, syntax_.between_items));
}

std::string PremiseCode::comparison(const Premise& premise, const Cell& cell) const {
  if (!cell.numeric) return listed(premise.op == Op::in ? syntax_.among : syntax_.outside, cell, premise.values);
  return cell.code + (premise.op == Op::less ? " < " : " >= ") + number_text(premise.value);
}

PremiseCode::Tests PremiseCode::against_spellings(const Cell& cell, bool equal) const {
  if (spellings_.empty()) return {};
  if (!cell.numeric) return {listed(equal ? syntax_.among : syntax_.outside, cell, spellings_)};
  Tests tests;
  for (const std::string& spelling : spellings_) {
    const auto number = parse_number(spelling);
    if (number) tests.push_back(code_from(equal ? syntax_.equals : syntax_.differs, cell.code, number_text(*number)));
  }
  return tests;
}

std::string with_escapes(std::string_view text, std::string_view special, char escape) {
  std::string escaped;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) escaped += escape;
    escaped += letter;
  }
  return escaped;
}

}  // namespace rulegen
