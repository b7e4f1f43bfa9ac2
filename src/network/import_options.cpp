#include "rulegen/network/import_options.hpp"

namespace rulegen {

void ImportOptions::declare(SettingTable& table) {
  table.path("network.file", file, "An ONNX network to explain, instead of training one.");
  table.list("network.classes", classes, "Class names in the order of that network's outputs, if its file has none.");
  table.choice("network.output", output, NetworkOutput::automatic, {"auto", "classes", "number"},
               "What the network predicts. auto tells from its graph and the labels, and stops if they leave it open.");
}

}  // namespace rulegen
