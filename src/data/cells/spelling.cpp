#include "rulegen/data/reading/spelling.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <memory>

#include "rulegen/core/text.hpp"

namespace rulegen::reading {
namespace {

std::string unicode_folded(std::string_view text) {
  if (std::ranges::all_of(text, [](char letter) { return (letter & 0x80) == 0; })) return lower_case(text);
  constexpr auto steps = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), text.size(), &bytes,
                                   static_cast<utf8proc_option_t>(steps));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return length < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(bytes), length);
}

/// A number that a double holds exactly enough to stand for its text. With a leading zero it is a code: 007 is not 7.
std::optional<double> plain_amount(std::string_view text) {
  if (text.size() > 1 && text[0] == '0' && text[1] != '.') return std::nullopt;
  const auto value = parse_number(text);
  return value && std::abs(*value) < 0x1p53 ? value : std::nullopt;
}

std::string_view without_final_dot(std::string_view text) {
  if (text.size() > 1 && text.ends_with('.')) text.remove_suffix(1);
  return text;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> lower_words) {
  constexpr std::size_t longest = 4;
  return text.size() <= longest && std::ranges::find(lower_words, lower_case(text)) != lower_words.end();
}

template <class Map, class Key>
std::optional<std::int32_t> position_in(const Map& positions, const Key& key) {
  const auto found = positions.find(key);
  return found == positions.end() || found->second < 0 ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::string folded(std::string_view text) {
  std::string result;
  for (const char letter : unicode_folded(text)) {
    const bool blank = letter == ' ' || (letter >= '\t' && letter <= '\r');
    if (!blank || (!result.empty() && result.back() != ' ')) result += blank ? ' ' : letter;
  }
  if (result.ends_with(' ')) result.pop_back();
  return result;
}

std::string class_key(std::string_view text) {
  const std::string lower = folded(text);
  if (const auto amount = plain_amount(lower)) return number_text(*amount);
  return std::string(without_final_dot(lower));
}

std::string category_key(std::string_view text) {
  std::string key = class_key(text);
  const std::string_view code = without_final_dot(trimmed(text));
  return key.size() <= 2 && key != "no" && lower_case(code) == key ? std::string(code) : key;
}

SpellingIndex::SpellingIndex(std::span<const std::string> names, Key key) : key_(key) {
  const auto add = [](auto& positions, auto name, std::int32_t position) {
    if (const auto [place, added] = positions.emplace(std::move(name), position); !added) place->second = several;
  };
  const bool truths = names.size() <= 2 && std::ranges::all_of(names, [](auto& n) { return !!truth_value(n); });
  for (std::int32_t i = 0; i < std::ssize(names); ++i) {
    by_text_.emplace(names[i], i);
    add(by_key_, key(names[i]), i);
    if (truths) add(by_truth_, truth_value(names[i]) == true, i);
  }
}

std::optional<std::int32_t> SpellingIndex::find_exactly(const std::string& text) const {
  return position_in(by_text_, text);
}

std::optional<std::int32_t> SpellingIndex::find(const std::string& text) const {
  if (const auto position = find_exactly(text); position || by_key_.empty()) return position;
  if (const auto position = position_in(by_key_, key_(text)); position || by_truth_.empty()) return position;
  const auto truth = truth_value(text);
  return truth ? position_in(by_truth_, *truth) : std::nullopt;
}

MissingSpellings::MissingSpellings(std::vector<std::string> further) : further_(std::move(further)) {
  for (std::string& spelling : further_) {
    spelling = lower_case(trimmed(spelling));
    if (const auto number = parse_number(spelling)) numbers_.push_back(*number);
  }
}

bool MissingSpellings::stated(std::string_view text) const {
  if (text.empty() || text == "\u00a0") return true;
  if (further_.empty()) return false;
  const auto number = parse_number(text);
  return number ? std::ranges::count(numbers_, *number) > 0 : std::ranges::count(further_, lower_case(text)) > 0;
}

bool MissingSpellings::among_words(std::string_view text) const {
  // Only in these letter cases, since Na is sodium and Nan is a name.
  if (text == "NA" || text == "NaN" || text == "nan") return true;
  return is_one_of(text, {"?", "n/a", "#n/a", "<na>", "null", "\\n"}) || stated(text);
}

bool MissingSpellings::among_numbers(std::string_view text) const {
  return is_one_of(text, {"na", "n.a.", "nan", "-nan", "none", "-", "--", "–", "—", "."}) || among_words(text);
}

}  // namespace rulegen::reading
