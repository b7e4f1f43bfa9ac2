#pragma once

#include "rulegen/model/model.hpp"
#include "rulegen/network/network.hpp"

namespace rulegen {

/// A network from an ONNX file, ours or the user's, as a Model.
class OnnxModel final : public Model {
 public:
  /// The network is bound to the table's columns. `file` names an imported one, whose classes are named by `options` or
  /// from the labels; for our own it is empty.
  OnnxModel(Network network, std::string file, ImportOptions options)
      : network_(std::move(network)), file_(std::move(file)), options_(std::move(options)) {}

  const std::vector<std::string>& classes() const override { return network_.classes(); }
  Answers answer(const Table& table) const override { return network_.answer(table); }
  Answers first_answers(const Dataset& training) override;
  bool has_probabilities() const override { return network_.has_scores(); }
  std::span<const double> thresholds(const std::string& column) const override;
  std::string noun() const override { return "network"; }
  std::pair<std::string, std::string> origin() const override { return {"Imported from", file_}; }
  std::optional<std::string> onnx() const override { return network_.bytes(); }

 private:
  Network network_;
  std::string file_;
  ImportOptions options_;
};

/// Makes the dataset of a table as the network needs it, given `read_dataset` or `make_dataset` with their last four
/// arguments. Binds the network to it, and leaves out the columns that the network does not read.
Dataset dataset_for(
    Network& network, DataOptions options,
    const std::function<Dataset(const DataOptions&, const LabelTest&, const Layout&, const ColumnChooser&)>& make);

}  // namespace rulegen
