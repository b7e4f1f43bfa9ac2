#include "rulegen/report/csv.hpp"

#include <algorithm>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || static_cast<signed char>(letter) < 0;
}

/// Whether what follows a sign has no operator, no call and no reference to a cell, such as A1.
bool computes_nothing(std::string_view rest) {
  const auto plain = [](char letter) {
    return is_letter(letter) || is_digit(letter) || std::string_view(" .,_%").find(letter) != std::string_view::npos;
  };
  const auto names_cell = [](char first, char second) { return is_letter(first) && is_digit(second); };
  return std::ranges::all_of(rest, plain) && std::ranges::adjacent_find(rest, names_cell) == rest.end();
}

bool runs_as_formula(std::string_view cell) {
  const std::string_view text = trimmed(cell);
  if (text.size() < 2) return false;
  if (text.front() == '=' || text.front() == '@') return true;
  if (text.front() != '+' && text.front() != '-') return false;
  const bool only_signs = text.find_first_not_of("+-/") == std::string_view::npos;
  return !only_signs && !parse_number(text) && !computes_nothing(text.substr(1));
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = runs_as_formula(text) ? "'" + std::string(text) : std::string(text);
  // Some spreadsheets also split at semicolons and tabs, and would run what follows one as a formula.
  const auto splits = [](char letter) {
    return letter == ',' || letter == '"' || letter == ';' || (letter >= '\t' && letter <= '\r');
  };
  if (std::ranges::none_of(cell, splits)) return cell;
  std::string quoted = "\"";
  for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string csv_line(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    line += csv_cell(cell);
  }
  return line + '\n';
}

}  // namespace rulegen
