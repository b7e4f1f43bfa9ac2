#pragma once

#include <string>
#include <vector>

#include "output_line.hpp"
#include "rulegen/apply/apply.hpp"
#include "rulegen/network/network.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// Whether the settings ask for a decision, if only for the likeliest class.
bool asks_for_decision(const Decision& asked);

/// A network under the decision that `predict` applies to it: the one asked for, or else the one that its rules
/// explain.
class NetworkDecision {
 public:
  /// `rules` may be null. The network must outlive it.
  NetworkDecision(const Network& network, const PredictRequest& request, const RuleFile* rules);

  /// The first call settles what is still open, and says what it decides by. A class of interest that neither the
  /// request nor the rules give is the rarer on those rows.
  Outcomes decide(const Answers& answers);
  /// Writes one row's outcome. Several threads may call it.
  void write(const Outcomes& outcomes, std::size_t row, OutputLine& line) const;

 private:
  void settle(const Answers& answers);

  const Network& network_;
  bool json_;
  Decision decision_;
  bool from_rules_;
  bool settled_ = false;
  std::vector<std::string> outcomes_;  ///< Spelt for the output.
};

}  // namespace rulegen
