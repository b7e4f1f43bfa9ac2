#include "graph_writer.hpp"

#include <type_traits>

#include "rulegen/network/metadata.hpp"

namespace rulegen::training {
namespace {

constexpr const char* machine_learning_domain = "ai.onnx.ml";

void describe_value(onnx::ValueInfoProto& value, const std::string& name, int type,
                    const GraphWriter::Shape& row_shape) {
  value.set_name(name);
  auto& tensor = *value.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  tensor.mutable_shape()->add_dim()->set_dim_param("N");
  for (const std::int64_t size : row_shape) tensor.mutable_shape()->add_dim()->set_dim_value(size);
}

void import_operators(onnx::ModelProto& model, const char* domain, int version) {
  auto& operators = *model.add_opset_import();
  operators.set_domain(domain);
  operators.set_version(version);
}

onnx::AttributeProto named_attribute(const std::string& name, onnx::AttributeProto::AttributeType type) {
  onnx::AttributeProto attribute;
  attribute.set_name(name);
  attribute.set_type(type);
  return attribute;
}

}  // namespace

GraphWriter::GraphWriter(std::span<const Column* const> columns) : graph_(*model_.mutable_graph()) {
  model_.set_ir_version(8);
  model_.set_producer_name("rulegen");
  import_operators(model_, "", 17);
  import_operators(model_, machine_learning_domain, 2);
  graph_.set_name("network");
  for (const Column* column : columns) {
    column_names_.insert(column->name);
    const int type = column->numeric() ? onnx::TensorProto::DOUBLE : onnx::TensorProto::STRING;
    describe_value(*graph_.add_input(), column->name, type, {1});
  }
}

template <class Cell>
std::string GraphWriter::constant(const std::vector<Cell>& cells, const Shape& shape) {
  onnx::TensorProto& tensor = *graph_.add_initializer();
  tensor.set_name(next_name("constant"));
  tensor.mutable_dims()->Add(shape.begin(), shape.end());
  if constexpr (std::is_same_v<Cell, float>) {
    tensor.set_data_type(onnx::TensorProto::FLOAT);
    tensor.mutable_float_data()->Add(cells.begin(), cells.end());
  } else if constexpr (std::is_same_v<Cell, double>) {
    tensor.set_data_type(onnx::TensorProto::DOUBLE);
    tensor.mutable_double_data()->Add(cells.begin(), cells.end());
  } else if constexpr (std::is_same_v<Cell, std::int64_t>) {
    tensor.set_data_type(onnx::TensorProto::INT64);
    tensor.mutable_int64_data()->Add(cells.begin(), cells.end());
  } else {
    tensor.set_data_type(onnx::TensorProto::STRING);
    for (const std::string& text : cells) tensor.add_string_data(text);
  }
  return tensor.name();
}

template std::string GraphWriter::constant(const std::vector<float>&, const Shape&);
template std::string GraphWriter::constant(const std::vector<double>&, const Shape&);
template std::string GraphWriter::constant(const std::vector<std::int64_t>&, const Shape&);
template std::string GraphWriter::constant(const std::vector<std::string>&, const Shape&);

std::string GraphWriter::node(const std::string& type, const std::vector<std::string>& inputs,
                              const Attributes& attributes) {
  onnx::NodeProto& node = *graph_.add_node();
  node.set_op_type(type);
  for (const std::string& input : inputs) node.add_input(input);
  for (const onnx::AttributeProto& attribute : attributes) *node.add_attribute() = attribute;
  node.add_output(next_name(type));
  return node.output(0);
}

std::string GraphWriter::looked_up(const std::string& input, const std::vector<std::string>& keys,
                                   const std::vector<std::int64_t>& values, std::int64_t otherwise) {
  onnx::AttributeProto texts = named_attribute("keys_strings", onnx::AttributeProto::STRINGS);
  onnx::AttributeProto numbers = named_attribute("values_int64s", onnx::AttributeProto::INTS);
  for (const std::string& key : keys) texts.add_strings(key);
  numbers.mutable_ints()->Add(values.begin(), values.end());
  std::string result = node("LabelEncoder", {input}, {texts, numbers, whole("default_int64", otherwise)});
  graph_.mutable_node()->rbegin()->set_domain(machine_learning_domain);
  return result;
}

onnx::AttributeProto GraphWriter::whole(const std::string& name, std::int64_t value) {
  onnx::AttributeProto attribute = named_attribute(name, onnx::AttributeProto::INT);
  attribute.set_i(value);
  return attribute;
}

std::string GraphWriter::finish(const std::string& label, const std::string& probabilities,
                                std::span<const std::string> classes) {
  add_output(label, "label", onnx::TensorProto::STRING, {});
  add_output(probabilities, "probabilities", onnx::TensorProto::FLOAT, {std::ssize(classes)});
  return with_metadata(model_.SerializeAsString(), {{classes.begin(), classes.end()}});
}

std::string GraphWriter::finish(const std::string& number) {
  add_output(number, "number", onnx::TensorProto::DOUBLE, {1});
  return with_metadata(model_.SerializeAsString(), {.number = true});
}

std::string GraphWriter::unused_name(std::string name) const {
  while (column_names_.contains(name)) name += '_';
  return name;
}

std::string GraphWriter::next_name(const std::string& kind) {
  return unused_name(kind + "_" + std::to_string(++names_made_));
}

void GraphWriter::add_output(const std::string& value, const std::string& name, int type, const Shape& row_shape) {
  node("Identity", {value});
  graph_.mutable_node()->rbegin()->set_output(0, unused_name(name));
  describe_value(*graph_.add_output(), unused_name(name), type, row_shape);
}

}  // namespace rulegen::training
