#include "operators.hpp"

#include "rulegen/core/error.hpp"

namespace rulegen::importer {

const OperatorTable& operators() {
  static const OperatorTable table = [] {
    OperatorTable rows;
    add_elementwise_operators(rows);
    add_shape_operators(rows);
    add_indexing_operators(rows);
    add_reducing_operators(rows);
    add_layer_operators(rows);
    add_model_operators(rows);
    add_tree_operators(rows);
    add_preprocessing_operators(rows);
    return rows;
  }();
  return table;
}

void Context::compares_with(Cell cell, std::span<const double> words, std::span<const double> spellings_of_missing) {
  if (cell.constant()) return;
  const auto column = builder.column_of(cell);
  if (!column) throw InputError("a text that is chosen by several columns is not supported");
  builder.charge(8 * words.size());
  const std::set<double> missing(spellings_of_missing.begin(), spellings_of_missing.end());
  for (const double word : words) {
    if (std::isnan(word)) continue;
    columns[*column].words.insert(word);
    if (!missing.contains(word)) columns[*column].categories.insert(word);
  }
}

Cell Context::ranks(Cell position, std::span<const Cell> scores) {
  builder.charge(scores.size());
  if (!position.constant()) {
    rankings.emplace(position.variable(), Tensor(Type::float32, {std::ssize(scores)}, {scores.begin(), scores.end()}));
  }
  return position;
}

void Context::singles_out_values(Cell cell) {
  if (const auto column = builder.column_of(cell)) columns[*column].has_other_categories = true;
}

Cell Context::is_missing(Cell cell) {
  if (const auto column = builder.column_of(cell)) columns[*column].imputed = true;
  return builder(Op::is_nan, cell);
}

const Tensor& Call::input(std::size_t index) const {
  if (!has_input(index)) throw InputError("its input {} is missing", index + 1);
  return *inputs[index];
}

const Tensor& Call::numeric_input(std::size_t index) const {
  if (input(index).type() == Type::text) throw InputError("its input {} is text, not numbers", index + 1);
  return input(index);
}

const Tensor* Call::find(std::string_view attribute) const {
  const auto found = node.attributes.find(attribute);
  return found == node.attributes.end() ? nullptr : &found->second;
}

const Tensor& Call::attribute(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    if (const Tensor* found = find(name)) return *found;
  }
  throw InputError("its attribute {} is missing", *names.begin());
}

double Call::number(std::string_view attribute, double fallback) const {
  const Tensor* found = find(attribute);
  return found == nullptr ? fallback : scalar(*found).number();
}

std::int64_t Call::integer(std::string_view attribute, std::int64_t fallback) const {
  const Tensor* found = find(attribute);
  return found == nullptr ? fallback : found->reshaped({}).integers()[0];
}

std::string Call::text(std::string_view attribute, std::string_view fallback) const {
  return find(attribute) == nullptr ? std::string(fallback) : context.graph.words.word(number(attribute, 0));
}

std::string Call::choice(std::string_view attribute, std::span<const std::string_view> names,
                         std::string_view fallback) const {
  const Tensor* given = find(attribute);
  if (given == nullptr || given->type() == Type::text) return text(attribute, fallback);
  return std::string(names[wrapped_index(integer(attribute, 0), names.size())]);
}

const Tensor* Call::parameter(std::string_view attribute, std::size_t input) const {
  return has_input(input) ? &*inputs[input] : find(attribute);
}

Shape Call::integers(std::string_view attribute, std::size_t input) const {
  const Tensor* found = parameter(attribute, input);
  if (found == nullptr) return {};
  build.charge(found->size());
  return found->integers();
}

Cell scalar(const Tensor& tensor) { return tensor.reshaped({})[0]; }

}  // namespace rulegen::importer
