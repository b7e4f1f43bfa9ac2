#include <limits>

#include "rulegen/data/reading/table_source.hpp"

namespace rulegen::reading {

double RawColumn::text_cell(std::string_view text, std::size_t line, std::uint32_t count) {
  constexpr auto not_a_number = std::bit_cast<std::uint64_t>(std::numeric_limits<double>::quiet_NaN());
  const std::size_t known = texts.entries().size();
  const std::uint32_t number = texts.add(text, line, count);
  if (number == known && style.unit.empty()) {  // A column may show its unit only after the first rows.
    const std::string_view unit = unit_in(text);
    if (!unit.empty() && !(unit == "%" && style.bare) && read_number(text, {style.decimal, unit})) style.unit = unit;
  }
  return std::bit_cast<double>(not_a_number | number);
}

}  // namespace rulegen::reading
