#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json_tree.hpp"

namespace rulegen {

/// A value in a file that people edit, with the way to it. Each reading function checks the value's type, and throws
/// InputError with the file, the line and the cause, so that the code which reads a format need not word those errors.
class JsonPlace {
 public:
  using Keys = std::initializer_list<std::string_view>;

  JsonPlace(const JsonNode& node, std::string_view source, std::string path = "")
      : node_(&node), source_(source), path_(std::move(path)) {}

  [[noreturn]] void fail(std::string_view cause) const;

  std::optional<JsonPlace> find(std::string_view key) const;
  JsonPlace at(std::string_view key) const;
  /// Refuses a key that looks like a misspelling of one of `known` which the object lacks.
  void refuse_misspelt(Keys known) const;
  /// Refuses every other key.
  void allow_only(Keys known) const;

  /// The list's items, which messages call "`noun` 1", "`noun` 2" and so on.
  std::vector<JsonPlace> items(std::string_view noun) const;
  /// The object's keys and values, which messages call by `noun` and the key.
  std::vector<std::pair<std::string, JsonPlace>> entries(std::string_view noun) const;
  bool is_object() const { return node_->kind == JsonNode::Kind::object; }
  bool is_number() const { return node_->kind == JsonNode::Kind::number; }
  bool is_flag() const { return node_->kind == JsonNode::Kind::flag; }
  bool is_null() const { return node_->kind == JsonNode::Kind::null; }
  bool is_text() const { return node_->kind == JsonNode::Kind::text; }
  bool flag() const;
  double number() const;
  /// Text that is not empty, or a number as it is spelt, since `"then": 4` can only mean the label 4.
  std::string name() const;
  std::vector<std::string> names() const;

 private:
  JsonPlace inner(const JsonNode& node) const;
  void check_name(const std::string& name) const;
  void expect(JsonNode::Kind kind, std::string_view what) const;

  const JsonNode* node_;
  std::string_view source_;
  std::string path_;  ///< "rule 2, premise 1"
};

}  // namespace rulegen
