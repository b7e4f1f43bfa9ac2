#include "model_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "output_kind.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "size_limits.hpp"
#include "stored_tensor.hpp"

namespace rulegen::importer {
namespace {

/// Version 2 adds a number and a picked output. Other files stay at 1, so that older programs still read them.
constexpr int stored_version = 2;
constexpr const char* version_key = "rulegen.version";
constexpr const char* classes_key = "rulegen.classes";
constexpr const char* output_key = "rulegen.output";
constexpr const char* pick_key = "rulegen.pick";
constexpr const char* never_blank_key = "rulegen.never_blank_inputs";
constexpr const char* columns_key = "rulegen.columns";
constexpr const char* missing_key = "rulegen.missing_cells";
constexpr const char* missing_in_key = "rulegen.missing_cells_by_column";
constexpr const char* verbatim_key = "rulegen.verbatim_columns";
constexpr const char* dates_key = "rulegen.date_columns";
constexpr const char* date_order_key = "rulegen.date_order";
constexpr const char* encoding_key = "rulegen.encoding";
constexpr const char* decimal_key = "rulegen.decimal_mark";

bool is_default_domain(const std::string& domain) { return domain.empty() || domain == "ai.onnx"; }

std::int64_t default_opset(const onnx::ModelProto& model) {
  for (const auto& opset : model.opset_import()) {
    if (is_default_domain(opset.domain())) return opset.version();
  }
  // The list ends a file, so a file that lacks it was cut short.
  if (model.opset_import().empty()) throw InputError("it is damaged or cut short: it names no operator set");
  return 1;
}

GraphInput read_input(const onnx::ValueInfoProto& stored) {
  if (!stored.type().has_tensor_type()) throw InputError("the input '{}' is not a tensor", stored.name());
  GraphInput input{stored.name(), type_of_code(stored.type().tensor_type().elem_type()), {}};
  for (const auto& size : stored.type().tensor_type().shape().dim()) {
    input.shape.push_back(std::max<std::int64_t>(size.dim_value(), 0));
  }
  return input;
}

Node read_node(const onnx::NodeProto& stored, StringPool& words) {
  const bool standard = is_default_domain(stored.domain()) || stored.domain() == "ai.onnx.ml";
  Node node{standard ? stored.op_type() : stored.domain() + "." + stored.op_type(),
            stored.name(),
            {stored.input().begin(), stored.input().end()},
            {stored.output().begin(), stored.output().end()},
            {}};
  for (const auto& attribute : stored.attribute()) {
    if (auto value = decode(attribute, words)) node.attributes.emplace(attribute.name(), std::move(*value));
  }
  return node;
}

/// Such models often use operators that others do not, and a complaint about those would hide the real cause.
void refuse_declared_multi_label(const onnx::ModelProto& model) {
  if (model.producer_name() != "skl2onnx" || model.graph().output().empty()) return;
  const onnx::ValueInfoProto& first = model.graph().output(0);
  const auto& tensor = first.type().tensor_type();
  const bool labels = tensor.elem_type() == onnx::TensorProto::INT64 || tensor.elem_type() == onnx::TensorProto::STRING;
  if (labels && tensor.shape().dim_size() == 2 && tensor.shape().dim(1).dim_value() > 1) {
    refuse_multi_label(first.name(), tensor.shape().dim(1).dim_value());
  }
}

Graph read_graph(const onnx::ModelProto& model) {
  refuse_declared_multi_label(model);
  Graph graph;
  graph.producer = model.producer_name();
  graph.opset = default_opset(model);
  for (const auto& stored : model.graph().initializer()) {
    graph.weights.emplace(stored.name(), decode(stored, graph.words));
  }
  for (const auto& input : model.graph().input()) {
    // Old exporters list the weights as inputs too.
    if (!graph.weights.contains(input.name())) graph.inputs.push_back(read_input(input));
  }
  for (const auto& node : model.graph().node()) graph.nodes.push_back(read_node(node, graph.words));
  for (const auto& output : model.graph().output()) graph.outputs.push_back(output.name());
  return graph;
}

template <class Names = std::vector<std::string>>
Names names_in_json(const onnx::StringStringEntryProto& entry, const char* form = "array of names") {
  try {
    return nlohmann::json::parse(entry.value()).get<Names>();
  } catch (const nlohmann::json::exception&) {
    throw InputError("its metadata {} is not a JSON {}", entry.key(), form);
  }
}

NetworkMetadata read_metadata(const onnx::ModelProto& model) {
  for (const auto& entry : model.metadata_props()) {
    if (entry.key() == version_key && parse_number(entry.value()).value_or(infinity) > stored_version) {
      throw InputError("a newer rulegen wrote it: its version is {}, and this one reads up to {}", entry.value(),
                       stored_version);
    }
  }
  NetworkMetadata names;
  Layout& spellings = names.spellings;
  for (const auto& entry : model.metadata_props()) {
    if (entry.key() == classes_key) names.classes = names_in_json(entry);
    if (entry.key() == columns_key) names.columns = names_in_json(entry);
    if (entry.key() == output_key) names.number = names_in_json<std::string>(entry, "text") == "number";
    if (entry.key() == pick_key) names.pick = names_in_json<std::string>(entry, "text");
    if (entry.key() == never_blank_key)
      names.never_blank = names_in_json<std::vector<std::size_t>>(entry, "array of positions");
    if (entry.key() == missing_key) spellings.missing = names_in_json(entry);
    if (entry.key() == missing_in_key) {
      spellings.missing_in = names_in_json<decltype(spellings.missing_in)>(entry, "object of arrays");
    }
    if (entry.key() == verbatim_key) spellings.verbatim = names_in_json(entry);
    if (entry.key() == dates_key) spellings.dates = names_in_json(entry);
    if (entry.key() == date_order_key) spellings.date_order = names_in_json<std::string>(entry, "text");
    if (entry.key() == encoding_key) spellings.encoding = names_in_json<std::string>(entry, "text");
    if (entry.key() == decimal_key) spellings.decimal = entry.value() == R"(",")" ? "," : ".";
  }
  return names;
}

void set_metadata(onnx::ModelProto& model, const char* key, const nlohmann::json& value) {
  auto& entries = *model.mutable_metadata_props();
  const auto found = std::find_if(entries.rbegin(), entries.rend(), [&](auto& entry) { return entry.key() == key; });
  auto& entry = found == entries.rend() ? *entries.Add() : *found;
  entry.set_key(key);
  entry.set_value(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace

ModelFile read_model(std::string_view bytes, const std::optional<std::filesystem::path>& folder) {
  if (bytes.empty()) throw InputError("the file is empty");
  if (bytes.size() > max_model_bytes) throw InputError("larger than the limit of {} bytes", max_model_bytes);
  onnx::ModelProto model;
  if (!model.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) || !model.has_graph()) {
    throw InputError("it is damaged, cut short or not an ONNX file");
  }
  NetworkMetadata metadata = read_metadata(model);
  const bool has_version =
      std::ranges::any_of(model.metadata_props(), [](auto& entry) { return entry.key() == version_key; });
  inline_weights(model, folder);
  return {model.SerializeAsString(), read_graph(model), std::move(metadata), has_version};
}

}  // namespace rulegen::importer

std::string rulegen::with_metadata(const std::string& bytes, const NetworkMetadata& metadata) {
  using namespace importer;
  onnx::ModelProto model;
  if (!model.ParseFromString(bytes)) throw std::logic_error("a model that was read no longer parses");
  set_metadata(model, version_key, metadata.number || !metadata.pick.empty() ? stored_version : 1);
  // The file may have been saved before as the other kind.
  auto& entries = *model.mutable_metadata_props();
  const auto outdated = [&](const auto& entry) { return entry.key() == (metadata.number ? classes_key : output_key); };
  entries.erase(std::remove_if(entries.begin(), entries.end(), outdated), entries.end());
  if (metadata.number) set_metadata(model, output_key, "number");
  const auto keep = [&](const char* key, const auto& value) {
    if (!value.empty()) set_metadata(model, key, value);
  };
  keep(classes_key, metadata.classes);
  keep(pick_key, metadata.pick);
  keep(never_blank_key, metadata.never_blank);
  keep(columns_key, metadata.columns);
  keep(missing_key, metadata.spellings.missing);
  keep(missing_in_key, metadata.spellings.missing_in);
  keep(verbatim_key, metadata.spellings.verbatim);
  keep(decimal_key, metadata.spellings.decimal);
  keep(dates_key, metadata.spellings.dates);
  keep(date_order_key, metadata.spellings.date_order);
  keep(encoding_key, metadata.spellings.encoding);
  return model.SerializeAsString();
}
