#include "output_line.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "rulegen/core/text.hpp"
#include "rulegen/report/csv.hpp"

namespace rulegen {

void OutputLine::text(std::string_view text) { spelt() += spelt_text(text, json_); }

void OutputLine::number(double number) { append_number(spelt(), number, json_); }

std::string spelt_text(std::string_view text, bool json) {
  if (!json) return csv_cell(text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void append_number(std::string& out, double number, bool json) {
  out += json && !std::isfinite(number) ? "null" : number_text(number);
}

}  // namespace rulegen
