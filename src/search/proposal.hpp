#pragma once

#include <boost/container/static_vector.hpp>
#include <optional>

#include "rulegen/core/random.hpp"
#include "rulegen/search/objective.hpp"

namespace rulegen {

/// The columns that one histogram covers: as many as two vectors have lanes.
constexpr std::size_t histogram_lanes = 16;
using ColumnChoice = boost::container::static_vector<std::uint32_t, histogram_lanes>;

struct ProposalRequest {
  Stake& stake;
  const Scratch& rows;  ///< At stake, and covered by the rest of the rule.
  Effect effect;        ///< Of covering all those rows.
  ColumnChoice columns;
  double price = 0;                   ///< What one more premise must gain.
  double breakage = 1;                ///< What a broken row costs, where a fixed one gains 1.
  std::optional<std::size_t> anchor;  ///< A row that must stay covered.
};

/// The literals on one column that best keep the rows that a rule fixes and shed those that it breaks, judged by a
/// histogram of a few hundred of the rows. None when nothing beats leaving the rule as it is.
Gene propose_term(Evaluator& evaluator, const ProposalRequest& request, Random& random);

}  // namespace rulegen
