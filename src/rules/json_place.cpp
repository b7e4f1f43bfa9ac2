#include "json_place.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

bool misspells(std::string_view key, std::string_view known) {
  return key.size() <= known.size() + 2 && edit_distance(lower_case(key), known) <= 2;
}

bool is_one_of(std::string_view key, JsonPlace::Keys known) { return std::ranges::find(known, key) != known.end(); }

}  // namespace

void JsonPlace::fail(std::string_view cause) const {
  throw InputError("{}: line {}{}{}: {}", source_, node_->line, path_.empty() ? "" : ", ", path_, cause);
}

JsonPlace JsonPlace::inner(const JsonNode& node) const {
  JsonPlace place = *this;
  place.node_ = &node;
  return place;
}

void JsonPlace::expect(JsonNode::Kind kind, std::string_view what) const {
  if (node_->kind != kind)
    fail(fmt::format("{} must be {}", node_->key.empty() ? "this" : json_string(node_->key), what));
}

std::optional<JsonPlace> JsonPlace::find(std::string_view key) const {
  expect(JsonNode::Kind::object, "an object, in { }");
  const JsonNode* member = node_->find(key);
  return member == nullptr ? std::nullopt : std::optional(inner(*member));
}

JsonPlace JsonPlace::at(std::string_view key) const {
  const auto member = find(key);
  if (!member) fail(json_string(key) + " is missing");
  return *member;
}

void JsonPlace::refuse_misspelt(Keys known) const {
  for (const std::string_view lacking : known) {
    if (find(lacking)) continue;
    for (const JsonNode& member : node_->items) {
      if (is_one_of(member.key, known) || !misspells(member.key, lacking)) continue;
      inner(member).fail(
          fmt::format("unknown key {}; did you mean {}?", json_string(member.key), json_string(lacking)));
    }
  }
}

void JsonPlace::allow_only(Keys known) const {
  refuse_misspelt(known);
  for (const JsonNode& member : node_->items) {
    if (is_one_of(member.key, known)) continue;
    const std::vector<std::string> keys(known.begin(), known.end());
    inner(member).fail(fmt::format("unknown key {}; the keys here are {}", json_string(member.key), joined(keys)));
  }
}

std::vector<JsonPlace> JsonPlace::items(std::string_view noun) const {
  expect(JsonNode::Kind::list, "a list, in [ ]");
  std::vector<JsonPlace> places;
  for (const JsonNode& item : node_->items) {
    JsonPlace& place = places.emplace_back(inner(item));
    place.path_ += fmt::format("{}{} {}", path_.empty() ? "" : ", ", noun, places.size());
  }
  return places;
}

std::vector<std::pair<std::string, JsonPlace>> JsonPlace::entries(std::string_view noun) const {
  expect(JsonNode::Kind::object, "an object, in { }");
  std::vector<std::pair<std::string, JsonPlace>> places;
  for (const JsonNode& item : node_->items) {
    JsonPlace& place = places.emplace_back(item.key, inner(item)).second;
    place.check_name(item.key);
    place.path_ += fmt::format("{}{} {}", path_.empty() ? "" : ", ", noun, json_string(item.key));
  }
  return places;
}

void JsonPlace::check_name(const std::string& name) const {
  if (name.empty()) fail("a name cannot be empty");
  if (name.find('\0') != std::string::npos) fail("a name cannot hold a zero byte");
}

bool JsonPlace::flag() const {
  expect(JsonNode::Kind::flag, "true or false, without quotes");
  return node_->number != 0;
}

double JsonPlace::number() const {
  expect(JsonNode::Kind::number, "a number, without quotes");
  return node_->number;
}

std::string JsonPlace::name() const {
  if (node_->kind != JsonNode::Kind::number) expect(JsonNode::Kind::text, "text, in quotes");
  check_name(node_->text);
  return node_->text;
}

std::vector<std::string> JsonPlace::names() const {
  std::vector<std::string> texts;
  for (const JsonPlace& item : items("item")) texts.push_back(item.name());
  return texts;
}

}  // namespace rulegen
