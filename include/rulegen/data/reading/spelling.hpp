#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rulegen/data/names.hpp"

namespace rulegen::reading {

/// In lower case, in one Unicode form, and with single spaces between words only.
std::string folded(std::string_view text);

/// Equal for spellings of one class: they differ in case, in spacing, in a final dot, or as 2 and 2.0 do.
std::string class_key(std::string_view text);

/// The same, but a code of one or two letters keeps its case: the genotypes Aa and aa are two things.
std::string category_key(std::string_view text);

/// Finds which of some names a text means, however it is spelt: the same text, else the only name with the same key,
/// else true or false for 1 or 0. Classes, categories and column names all go through it, each with its own key.
class SpellingIndex {
 public:
  using Key = std::string (*)(std::string_view);

  SpellingIndex(std::span<const std::string> names, Key key);
  std::optional<std::int32_t> find_exactly(const std::string& text) const;
  std::optional<std::int32_t> find(const std::string& text) const;

 private:
  static constexpr std::int32_t several = -1;

  Key key_;
  std::unordered_map<std::string, std::int32_t> by_text_;
  std::unordered_map<std::string, std::int32_t> by_key_;
  std::unordered_map<bool, std::int32_t> by_truth_;
};

/// The spellings of a missing cell.
class MissingSpellings {
 public:
  explicit MissingSpellings(std::vector<std::string> further);

  /// Empty, or one of the user's own: all that a verbatim column takes as missing.
  bool stated(std::string_view text) const;
  /// Also ?, NA, NaN, N/A and null.
  bool among_words(std::string_view text) const;
  /// Also None, a dash and a dot, which may be real categories.
  bool among_numbers(std::string_view text) const;
  /// The user's own spellings that are numbers.
  const std::vector<double>& numbers() const { return numbers_; }

 private:
  std::vector<std::string> further_;
  std::vector<double> numbers_;
};

}  // namespace rulegen::reading
