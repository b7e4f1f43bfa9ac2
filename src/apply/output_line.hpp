#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rulegen {

/// One row of the output of `predict`, as CSV cells or as the members of a JSON object. Values come in the order of the
/// columns, so what writes them need not know their names.
class OutputLine {
 public:
  /// `starts` has what goes before each value: a comma, and in JSON the key.
  OutputLine(std::string& out, std::span<const std::string> starts, bool json)
      : out_(out), starts_(starts), json_(json) {}

  bool json() const { return json_; }
  /// Starts the next value, for the caller to append as it must be spelt.
  std::string& spelt() { return out_ += starts_[next_++]; }
  void text(std::string_view text);
  void number(double number);
  void nothing() { spelt() += json_ ? "null" : ""; }

 private:
  std::string& out_;
  std::span<const std::string> starts_;
  bool json_;
  std::size_t next_ = 0;
};

/// Users' text as a JSON string or a CSV cell.
std::string spelt_text(std::string_view text, bool json);

/// The shortest text that reads back as exactly `number`. JSON has null for one that is not finite.
void append_number(std::string& out, double number, bool json);

}  // namespace rulegen
