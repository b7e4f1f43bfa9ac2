#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// A new value for one cell of a row. Its text belongs to the Explainer.
struct NewCell {
  struct Missing {};

  std::size_t column = 0;  ///< A position in `Explainer::columns`.
  std::variant<Missing, double, std::string_view> value;
};

/// What a dummy or a yes/no cell says, be it a number or a text; nothing if it is neither true nor false.
std::optional<bool> truth_of(const NewCell& cell);
std::optional<bool> truth_of(const Column& column, std::size_t row);

/// Puts new values into a column, which may be of another kind or spelling than the rules', as a model's input may.
class CellWriter {
 public:
  explicit CellWriter(Column& column) : column_(column) {}

  void write(std::size_t row, const NewCell& cell);

 private:
  std::int32_t code_of(std::string_view category);

  Column& column_;
  std::map<std::string, std::int32_t, std::less<>> codes_;
};

}  // namespace rulegen
