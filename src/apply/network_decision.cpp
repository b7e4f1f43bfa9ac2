#include "network_decision.hpp"

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/extraction/onnx_model.hpp"
#include "rulegen/model/settle_decision.hpp"
#include "rules_decision.hpp"

namespace rulegen {
namespace {

/// Fewer rows do not show which class is the rarer.
constexpr std::size_t fewest_rows_to_tell = 100;

}  // namespace

bool asks_for_decision(const Decision& asked) { return !asked.automatic || !asked.likeliest(); }

NetworkDecision::NetworkDecision(const Network& network, const PredictRequest& request, const RuleFile* rules)
    : network_(network),
      json_(request.json),
      decision_(request.decision),
      from_rules_(rules != nullptr && !asks_for_decision(request.decision)) {
  check_decision(decision_);
  if (from_rules_) {
    decision_ = rules->decision;
    if (!request.decision.class_name.empty()) decision_.class_name = request.decision.class_name;
  } else if (rules != nullptr && decision_.class_name.empty() && !decision_.likeliest() && !network.classes().empty()) {
    if (!rules->decision.class_name.empty() || network.classes().size() == 2)
      decision_.class_name = class_acted_on(*rules);
  }
  if (request.network_output == NetworkOutput::number) decision_.number = true;
  decision_.automatic = false;
}

void NetworkDecision::settle(const Answers& answers) {
  const bool guesses_class = !decision_.likeliest() && decision_.class_name.empty() && network_.classes().size() == 2;
  if (guesses_class && answers.classes.size() < fewest_rows_to_tell) {
    throw InputError("so few rows do not show which class is the rarer; set decision.class to one of {}",
                     printable(abridged(network_.classes(), 2)));
  }
  decision_ = settle_decision(decision_, {OnnxModel(network_, "", {}), answers, Dataset()});
  if (const std::string text = decision_.text(); !text.empty()) {
    say("The network's decision: {}{}", printable(text),
        from_rules_     ? ", as for its rules"
        : guesses_class ? ". That class is the rarer on the first rows; decision.class names another"
                        : "");
  }
  for (const std::string& name : decision_.outcomes(network_.classes())) outcomes_.push_back(spelt_text(name, json_));
  settled_ = true;
}

Outcomes NetworkDecision::decide(const Answers& answers) {
  if (!settled_) settle(answers);
  if (decision_.likeliest()) return {answers.classes};  // Nothing here needs the doubts.
  return decision_.decide(answers, network_.classes());
}

void NetworkDecision::write(const Outcomes& outcomes, std::size_t row, OutputLine& line) const {
  if (decision_.number) return line.number(outcomes.numbers[row]);
  line.spelt() += outcomes_[outcomes.classes[row]];
}

}  // namespace rulegen
