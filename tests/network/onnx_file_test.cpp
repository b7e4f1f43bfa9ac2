#include "onnx_support.hpp"
#include "rulegen/core/error.hpp"
#include "support/files.hpp"

namespace rulegen::test {
namespace {

onnx::ModelProto shifting_model() {
  return parsed_model("(float[N,2] x) => (float[N,2] y) <float[2] w = {0.0, 0.0}> { y = Add(x, w) }");
}

std::string with_weights_in(const std::string& location, const std::string& offset = "4") {
  onnx::ModelProto model = shifting_model();
  onnx::TensorProto& weights = *model.mutable_graph()->mutable_initializer(0);
  weights.clear_float_data();
  weights.set_data_location(onnx::TensorProto::EXTERNAL);
  for (const auto& [key, value] : {std::pair{"location", location}, {"offset", offset}, {"length", "8"}}) {
    auto& entry = *weights.add_external_data();
    entry.set_key(key);
    entry.set_value(value);
  }
  return model.SerializeAsString();
}

onnx::ModelProto with_metadata(const std::string& key, const std::string& value) {
  onnx::ModelProto model = shifting_model();
  auto& entry = *model.add_metadata_props();
  entry.set_key(key);
  entry.set_value(value);
  return model;
}

TEST_CASE("weights are read from the model's folder and from nowhere else") {
  const TempFolder folder;
  std::filesystem::create_directory(folder.path() / "model");
  const std::array<float, 3> numbers{-1, 0, 5};
  const std::string bytes(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
  const auto outside = folder.write("other.bin", bytes);
  folder.write("model/weights.bin", bytes);
  std::filesystem::create_symlink(outside, folder.path() / "model/link.bin");
  const auto load = [&](const std::string& model) { return Network::load(folder.write("model/m.onnx", model)); };

  const std::string whole = load(with_weights_in("weights.bin")).bytes();
  CHECK(Network::from_bytes(whole, "whole").answer(one_row({4, 0})).classes[0] == 1);
  for (const std::string& location : {std::string("../other.bin"), outside.string(), std::string("link.bin")}) {
    CHECK_THROWS_WITH(load(with_weights_in(location)), Says("m.onnx") && Says("outside the model's folder"));
  }
  CHECK_THROWS_AS(load(with_weights_in("lost/../link.bin")), InputError);
  CHECK_THROWS_WITH(load(with_weights_in("../lost.bin")), Says("outside the model's folder"));
  CHECK_THROWS_WITH(load(with_weights_in("lost.bin")), Says("'lost.bin'") && Says("beside it"));
  CHECK_THROWS_WITH(load(with_weights_in("weights.bin", "8")), Says("past the end"));
  CHECK_THROWS_WITH(Network::from_bytes(with_weights_in("weights.bin"), "bytes"), Says("another file"));
}

TEST_CASE("an empty, foreign or cut file is refused") {
  CHECK_THROWS_WITH(Network::from_bytes("", "m.onnx"), Says("m.onnx: the file is empty"));
  CHECK_THROWS_WITH(Network::from_bytes("age,income\n1,2\n", "m.onnx"), Says("not an ONNX file"));
  const std::string bytes = shifting_model().SerializeAsString();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK_THROWS_AS(Network::from_bytes(bytes.substr(0, size), "m.onnx"), InputError);
  }
}

TEST_CASE("an unsupported operator is named, unless nothing needs it") {
  CHECK_THROWS_WITH(network_of("(float[N,2] x) => (float[N,2] y) { c = Conv(x, x) y = LSTM(c) }"),
                    Says("unsupported operators Conv, LSTM") && Says("data.answers"));
  CHECK_NOTHROW(network_of("(float[N,2] x) => (float[N,2] y) { c = Conv(x, x) y = Neg(x) }"));
}

TEST_CASE("absurd sizes are refused before memory is taken") {
  onnx::ModelProto model = shifting_model();
  model.mutable_graph()->mutable_initializer(0)->set_dims(0, std::int64_t{1} << 40);
  CHECK_THROWS_WITH(network_of(model), Says("'w'") && Says("absurd"));
  model.mutable_graph()->mutable_initializer(0)->set_dims(0, 3);
  CHECK_THROWS_WITH(network_of(model), Says("2 values do not fit the shape [3]"));
  CHECK_THROWS_WITH(network_of("(float[N,2] x) => (float[N,2] y) <int64[2] s = {30000000, 2}> { y = Expand(x, s) }"),
                    Says("Expand") && Says("absurd"));
  CHECK_THROWS_WITH(network_of("(float[N,1000000] x) => (float[N,2] y) { y = Neg(x) }"), Says("limit"));
}

TEST_CASE("a graph that is no classifier is refused with the cause") {
  CHECK_THROWS_WITH(network_of("(float[N,M] x) => (float[N,M] y) { y = Neg(x) }"), Says("fixed width"));
  CHECK_THROWS_WITH(network_of("(float16[N,2] x) => (float16[N,2] y) { y = Neg(x) }"), Says("16-bit"));
  CHECK_THROWS_WITH(network_of("(float[N,2,2] x) => (float[N,2,2] y) { y = Neg(x) }"), Says("shape [1, 2, 2]"));
  CHECK_THROWS_WITH(network_of("(float[N,2] x) => (float[N,2] y) { y = Add(x, lost) }"), Says("'lost'"));
  CHECK_THROWS_WITH(network_of("(float[N,2] x) => (float[N,2] y) { y = Dropout(x, x, x) }"), Says("Dropout"));
}

TEST_CASE("metadata names the classes, and a newer version is refused") {
  CHECK(network_of(with_metadata("rulegen.classes", R"(["b", "a\""])")).classes() ==
        std::vector<std::string>{"b", "a\""});
  CHECK_THROWS_WITH(network_of(with_metadata("rulegen.classes", R"(["a"])")), Says("1 names"));
  CHECK_THROWS_WITH(network_of(with_metadata("rulegen.classes", "[1,")), Says("JSON"));
  CHECK_THROWS_WITH(network_of(with_metadata("rulegen.version", "3")), Says("newer rulegen"));
}

TEST_CASE("a saved network keeps how its table spelt dates and missing cells") {
  Network network = network_of("(float[N,1] signup) => (float[N,1] y) { y = Sigmoid(signup) }");
  Layout table{.missing = {"-1"}, .dates = {"signup"}};
  table.missing_in = {{"signup", {"1900-01-01"}}};
  network.keep_spellings(table);
  Network saved = Network::from_bytes(network.bytes(), "saved.onnx");
  saved.bind(table_with({number_column("Signup", {1})}));
  CHECK(saved.layout().dates == std::vector<std::string>{"Signup"});
  CHECK(saved.layout().missing_in.at("Signup") == std::vector<std::string>{"1900-01-01"});
}

TEST_CASE("saving a saved network changes no byte") {
  Network network = network_of(shifting_model());
  network.bind(one_row({1, 2}));
  network.name_classes(std::vector<std::string>{"no", "yes"});
  CHECK(Network::from_bytes(network.bytes(), "saved.onnx").bytes() == network.bytes());
}

}  // namespace
}  // namespace rulegen::test
