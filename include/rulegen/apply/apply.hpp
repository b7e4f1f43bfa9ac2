#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "rulegen/data/options.hpp"
#include "rulegen/model/decision.hpp"
#include "rulegen/network/import_options.hpp"

/// The commands that apply a finished model. Results go to `out` and notices to the log. All throw InputError.
namespace rulegen {

struct RuleFile;

/// Rules and rows that the caller holds, in place of a request's files. The request's paths then only name them in
/// messages, and it may name no network.
struct InMemory {
  const RuleFile* rules = nullptr;  ///< With one member.
  const Table* table = nullptr;
};

struct PredictRequest {
  std::string model;                         ///< A rules.json, a front.json with `premises`, or an .onnx file.
  DataOptions data;                          ///< `data.file` is the table; "-" is the standard input.
  std::vector<std::string> network_classes;  ///< `network.classes`.
  std::vector<std::string> ids;              ///< --id: columns to copy to the output, by name or 1-based number.
  std::optional<std::size_t> premises;       ///< --premises
  bool explain = false;                      ///< --explain: why each row gets its prediction, and what would change it.
  bool allow_unseen = false;  ///< --allow-unseen: score even a table whose answers mostly rest on unseen cells.
  NetworkOutput network_output = NetworkOutput::automatic;  ///< `network.output`.
  std::string network_pick;                                 ///< `network.pick`.
  /// From --threshold and the `decision.` settings. As it starts, it asks for nothing, so a stored decision holds.
  Decision decision{.automatic = true};
  bool json = false;               ///< --json: a JSON object for each row instead of CSV.
  std::vector<std::string> fixed;  ///< --fixed: columns that a proposed change must leave alone.
  std::string network;             ///< --network: the model that proposed changes are checked against; may be empty.
  InMemory held;
};

/// CSV or JSON with a line for each row of the table, in constant memory. If it throws after some rows are out, a last
/// line marks the output as incomplete.
void predict(const PredictRequest& request, std::ostream& out);

struct EvaluateRequest {
  std::string rules;    ///< A rules.json, or a front.json with `premises`.
  DataOptions data;     ///< `data.file` is the table; `data.target` and `data.answers` name its columns.
  std::string network;  ///< --network; may be empty.
  std::vector<std::string> network_classes;
  std::optional<std::size_t> premises;  ///< --premises
  bool json = false;                    ///< --json: the figures as JSON instead of text.
  bool allow_unseen = false;            ///< As in PredictRequest.
  NetworkOutput network_output = NetworkOutput::automatic;
  std::string network_pick;
  Decision decision{.automatic = true};  ///< As in PredictRequest.
  std::string by;                        ///< --by: a column, for figures in each of its groups; may be empty.
  InMemory held;
};

/// Accuracy, fidelity and the figures of each rule and class.
void evaluate(const EvaluateRequest& request, std::ostream& out);

struct ExportRequest {
  std::string rules;                    ///< A rules.json, or a front.json with `premises`.
  std::string format;                   ///< --to: one of `export_formats()`.
  std::optional<std::size_t> premises;  ///< --premises: take the front's largest member within this size.
};

void export_rules(const ExportRequest& request, std::ostream& out);

}  // namespace rulegen
