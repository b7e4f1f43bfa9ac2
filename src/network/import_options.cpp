#include "rulegen/network/import_options.hpp"

namespace rulegen {

void ImportOptions::declare(SettingTable& table) {
  table.path("network.file", file, "An ONNX network to explain, instead of training one.");
  table.list("network.classes", classes, "Class names in the order of that network's outputs, if its file has none.");
}

}  // namespace rulegen
