#include "rulegen/data/reading/numbers.hpp"

#include <algorithm>
#include <array>

#include "rulegen/core/text.hpp"

namespace rulegen::reading {
namespace {

constexpr std::size_t longest_styled_number = 64;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::size_t leading_digits(std::string_view text) { return std::ranges::find_if_not(text, is_digit) - text.begin(); }

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at))
    text = text.substr(0, at).append(to).append(text, at + from.size());
}

/// With ASCII in place of the typographic minus, spaces and apostrophe.
std::string in_ascii(std::string_view text) {
  std::string ascii(text);
  if (std::ranges::all_of(text, [](char letter) { return (letter & 0x80) == 0; })) return ascii;
  replace_all(ascii, "\u2212", "-");
  replace_all(ascii, "\u2019", "'");
  for (const char* space : {"\u00a0", "\u202f", "\u2009"}) replace_all(ascii, space, " ");
  return ascii;
}

bool take_front(std::string_view& text, std::string_view part) {
  const bool found = !part.empty() && text.starts_with(part);
  if (found) text = trimmed(text.substr(part.size()));
  return found;
}

bool take_back(std::string_view& text, std::string_view part) {
  const bool found = !part.empty() && text.ends_with(part);
  if (found) text = trimmed(text.substr(0, text.size() - part.size()));
  return found;
}

/// Takes off the sign in any of its forms. Returns whether it was a minus.
bool take_sign(std::string_view& text) {
  if (text.starts_with('(') && text.ends_with(')')) return take_front(text, "(") && take_back(text, ")");
  return !take_front(text, "+") && (take_front(text, "-") || take_back(text, "-"));
}

/// Without the marks between thousands, if they stand where such marks do. In India the higher groups have two digits.
std::optional<std::string> ungrouped(std::string_view text, char decimal) {
  const std::size_t lead = leading_digits(text);
  const std::string_view marks = decimal == '.' ? ", '" : ". '";
  if (lead == text.size() || marks.find(text[lead]) == std::string_view::npos) return std::string(text);
  if (lead == 0 || lead > 3 || text[0] == '0') return std::nullopt;
  const char mark = text[lead];
  std::string digits(text.substr(0, lead));
  std::size_t group = 0;
  for (text.remove_prefix(lead); text.starts_with(mark); text.remove_prefix(1 + group)) {
    group = leading_digits(text.substr(1));
    if (group != 3 && (group != 2 || mark != ',')) return std::nullopt;
    digits += text.substr(1, group);
  }
  if (group != 3) return std::nullopt;
  return digits += text;
}

std::optional<double> read_styled(std::string_view cell, NumberStyle style) {
  const std::string ascii = in_ascii(cell);
  std::string_view text = trimmed(ascii);
  const bool has_unit = take_front(text, style.unit) || take_back(text, style.unit);
  const bool negative = take_sign(text);
  if (!has_unit && !take_front(text, style.unit)) take_back(text, style.unit);
  auto digits = ungrouped(text, style.decimal);
  if (!digits || digits->starts_with('-')) return std::nullopt;
  double value = 0;
  if (!read_plain_number(*digits, style.decimal, value)) return std::nullopt;
  return negative ? -value : value;
}

}  // namespace

std::optional<double> read_number(std::string_view text, NumberStyle style) {
  if (double value = 0; read_plain_number(text, style.decimal, value)) return value;
  if (text.size() > longest_styled_number || std::ranges::none_of(text, is_digit)) return std::nullopt;
  if (style.decimal != NumberStyle::unsettled) return read_styled(text, style);
  const auto with_point = read_styled(text, {'.', style.unit});
  const auto with_comma = read_styled(text, {',', style.unit});
  if (with_point && with_comma && *with_point != *with_comma) return std::nullopt;
  return with_point ? with_point : with_comma;
}

std::string_view unit_in(std::string_view text) {
  static constexpr std::array<std::string_view, 7> units = {"%", "R$", "$", "€", "£", "¥", "₹"};
  const auto found = std::ranges::find_if(units, [&](auto unit) { return text.find(unit) != std::string_view::npos; });
  return found == units.end() ? "" : *found;
}

Readings read_in_any_style(std::string_view text) {
  if (double value = 0; read_plain_number(text, '.', value)) {
    const auto point = std::ranges::find(text, '.');
    if (point == text.end()) return {"", value, value};
    const bool may_group_thousands = leading_digits({point + 1, text.end()}) == 3;
    if (!may_group_thousands) return {"", value, std::nullopt};
  }
  const std::string_view unit = unit_in(text);
  return {unit, read_number(text, {'.', unit}), read_number(text, {',', unit})};
}

bool looks_numeric(std::string_view text) {
  const Readings readings = read_in_any_style(text);
  return readings.with_point || readings.with_comma;
}

}  // namespace rulegen::reading
