#include <algorithm>

#include "operators.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

Results scaler(const Call& call) {
  Tensor result = call.numeric_input();
  if (const Tensor* offset = call.find("offset")) result = combined(call.build, Op::subtract, result, *offset);
  if (const Tensor* scale = call.find("scale")) result = combined(call.build, Op::multiply, result, *scale);
  return {cast(call.build, result, Type::float32)};
}

Results imputer(const Call& call) {
  Builder& build = call.build;
  const Tensor& source = call.numeric_input();
  const Tensor fills =
      broadcast(build, call.attribute({"imputed_value_floats", "imputed_value_int64s"}), source.shape());
  const double replaced = call.number(is_real(source.type()) ? "replaced_value_float" : "replaced_value_int64", 0);
  return {mapped(build, source, source.type(), [&](Cell x, std::size_t index) {
    const Cell absent = std::isnan(replaced) ? call.context.is_missing(x) : build(Op::equal, x, replaced);
    return build(Op::select, absent, fills[index], x);
  })};
}

Results binarizer(const Call& call) {
  Builder& build = call.build;
  return {mapped(build, call.numeric_input(), call.input().type(), [&](Cell x, std::size_t) {
    return build(Op::select, build(Op::is_nan, x), no_number, build(Op::greater, x, call.number("threshold", 0)));
  })};
}

/// The keys that an encoder compares the cells of `source` with.
std::vector<double> keys_for(const Call& call, const Tensor& source, const Tensor& keys,
                             std::span<const double> spellings_of_missing = {}) {
  const bool texts = source.type() == Type::text;
  if (texts != (keys.type() == Type::text)) throw InputError("it compares text with numbers");
  std::vector<double> numbers = keys.numbers();
  if (texts) {
    for (const Cell cell : source.cells()) call.context.compares_with(cell, numbers, spellings_of_missing);
  }
  return numbers;
}

Lookup pairing(std::span<const double> keys, std::span<const double> values, double otherwise) {
  if (keys.size() != values.size()) throw InputError("it has {} keys for {} values", keys.size(), values.size());
  NumberMap::Cases cases(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) cases[i] = {keys[i], values[i]};
  return std::make_shared<const NumberMap>(std::move(cases), otherwise);
}

Results one_hot_encoder(const Call& call) {
  Builder& build = call.build;
  const Tensor source = call.input().type() == Type::text ? call.input() : cast(build, call.input(), Type::integer);
  const std::vector<double> keys = keys_for(call, source, call.attribute({"cats_strings", "cats_int64s"}));
  if (std::ranges::any_of(keys, [](double key) { return std::isnan(key); })) throw InputError("a category is NaN");
  if (call.integer("zeros", 1) == 0) {
    const Lookup known = pairing(keys, keys, no_number);
    for (const Cell cell : source.cells()) call.context.checks.push_back(build.lookup(cell, known, Precision::full));
  }
  Shape shape = source.shape();
  shape.push_back(std::ssize(keys));
  return {tabulate(build, Type::float32, shape, [&](std::size_t index) {
    return build.indicator(source[index / keys.size()], {keys[index % keys.size()], 0, 1}, Precision::single);
  })};
}

double default_result(const Call& call, Type type) {
  if (const Tensor* given = call.find("default_tensor")) return scalar(*given).number();
  if (type == Type::text) return call.context.graph.words.number(call.text("default_string", "_Unused"));
  return is_real(type) ? call.number("default_float", -0.0) : call.number("default_int64", -1);
}

/// The texts among `keys` that get the same value as the empty one.
std::vector<double> keys_like_blank(const Call& call, const Tensor& keys, const Tensor& values) {
  if (keys.type() != Type::text || keys.size() != values.size()) return {};
  const std::vector<double> words = keys.numbers();
  const std::size_t blank = std::ranges::find(words, call.context.graph.words.number("")) - words.begin();
  std::vector<double> alike;
  for (std::size_t i = 0; blank < words.size() && i < words.size(); ++i) {
    if (values[i] == values[blank] && !std::isnan(words[i])) alike.push_back(words[i]);
  }
  return alike;
}

Results translated(const Call& call, const Tensor& keys, const Tensor& values) {
  const Type type = values.type();
  const std::vector<double> listed = keys_for(call, call.input(), keys, keys_like_blank(call, keys, values));
  const Lookup map = pairing(listed, values.numbers(), default_result(call, type));
  return {mapped(call.build, call.input(), type,
                 [&](Cell x, std::size_t) { return call.build.lookup(x, map, precision_of(type)); })};
}

Results between_text_and_codes(const Call& call, const Tensor& texts, const Tensor& codes) {
  return call.input().type() == Type::text ? translated(call, texts, codes) : translated(call, codes, texts);
}

Results label_encoder(const Call& call) {
  if (const Tensor* texts = call.find("classes_strings")) {
    const auto position = [](Cell, std::size_t index) { return static_cast<double>(index); };
    return between_text_and_codes(call, *texts, mapped(call.build, *texts, Type::integer, position));
  }
  return translated(call, call.attribute({"keys_strings", "keys_int64s", "keys_floats", "keys_tensor"}),
                    call.attribute({"values_strings", "values_int64s", "values_floats", "values_tensor"}));
}

Results category_mapper(const Call& call) {
  return between_text_and_codes(call, call.attribute({"cats_strings"}), call.attribute({"cats_int64s"}));
}

Results feature_vectorizer(const Call& call) {
  const Shape widths = call.attribute({"inputdimensions"}).integers();
  std::vector<Tensor> parts;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    parts.push_back(cast(call.build, call.input(i), Type::float32).reshaped({1, widths[i]}));
  }
  if (parts.empty()) throw InputError("it has no inputs");
  return {concatenated(call.build, parts, 1)};
}

Results zip_map(const Call& call) {
  call.context.class_names = call.attribute({"classlabels_strings", "classlabels_int64s"});
  return {call.numeric_input()};
}

}  // namespace

void add_preprocessing_operators(OperatorTable& table) {
  table["Binarizer"] = binarizer;
  table["CategoryMapper"] = category_mapper;
  table["FeatureVectorizer"] = feature_vectorizer;
  table["Imputer"] = imputer;
  table["LabelEncoder"] = label_encoder;
  table["OneHotEncoder"] = one_hot_encoder;
  table["Scaler"] = scaler;
  table["ZipMap"] = zip_map;
}

}  // namespace rulegen::importer
