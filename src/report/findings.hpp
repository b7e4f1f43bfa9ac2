#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rulegen/report/results.hpp"

/// What the text and the page both say about a score.
namespace rulegen {

/// "3 rules with 7 premises"
std::string size_text(const RuleBase& base);

/// "93.9-99.3", with `dash` between the ends.
std::string interval_text(Share share, std::string_view dash);

/// The score on the held-out rows, or without any, on the training rows.
const Score& reported_score(const ScoredBase& member);

/// Positions of all classes, or of the `most` that the rules serve worst.
std::vector<std::size_t> classes_to_show(const Score& score, std::size_t most);

/// Warnings of classes that the rules never give, followed by `others`. All are made printable.
std::vector<std::string> all_warnings(const Score& score, std::string_view model,
                                      const std::vector<std::string>& others);
std::vector<std::string> run_warnings(const RunResults& results);

}  // namespace rulegen
