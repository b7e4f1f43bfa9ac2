#include <set>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"
#include "shape/shape.hpp"

namespace rulegen::reading {
namespace {

/// The next line that is neither blank nor a comment; empty at the end. Leaves `at` on that line's end.
std::string_view next_arff_line(std::string_view text, Position& at) {
  while (at.offset < text.size()) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at.offset), text.size());
    const std::string_view line = trimmed(text.substr(at.offset, end - at.offset));
    if (end == at.offset && !text.substr(end).starts_with("\r\n")) ++at.line;
    at.offset = std::max(end, at.offset + 1);
    if (!line.empty() && !line.starts_with('%')) return line;
  }
  return {};
}

bool starts_with_keyword(std::string_view line, std::string_view keyword) {
  return lower_case(line.substr(0, keyword.size())) == keyword;
}

/// Takes the name, bare or in quotes, off the front of a declaration.
std::string take_attribute_name(std::string_view& rest) {
  const bool in_quotes = rest.starts_with('\'') || rest.starts_with('"');
  const std::string_view ends = in_quotes ? rest.substr(0, 1) : " \t{";
  std::string name;
  std::size_t at = in_quotes ? 1 : 0;
  for (; at < rest.size() && ends.find(rest[at]) == std::string_view::npos; ++at) {
    if (in_quotes && rest[at] == '\\' && at + 1 < rest.size()) ++at;
    name += rest[at];
  }
  rest = trimmed(rest.substr(std::min(rest.size(), at + (in_quotes ? 1 : 0))));
  return name;
}

std::optional<Declared> attribute_type(std::string_view type) {
  if (type.starts_with('{')) return Declared::nominal;
  if (starts_with_keyword(type, "date")) return Declared::date;
  if (starts_with_keyword(type, "string")) return Declared::nothing;
  for (const char* word : {"numeric", "real", "integer"}) {
    if (starts_with_keyword(type, word)) return Declared::number;
  }
  return std::nullopt;
}

/// Whether a list such as {NA,Europe} has a value that would be read as missing, or two that would be merged.
bool declares_lookalikes(std::string_view list) {
  list = list.substr(1, list.rfind('}') - 1);
  Records records;
  cut_records({list}, {}, {',', true}, records);
  const MissingSpellings usual({});
  std::set<std::string> keys;
  const std::set<std::string_view> values(records.cells.begin(), records.cells.end());
  return std::ranges::any_of(values, [&](std::string_view value) {
    return !value.empty() && (usual.among_words(value) || !keys.insert(category_key(value)).second);
  });
}

void add_attribute(const Opening& file, std::string_view line, FileShape& shape) {
  constexpr std::string_view keyword = "@attribute";
  const auto fault = [&](const std::string& cause) {
    return InputError("{}: line {}: {}", file.source, shape.data.line, cause);
  };
  if (!starts_with_keyword(line, keyword)) throw fault("expected @attribute or @data, not " + cited(line));
  std::string_view rest = trimmed(line.substr(keyword.size()));
  shape.header.push_back(take_attribute_name(rest));
  const auto type = attribute_type(rest);
  if (!type) throw fault(fmt::format("the type {} is not numeric, nominal, string or date", cited(rest)));
  shape.columns.push_back({{*type, type == Declared::nominal && declares_lookalikes(rest)}});
  if (shape.columns.size() > table_limits::columns)
    throw fault(fmt::format("more than the limit of {} columns", table_limits::columns));
}

}  // namespace

bool is_arff(std::string_view text) {
  Position at;
  return starts_with_keyword(next_arff_line(text, at), "@relation");
}

FileShape read_arff_header(const Opening& file, Position from) {
  const std::string_view text = file.lines.text;
  FileShape shape{{',', true}, from};
  next_arff_line(text, shape.data);
  for (auto line = next_arff_line(text, shape.data); !starts_with_keyword(line, "@data");
       line = next_arff_line(text, shape.data)) {
    if (line.empty()) throw InputError("{}: the ARFF header has no @data line", file.source);
    add_attribute(file, line, shape);
  }
  if (shape.columns.empty()) throw InputError("{}: the ARFF header has no @attribute line", file.source);
  if (Position first = shape.data; next_arff_line(text, first).starts_with('{'))
    throw InputError("{}: line {}: sparse ARFF is not read; save it with every value", file.source, first.line);
  return shape;
}

}  // namespace rulegen::reading
