#include "rulegen/config/yaml_file.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <sstream>

#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

constexpr std::size_t max_yaml_bytes = 4 << 20;
// Aliases can make a short file endless.
constexpr std::size_t max_yaml_keys = 2000;
constexpr std::size_t max_key_length = 200;

std::string line_place(const std::filesystem::path& file, int line_from_zero) {
  return fmt::format("{}, line {}", file.string(), line_from_zero + 1);
}

/// A lone carriage return ends a line in YAML, but not in yaml-cpp, where one comment would swallow the file.
std::string with_line_feeds(std::string text) {
  if (text.find('\0') != std::string::npos) return text;  // UTF-16, in which a byte is no character.
  for (auto at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

/// What looks right in an editor, and makes yaml-cpp misread the line or blame another.
const char* unseen_fault(std::string_view line) {
  const std::string_view content = trimmed(line);
  if (content.empty() || content.starts_with('#')) return nullptr;
  if (line[line.find_first_not_of(' ')] == '\t') return "indented with a tab; YAML takes only spaces";
  if (content.starts_with("```")) return "a Markdown fence is not YAML; remove this line";
  if (content.starts_with("\u00a0") || content.substr(content.find(':') + 1).starts_with("\u00a0")) {
    return "has a no-break space, as text copied from a page does; type a plain space";
  }
  return nullptr;
}

void check_lines(const std::filesystem::path& file, const std::string& text) {
  std::istringstream lines(text);
  std::string line;
  for (int number = 0; std::getline(lines, line); ++number) {
    if (const char* fault = unseen_fault(line)) throw InputError("{}: {}", line_place(file, number), fault);
  }
}

std::string_view syntax_advice(const std::string& problem) {
  if (problem.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || problem == YAML::ErrorMsg::INVALID_HEX) {
    return "put text that has a backslash in single quotes";
  }
  return "check the indentation, the space after each colon, and the quotes and brackets here and just above";
}

std::vector<YAML::Node> parse_documents(const std::filesystem::path& file) {
  const std::string text = with_line_feeds(read_file(file, max_yaml_bytes));
  check_lines(file, text);
  try {
    std::vector<YAML::Node> documents;
    for (const YAML::Node& document : YAML::LoadAll(text)) {
      if (!document.IsNull()) documents.push_back(document);
    }
    return documents;
  } catch (const YAML::Exception& error) {
    throw InputError("{}: not valid YAML ({}); {}", line_place(file, error.mark.line), error.msg,
                     syntax_advice(error.msg));
  }
}

void take_format_and_version(const std::filesystem::path& file, YAML::Node& map, std::string_view format, int version) {
  if (const YAML::Node found = std::as_const(map)["format"]; found && found.Scalar() != format) {
    throw InputError("{}: the format is '{}', not '{}'", yaml_place(file, found), found.Scalar(), format);
  }
  if (const YAML::Node found = std::as_const(map)["version"]; found) {
    const double number = parse_number(found.Scalar()).value_or(0);
    if (number < 1) throw InputError("{}: '{}' is not a format version", yaml_place(file, found), found.Scalar());
    if (number > version) {
      throw InputError("{}: format version {} needs a newer rulegen; this one reads up to version {}",
                       yaml_place(file, found), found.Scalar(), version);
    }
  }
  map.remove("format");
  map.remove("version");
}

void add_once(std::vector<Assignment>& found, Assignment next) {
  const auto earlier = std::ranges::find(found, next.key, &Assignment::key);
  if (earlier != found.end()) {
    throw InputError("{}: '{}' is given twice; see also {}", next.place, next.key, earlier->place);
  }
  found.push_back(std::move(next));
}

void flatten(const std::filesystem::path& file, const YAML::Node& map, const std::string& prefix,
             std::vector<Assignment>& found, std::size_t& keys) {
  for (const auto& entry : map) {
    const std::string place = yaml_place(file, entry.first);
    const std::string key = prefix + lower_case(entry.first.Scalar());
    if (++keys > max_yaml_keys) throw InputError("{}: more than {} keys", place, max_yaml_keys);
    if (key.size() > max_key_length) throw InputError("{}: the key is too long or nested too deeply", place);
    if (entry.second.IsMap() && entry.second.size() > 0) {
      flatten(file, entry.second, key + ".", found, keys);
      continue;
    }
    Assignment next = yaml_assignment(file, key, entry.second);
    next.place = place;
    add_once(found, std::move(next));
  }
}

}  // namespace

YAML::Node load_yaml_map(const std::filesystem::path& file, std::string_view format, int version) {
  std::vector<YAML::Node> documents = parse_documents(file);
  if (documents.empty()) return YAML::Node(YAML::NodeType::Map);
  if (documents.size() > 1) {
    throw InputError("{}: a second YAML document starts here; remove the '---' or indent the line as those above",
                     yaml_place(file, documents[1]));
  }
  YAML::Node& map = documents[0];
  if (!map.IsMap()) {
    throw InputError("{}: expected YAML lines of 'key: value', with a space after the colon", yaml_place(file, map));
  }
  take_format_and_version(file, map, format, version);
  return map;
}

std::string yaml_place(const std::filesystem::path& file, const YAML::Node& node) {
  return line_place(file, node.Mark().line);
}

Assignment yaml_assignment(const std::filesystem::path& file, const std::string& key, const YAML::Node& value) {
  Assignment assignment{key, {}, Assignment::Form::exact, yaml_place(file, value), file.parent_path()};
  if (value.IsScalar()) {
    assignment.value = {value.Scalar()};
    if (value.Tag() == "?") assignment.form = Assignment::Form::bare;
  } else if (value.IsSequence()) {
    for (const YAML::Node& item : value) {
      if (!item.IsScalar()) {
        throw InputError("{}: {}: item {} of the list is not text; put it in quotes", assignment.place, key,
                         assignment.value.size() + 1);
      }
      assignment.value.push_back(item.Scalar());
    }
  } else if (value.size() == 0) {
    assignment.form = Assignment::Form::blank;
  } else {
    throw InputError("{}: {}: expected a value or a list", assignment.place, key);
  }
  return assignment;
}

std::vector<Assignment> yaml_assignments(const std::filesystem::path& file, const YAML::Node& map) {
  if (!map.IsMap() && !map.IsNull()) throw InputError("{}: expected lines of 'key: value'", yaml_place(file, map));
  std::vector<Assignment> found;
  std::size_t keys = 0;
  flatten(file, map, "", found, keys);
  return found;
}

}  // namespace rulegen
