#include "json_tree.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "rulegen/core/error.hpp"

namespace rulegen {
namespace {

/// Builds the tree from the parser's events, since the library's own values do not keep their places.
class TreeBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(std::string_view json, std::string_view source, std::string_view long_list,
              std::function<void(const JsonNode&)> take)
      : json_(json), source_(source), long_list_(long_list), take_(std::move(take)), in_(std::string(json)) {}

  JsonNode build() {
    open_.emplace_back();
    nlohmann::json::sax_parse(in_, this, nlohmann::json::input_format_t::json, true, true);
    return std::move(open_.front().items.front());
  }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({.kind = Kind::flag, .number = value ? 1.0 : 0.0}); }
  bool number_integer(number_integer_t value) override { return add_number(value, std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add_number(value, std::to_string(value)); }
  bool number_float(number_float_t value, const string_t& text) override { return add_number(value, text); }
  bool string(string_t& value) override { return add({.kind = Kind::text, .text = value}); }
  bool binary(binary_t& /*value*/) override { return null(); }
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::list); }
  bool end_array() override { return close(); }
  bool key(string_t& value) override {
    key_ = value;
    return true;
  }
  bool end_object() override {
    std::set<std::string_view> keys;
    for (const JsonNode& item : open_.back().items) {
      if (!keys.insert(item.key).second) fail(item.line, json_string(item.key) + " is given twice");
    }
    return close();
  }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The parser stops on the first byte of such a character, and would only call it an invalid literal.
    const std::string_view last = json_.substr(std::clamp<std::size_t>(position, 1, json_.size() + 1) - 1);
    if (last.starts_with("“") || last.starts_with("”")) fail(line(), R"(a curly quote; JSON takes only ")");
    if (last.starts_with("\u00a0")) fail(line(), "a no-break space, as in text copied from a page; type a plain space");
    const std::string_view from_previous = json_.substr(std::max<std::size_t>(json_.size() - last.size(), 1) - 1);
    if (last.starts_with("NaN") || last.starts_with("Inf") || from_previous.starts_with("nan")) {
      fail(line(), "not valid JSON: a number must be finite");
    }
    std::string_view cause = error.what();
    if (const auto name = cause.find("] "); name != std::string_view::npos) cause.remove_prefix(name + 2);
    if (const auto dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    // What follows quotes the file's bytes, however many and whatever they are.
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 160));
    fail(line(), fmt::format("not valid JSON: {}", cause));
  }

 private:
  using Kind = JsonNode::Kind;
  static constexpr std::size_t max_depth = 64;
  static constexpr std::size_t max_values = 4'000'000;

  [[noreturn]] void fail(std::size_t line, std::string_view cause) const {
    throw InputError("{}: line {}: {}", source_, line, cause);
  }
  /// The line of the last byte that the parser took.
  std::size_t line() {
    const auto taken = static_cast<std::size_t>(in_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < std::min(taken, json_.size()); ++counted_) line_ += json_[counted_] == '\n' ? 1 : 0;
    return line_;
  }
  JsonNode placed(JsonNode node) {
    if (++values_ > max_values) fail(line(), fmt::format("more than the limit of {} values", max_values));
    node.line = line();
    node.key = std::exchange(key_, {});
    return node;
  }
  bool add(JsonNode node) { return keep(placed(std::move(node))); }
  bool keep(JsonNode node) {
    // Below the list are the root and the holder that `build` opens.
    if (open_.size() == 3 && open_.back().kind == Kind::list && open_.back().key == long_list_) {
      take_(node);
      values_ = values_before_list_;
    } else {
      open_.back().items.push_back(std::move(node));
    }
    return true;
  }
  template <class Number>
  bool add_number(Number value, const std::string& text) {
    return add({.kind = Kind::number, .number = static_cast<double>(value), .text = text});
  }
  bool open(Kind kind) {
    if (open_.size() > max_depth) fail(line(), fmt::format("nested more than {} deep", max_depth));
    open_.push_back(placed({.kind = kind}));
    if (open_.size() == 3) values_before_list_ = values_;
    return true;
  }
  bool close() {
    JsonNode done = std::move(open_.back());
    open_.pop_back();
    return keep(std::move(done));
  }

  std::string_view json_;
  std::string_view source_;
  std::string_view long_list_;
  std::function<void(const JsonNode&)> take_;
  std::istringstream in_;
  std::vector<JsonNode> open_;
  std::string key_;
  std::size_t values_ = 0;
  std::size_t values_before_list_ = 0;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

const JsonNode* JsonNode::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &JsonNode::key);
  return found == items.end() ? nullptr : &*found;
}

JsonNode parse_json(std::string_view json, std::string_view source, std::string_view long_list,
                    const std::function<void(const JsonNode&)>& take) {
  if (json.starts_with("\xff\xfe") || json.starts_with("\xfe\xff")) {
    throw InputError("{}: it is saved as UTF-16, as by PowerShell's >; save it as UTF-8", source);
  }
  return TreeBuilder(json, source, long_list, take).build();
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace rulegen
