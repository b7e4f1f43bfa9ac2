#include "rulegen/pipeline/stages.hpp"

#include "rulegen/core/files.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/extraction/onnx_model.hpp"
#include "rulegen/pipeline/prepared.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen {

Inputs read_inputs(const Settings& settings) {
  return settings.prepared() ? read_prepared(settings) : inputs_from(read_dataset, settings);
}

Inputs inputs_from(const DatasetMaker& make, const Settings& settings) {
  Dataset all;
  std::shared_ptr<Model> model;
  std::optional<std::uint32_t> network_checksum;
  const DataOptions options = settings.imported.applied_to(settings.data);
  if (settings.imported.file.empty()) {
    all = make(options, {}, {}, {});
    say_read(all);
  } else {
    Network network = Network::load(settings.imported.file, settings.imported.output, settings.imported.pick);
    network_checksum = checksum(network.bytes());
    all = dataset_for(network, options, make);
    model = std::make_shared<OnnxModel>(std::move(network), std::filesystem::path(settings.imported.file).filename(),
                                        settings.imported);
  }
  std::optional<Dataset> test;
  if (!settings.data.test.empty()) test = read_test_dataset(settings.data, all);
  Inputs inputs = inputs_of(std::move(all), std::move(test), std::move(model), settings);
  inputs.checksums.network = network_checksum;
  return inputs;
}

RunResults assemble_rules(const Subject& subject, const Samples& samples, const Problem& problem,
                          const SearchResult& search, const Settings& settings) {
  RunResults results = assemble_rules(subject, samples, problem, search, static_cast<const StageSettings&>(settings));
  results.settings_yaml = shareable_yaml(settings);
  return results;
}

Subject load_subject(const Settings& settings) { return subject_of(read_inputs(settings), settings); }

RunResults extract_rules(Settings settings) {
  if (settings.islands.count == IslandOptions::automatic) settings.islands.count = thread_count();
  check_settings(settings);
  RunResults results = extract_rules(load_subject(settings), settings);
  results.settings_yaml = shareable_yaml(settings);
  return results;
}

}  // namespace rulegen
