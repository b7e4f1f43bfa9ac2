#include "stored_tensor.hpp"

#include <array>
#include <cstring>
#include <fstream>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "size_limits.hpp"

namespace rulegen::importer {
namespace {

using Stored = onnx::TensorProto;

std::string external_field(const Stored& stored, std::string_view key) {
  for (const auto& entry : stored.external_data()) {
    if (entry.key() == key) return entry.value();
  }
  return "";
}

std::size_t external_size(const Stored& stored, std::string_view key, std::size_t fallback, std::size_t most) {
  const std::string text = external_field(stored, key);
  const double size = text.empty() ? static_cast<double>(fallback) : parse_number(text).value_or(-1);
  if (size < 0 || size > static_cast<double>(most)) {
    throw InputError("the weights '{}' lie past the end of {}: it is cut short, or from another export", stored.name(),
                     external_field(stored, "location"));
  }
  return static_cast<std::size_t>(size);
}

/// Links are followed before the test, so that a model cannot have any other file copied into network.onnx.
std::filesystem::path file_within(const std::filesystem::path& folder, const std::string& location) {
  std::error_code failed;
  const auto root = std::filesystem::canonical(folder, failed);
  auto file = std::filesystem::canonical(root / location, failed);
  const bool found = !failed;
  const auto relative = (found ? file : (root / location).lexically_normal()).lexically_relative(root);
  if (relative.empty() || *relative.begin() == "..") {
    throw InputError("its weights are in '{}', which is outside the model's folder", location);
  }
  if (!found || !std::filesystem::is_regular_file(file, failed)) {
    throw InputError("its weights are in '{}', which must be a file beside it", location);
  }
  return file;
}

void inline_tensor(Stored& stored, const std::optional<std::filesystem::path>& folder, std::size_t& room) {
  if (stored.data_location() != Stored::EXTERNAL) return;
  const std::string location = external_field(stored, "location");
  if (!folder) throw InputError("its weights are in another file, '{}'", location);
  std::ifstream file(file_within(*folder, location), std::ios::binary | std::ios::ate);
  if (!file) throw InputError("cannot read its weights in '{}'", location);
  const auto size = static_cast<std::size_t>(file.tellg());
  const std::size_t offset = external_size(stored, "offset", 0, size);
  const std::size_t length = external_size(stored, "length", size - offset, size - offset);
  if (length > room) throw InputError("with its weights it is larger than the limit of {} bytes", max_model_bytes);
  room -= length;
  stored.mutable_raw_data()->resize(length);
  if (!file.seekg(static_cast<std::streamoff>(offset)).read(stored.mutable_raw_data()->data(), length)) {
    throw InputError("cannot read its weights in '{}'", location);
  }
  stored.clear_external_data();
  stored.clear_data_location();
}

template <class Numbers>
std::vector<Cell> number_cells(const Numbers& numbers) {
  std::vector<Cell> cells;
  cells.reserve(numbers.size());
  for (const auto number : numbers) cells.emplace_back(static_cast<double>(number));
  return cells;
}

template <class Texts>
std::vector<Cell> word_cells(const Texts& texts, StringPool& words) {
  std::vector<Cell> cells;
  cells.reserve(texts.size());
  for (const std::string& text : texts) cells.emplace_back(words.number(text));
  return cells;
}

template <class Element, class Field>
std::vector<Cell> raw_or_typed(const Stored& stored, const Field& typed) {
  static_assert(std::endian::native == std::endian::little);
  if (!stored.has_raw_data()) return number_cells(typed);
  std::vector<Element> elements(stored.raw_data().size() / sizeof(Element));
  if (!elements.empty()) std::memcpy(elements.data(), stored.raw_data().data(), elements.size() * sizeof(Element));
  return number_cells(elements);
}

std::vector<Cell> stored_cells(const Stored& stored, StringPool& words) {
  // clang-format off
  switch (stored.data_type()) {
    case Stored::FLOAT: return raw_or_typed<float>(stored, stored.float_data());
    case Stored::DOUBLE: return raw_or_typed<double>(stored, stored.double_data());
    case Stored::BOOL:
    case Stored::UINT8: return raw_or_typed<std::uint8_t>(stored, stored.int32_data());
    case Stored::INT8: return raw_or_typed<std::int8_t>(stored, stored.int32_data());
    case Stored::UINT16: return raw_or_typed<std::uint16_t>(stored, stored.int32_data());
    case Stored::INT16: return raw_or_typed<std::int16_t>(stored, stored.int32_data());
    case Stored::INT32: return raw_or_typed<std::int32_t>(stored, stored.int32_data());
    case Stored::INT64: return raw_or_typed<std::int64_t>(stored, stored.int64_data());
    case Stored::UINT32: return raw_or_typed<std::uint32_t>(stored, stored.uint64_data());
    case Stored::UINT64: return raw_or_typed<std::uint64_t>(stored, stored.uint64_data());
    default: return word_cells(stored.string_data(), words);
  }
  // clang-format on
}

}  // namespace

Type type_of_code(std::int64_t code) {
  if (code == Stored::FLOAT) return Type::float32;
  if (code == Stored::DOUBLE) return Type::float64;
  if (code == Stored::BOOL) return Type::boolean;
  if (code == Stored::STRING) return Type::text;
  if ((code >= Stored::UINT8 && code <= Stored::INT64) || code == Stored::UINT32 || code == Stored::UINT64) {
    return Type::integer;
  }
  if (code == Stored::FLOAT16 || code == Stored::BFLOAT16) {
    throw InputError("it computes in 16-bit floats; export it in float32 or float64");
  }
  throw InputError("its element type {} is not supported", code);
}

void inline_weights(onnx::ModelProto& model, const std::optional<std::filesystem::path>& folder) {
  std::size_t room = max_model_bytes - std::min(max_model_bytes, model.ByteSizeLong());
  for (Stored& stored : *model.mutable_graph()->mutable_initializer()) inline_tensor(stored, folder, room);
  for (auto& node : *model.mutable_graph()->mutable_node()) {
    for (auto& attribute : *node.mutable_attribute()) {
      if (attribute.has_t()) inline_tensor(*attribute.mutable_t(), folder, room);
    }
  }
}

Tensor decode(const Stored& stored, StringPool& words) {
  try {
    const Type type = type_of_code(stored.data_type());
    return {type, {stored.dims().begin(), stored.dims().end()}, stored_cells(stored, words)};
  } catch (const InputError& error) {
    throw InputError("the weights '{}': {}", stored.name(), error.what());
  }
}

std::optional<Tensor> decode(const onnx::AttributeProto& stored, StringPool& words) {
  using Attribute = onnx::AttributeProto;
  // clang-format off
  switch (stored.type()) {
    case Attribute::FLOAT: return Tensor(Type::float32, {}, {stored.f()});
    case Attribute::INT: return Tensor(Type::integer, {}, {static_cast<double>(stored.i())});
    case Attribute::STRING: return Tensor(Type::text, {}, {words.number(stored.s())});
    case Attribute::FLOATS: return Tensor(Type::float32, {stored.floats_size()}, number_cells(stored.floats()));
    case Attribute::INTS: return Tensor(Type::integer, {stored.ints_size()}, number_cells(stored.ints()));
    case Attribute::STRINGS: return Tensor(Type::text, {stored.strings_size()}, word_cells(stored.strings(), words));
    case Attribute::TENSOR: return decode(stored.t(), words);
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace rulegen::importer
