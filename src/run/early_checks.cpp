#include "rulegen/run/early_checks.hpp"

#include "rulegen/data/whole_groups.hpp"
#include "rulegen/model/settle_decision.hpp"

namespace rulegen {
namespace {

/// Our own network, of which only the classes are known so far.
class UntrainedNetwork final : public Model {
 public:
  explicit UntrainedNetwork(std::vector<std::string> classes) : classes_(std::move(classes)) {}

  const std::vector<std::string>& classes() const override { return classes_; }
  Answers answer(const Table& /*table*/) const override { return {}; }
  std::string noun() const override { return "network"; }
  std::pair<std::string, std::string> origin() const override { return {}; }

 private:
  std::vector<std::string> classes_;
};

}  // namespace

Decision foreseen_decision(const Inputs& inputs, const Settings& settings) {
  // A model that exists is asked at once, and may only then learn what its classes are called.
  if (inputs.model) return settings.decision;
  Decision asked = settings.decision;
  asked.automatic = false;
  asked.number = settings.imported.output == NetworkOutput::number;
  return settle_decision(asked, {UntrainedNetwork(inputs.train.classes), Answers(), Dataset()});
}

void check_before_training(const Inputs& inputs, const Settings& settings) {
  StageSettings foreseen = settings;
  foreseen.decision.number = foreseen_decision(inputs, settings).number;
  check_combination(foreseen);
  const std::size_t classes = inputs.model ? inputs.model->classes().size() : inputs.train.classes.size();
  check_sample(inputs.train.features, classes, settings.sample,
               with_whole_groups(settings.limits.exclude, inputs.train.features, inputs.train.layout.one_hot));
}

}  // namespace rulegen
