#include <algorithm>
#include <cmath>
#include <functional>

#include "file_base_reader.hpp"
#include "file_format.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/model/settle_decision.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {
namespace {

constexpr std::size_t max_rule_file_bytes = std::size_t{2} << 30;

/// Checks the format and the version, and says whether the file is a front.
bool read_format(const JsonPlace& root) {
  root.refuse_misspelt({"format", "version"});
  const auto format = root.find("format");
  const std::string name = format ? format->name() : "";
  if (name != rule_format::rules_name && name != rule_format::front_name) {
    format.value_or(root).fail(fmt::format(R"(not a rule file: its "format" must be "{}" or "{}")",
                                           rule_format::rules_name, rule_format::front_name));
  }
  const JsonPlace version = root.at("version");
  if (version.number() > rule_format::newest_version) {
    version.fail(fmt::format("version {} is from a newer rulegen; this one reads up to version {}",
                             number_text(version.number()), rule_format::newest_version));
  }
  if (version.number() < rule_format::first_version || version.number() != std::floor(version.number())) {
    version.fail("no such version");
  }
  return name == rule_format::front_name;
}

OneHotGroup read_one_hot_group(const JsonPlace& place) {
  OneHotGroup group{place.at("name").name(), place.at("columns").names(), place.at("values").names(),
                    place.at("complete").flag()};
  if (group.values.size() != group.columns.size()) place.at("values").fail("needs a value for each column");
  return group;
}

SeenCells read_seen_cells(const JsonPlace& place, Layout& layout) {
  place.refuse_misspelt({"column", "blanks", "categories", "rare_share", "range"});
  SeenCells seen{place.at("column").name(), place.at("blanks").flag()};
  if (const auto categories = place.find("categories")) seen.categories = categories->names();
  if (const auto share = place.find("rare_share")) seen.rare_share = read_fraction(*share).value_or(0);
  if (const auto range = place.find("range")) {
    std::vector<double> ends;
    for (const JsonPlace& end : range->items("end")) ends.push_back(read_threshold(end, seen.column, layout));
    if (ends.size() != 2 || ends[0] > ends[1]) range->fail("needs the lowest value and the highest");
    seen.range = {ends[0], ends[1]};
  }
  return seen;
}

Decision read_decision(const JsonPlace& place) {
  place.refuse_misspelt({"class", "threshold", "automatic", "bands", "band_names", "number", "outcome_of_label"});
  Decision decision;
  if (const auto name = place.find("class")) decision.class_name = name->name();
  if (const auto threshold = place.find("threshold")) decision.threshold = threshold->number();
  if (const auto automatic = place.find("automatic")) decision.automatic = automatic->flag() && decision.threshold;
  if (const auto bands = place.find("bands")) {
    for (const JsonPlace& cut : bands->items("cut point")) decision.bands.push_back(cut.number());
    if (std::ranges::adjacent_find(decision.bands, std::greater_equal()) != decision.bands.end()) {
      bands->fail("the cut points must rise");
    }
  }
  if (const auto names = place.find("band_names")) decision.band_names = names->names();
  if (const auto number = place.find("number")) decision.number = number->flag();
  if (const auto pairs = place.find("outcome_of_label")) {
    for (const auto& [label, outcome] : pairs->entries("label")) decision.outcome_of_label[label] = outcome.name();
  }
  if (decision.threshold && decision.class_name.empty()) place.fail(R"("threshold" needs the "class" that it is for)");
  try {
    check_decision(decision);
  } catch (const InputError& error) {
    place.fail(error.what());
  }
  return decision;
}

void read_training_facts(const JsonPlace& root, RuleFile& file) {
  root.refuse_misspelt({"unfinished", "target", "classes", "columns", "missing_cells", "verbatim_columns",
                        "numeric_columns", "left_out_columns", "decimal_mark", "figures", "date_columns",
                        "yes_no_columns", "one_hot_groups", "seen_cells", "missing_cells_by_column", "weights_column",
                        "date_order", "encoding"});
  const auto names = [&](std::string_view key, std::size_t limit) {
    const auto list = root.find(key);
    std::vector<std::string> items = list ? list->names() : std::vector<std::string>();
    if (items.size() > limit) list->fail(fmt::format(R"(more than the limit of {} "{}")", limit, key));
    return items;
  };
  const auto objects = [&](std::string_view key) {
    const auto list = root.find(key);
    std::vector<JsonPlace> items = list ? list->items("item") : std::vector<JsonPlace>();
    if (items.size() > table_limits::columns) list->fail(fmt::format(R"(more "{}" than a table has columns)", key));
    return items;
  };
  if (const auto unfinished = root.find("unfinished")) file.unfinished = unfinished->flag();
  if (const auto target = root.find("target")) file.layout.target = target->name();
  file.layout.classes = names("classes", table_limits::classes);
  file.layout.columns = names("columns", table_limits::columns);
  file.layout.missing = names("missing_cells", table_limits::categories);
  file.layout.verbatim = names("verbatim_columns", table_limits::columns);
  file.layout.numeric = names("numeric_columns", table_limits::columns);
  file.layout.left_out = names("left_out_columns", table_limits::columns);
  file.layout.dates = names("date_columns", table_limits::columns);
  file.layout.yes_no = names("yes_no_columns", table_limits::columns);
  for (const JsonPlace& group : objects("one_hot_groups")) file.layout.one_hot.push_back(read_one_hot_group(group));
  for (const JsonPlace& column : objects("seen_cells")) file.seen.push_back(read_seen_cells(column, file.layout));
  const KnownNames columns(file.layout.columns, "columns");
  for (const JsonPlace& own : objects("missing_cells_by_column")) {
    file.layout.missing_in[columns.read(own.at("column"))] = own.at("cells").names();
  }
  if (const auto weights = root.find("weights_column")) file.layout.weights = weights->name();
  if (const auto encoding = root.find("encoding")) file.layout.encoding = encoding->name();
  if (const auto order = root.find("date_order")) {
    const std::string& letters = file.layout.date_order = order->name();
    if (letters != "dmy" && letters != "mdy" && letters != "ymd") order->fail(R"(the order is "dmy", "mdy" or "ymd")");
  }
  if (const auto mark = root.find("decimal_mark")) {
    file.layout.decimal = mark->name();
    if (file.layout.decimal != "." && file.layout.decimal != ",") mark->fail(R"(the decimal mark is "." or ",")");
  }
}

}  // namespace

RuleFile parse_rule_file(std::string_view json, std::string_view source) {
  // A front's members are read in a second pass, since the classes and columns that they must match follow them.
  const JsonNode tree = parse_json(json, source, "members", [](const JsonNode&) {});
  const JsonPlace root(tree, source);
  RuleFile file{.front = read_format(root)};
  read_training_facts(root, file);
  // Files of version 1 may have a person's own note under this key.
  if (const auto decision = root.find("decision"); decision && decision->is_object()) {
    file.decision = read_decision(*decision);
  }
  BaseReader reader(file, static_cast<int>(root.at("version").number()));
  if (!file.front) {
    file.members.push_back(reader.read(root));
    return file;
  }
  root.refuse_misspelt({"members"});
  parse_json(json, source, "members", [&](const JsonNode& member) {
    file.members.push_back(reader.read({member, source, fmt::format("member {}", file.members.size() + 1)}));
  });
  if (file.members.empty()) root.at("members").fail(R"("members" must be a list of at least one rule base)");
  return file;
}

RuleFile read_rule_file(const std::filesystem::path& path) {
  return parse_rule_file(read_file(path, max_rule_file_bytes), path.string());
}

}  // namespace rulegen
