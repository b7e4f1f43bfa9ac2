#include "rulegen/pipeline/settings.hpp"
#include "support/catch.hpp"

namespace rulegen {

TEST_CASE("A key is ignored only while the others leave it no effect") {
  using Sets = std::vector<std::string>;
  // The key with a value, the settings under which it is ignored, and one more under which it is not.
  const auto [given, others, cure] = GENERATE(table<std::string, Sets, std::string>({
      {"search.elite=2", {}, "search.survival=generational"},
      {"search.elite=2", {"islands.count=auto"}, "islands.variants=default,survival=generational"},
      {"search.genes=3", {}, "search.start=truth_table"},
      {"search.comprehensibility=0.5", {}, "search.selection=roulette"},
      {"rules.prem=3", {}, "rules.selection=paper"},
      {"rules.tolerance=0.1", {"rules.min_fidelity=0.9"}, "rules.min_fidelity=0"},
      {"network.hidden=4", {"network.file=n.onnx"}, "network.file="},
      {"network.patience=3", {"network.stop=none"}, "network.stop=auto"},
      {"sample.queries=10", {"data.answers=said"}, "data.answers="},
      {"islands.interval=2", {"islands.count=1"}, "islands.count=auto"},
  }));
  CAPTURE(given);
  const std::string key = given.substr(0, given.find('='));
  Sets sets = others;
  CHECK(ignored_settings(load_settings({.sets = sets})).empty());
  sets.push_back(given);
  CHECK(ignored_settings(load_settings({.sets = sets})).contains(key));
  sets.push_back(cure);
  CHECK(ignored_settings(load_settings({.sets = sets})).empty());
}

}  // namespace rulegen
