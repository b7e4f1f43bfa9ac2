#include "rulegen/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

/// In quotes where a reader could not tell where it ends.
std::string category_text(const std::string& category) {
  const bool clear = category.find_first_of(",{}\"") == std::string::npos && trimmed(category) == category &&
                     category.find(" and ") == std::string::npos && category.find(" or ") == std::string::npos;
  return clear ? printable(category) : '"' + printable(category) + '"';
}

std::string comparison_text(const Premise& premise) {
  if (premise.op == Op::less) return "< " + number_text(premise.value);
  if (premise.op == Op::at_least) return ">= " + number_text(premise.value);
  std::vector<std::string> values(premise.values.size());
  std::ranges::transform(premise.values, values.begin(), category_text);
  if (values.size() == 1) return (premise.op == Op::in ? "= " : "!= ") + values.front();
  return (premise.op == Op::in ? "in {" : "not in {") + joined(values) + '}';
}

}  // namespace

std::string percent_text(Share share) { return share.known() ? percent_text(share.value()) : "-"; }

std::string premise_text(const Premise& premise) {
  const std::string column = printable(premise.column);
  if (premise.op == Op::missing) return column + " is missing";
  if (premise.op == Op::present) return column + " is present";
  const std::string text = column + ' ' + comparison_text(premise);
  return premise.or_missing ? '(' + text + " or missing)" : text;
}

}  // namespace rulegen
