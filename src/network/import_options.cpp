#include "rulegen/network/import_options.hpp"

namespace rulegen {

void ImportOptions::declare(SettingTable& table) {
  table.path("network.file", file, "An ONNX network to explain, instead of training one.");
  table.list("network.classes", classes, "Class names in the order of that network's outputs, if its file has none.");
  table.choice("network.output", output, NetworkOutput::automatic, {"auto", "classes", "number"},
               "What the network predicts, or is trained to. auto tells from its graph and the labels. With number, a "
               "classifier's probability is explained.");
  table.text("network.pick", pick, "",
             "Which of a network's several numeric outputs to explain: its name, or its position from 1.");
}

}  // namespace rulegen
