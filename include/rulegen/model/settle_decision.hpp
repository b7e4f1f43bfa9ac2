#pragma once

#include "rulegen/model/decision.hpp"
#include "rulegen/model/model.hpp"

namespace rulegen {

/// What a model says about the training rows, and what is known of them.
struct DecisionEvidence {
  const Model& model;
  const Answers& answers;
  const Dataset& rows;
  bool own_network = false;  ///< Whether rulegen trained the model, and so answers for its rare classes.
};

/// Throws InputError for `decision.` settings that do not go together.
void check_decision(const Decision& asked);

/// Fills in what the settings leave open: the class of interest, a cut-off for a rare class, and which outcome goes
/// with which label. Throws InputError when the model cannot give what is asked for.
Decision settle_decision(Decision asked, const DecisionEvidence& evidence);

}  // namespace rulegen
