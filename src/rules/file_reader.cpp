#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "file_format.hpp"
#include "json_place.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {
namespace {

constexpr std::size_t max_rule_file_bytes = 64 << 20;
constexpr std::size_t max_stored_premises = 10'000;

/// The file's list of classes or of columns, against which the rules' spellings are checked. Without one, any will do.
class KnownNames {
 public:
  KnownNames(const std::vector<std::string>& names, std::string_view key)
      : names_(names), lookup_(names.begin(), names.end()), key_(key) {}

  std::string read(const JsonPlace& place) const {
    std::string name = place.name();
    if (names_.empty() || lookup_.contains(name)) return name;
    place.fail(fmt::format(R"({} is not among the file's "{}"; did you mean {}? If it is new, add it there)",
                           json_string(name), key_, json_string(nearest_word(name, names_))));
  }

 private:
  const std::vector<std::string>& names_;
  std::set<std::string_view> lookup_;
  std::string_view key_;
};

Op read_op(const JsonPlace& place) {
  const std::string name = place.name();
  const auto* const found = std::ranges::find(rule_format::op_names, name);
  if (found == rule_format::op_names.end()) {
    place.fail(fmt::format("unknown op {}; the ops are <, >=, in, not_in, missing and present", json_string(name)));
  }
  return static_cast<Op>(found - rule_format::op_names.begin());
}

/// A date in quotes also makes its column one of `layout.dates`, if the file does not say that it holds plain numbers.
double read_threshold(const JsonPlace& place, const std::string& column, Layout& layout) {
  if (!place.is_text()) return place.number();
  const auto days = parse_iso_date(place.name());
  if (std::ranges::count(layout.dates, column) > 0) {
    if (!days) place.fail(fmt::format(R"({} is not a date such as "2023-01-15")", json_string(place.name())));
  } else {
    if (!days || std::ranges::count(layout.numeric, column) > 0) return place.number();  // Which refuses the text.
    layout.dates.push_back(column);
  }
  return *days;
}

void read_operand(const JsonPlace& place, FlatPremise& premise, Layout& layout) {
  const auto kind = premise_kind(Premise(premise));
  const auto operand = [&](std::string_view key, ColumnKind of, std::string_view ops) {
    if (kind == of) return std::optional(place.at(key));
    if (const auto stray = place.find(key)) stray->fail(fmt::format(R"("{}" goes only with the ops {})", key, ops));
    return std::optional<JsonPlace>();
  };
  if (const auto value = operand("value", ColumnKind::numeric, "< and >=")) {
    premise.value = read_threshold(*value, premise.column, layout);
  }
  if (const auto values = operand("values", ColumnKind::categorical, "in and not_in")) {
    premise.values = values->names();
    if (premise.values.empty()) values->fail(R"("values" is empty)");
  }
  if (const auto flag = place.find("or_missing")) {
    premise.or_missing = flag->flag();
    if (premise.or_missing && !kind) flag->fail(R"("or_missing" does not go with the ops missing and present)");
  }
}

std::optional<double> read_fraction(const JsonPlace& place) {
  if (place.is_null()) return std::nullopt;
  if (place.number() < 0 || place.number() > 1) place.fail("a share must be between 0 and 1");
  return place.number();
}

void read_figures(const JsonPlace& place, StoredBase& member) {
  if (place.at("of_rules").name() != rule_format::fingerprint(member.base)) return;
  const auto each_rule = [&](std::string_view key) {
    std::vector<JsonPlace> items = place.at(key).items("figure");
    if (items.size() != member.base.rules.size() + 1)
      place.at(key).fail("needs a figure for each rule and the default");
    return items;
  };
  const auto rows = each_rule("rows");
  const auto precision = each_rule("precision");
  const auto accuracy = each_rule("accuracy");
  for (std::size_t rule = 0; rule < rows.size(); ++rule) {
    if (rows[rule].number() < 0 || rows[rule].number() > 0x1p53) rows[rule].fail("not a count of rows");
    member.figures.push_back({static_cast<std::uint64_t>(rows[rule].number()), read_fraction(precision[rule]),
                              read_fraction(accuracy[rule])});
  }
  member.fidelity = read_fraction(place.at("fidelity"));
}

class BaseReader {
 public:
  explicit BaseReader(Layout& layout)
      : layout_(layout), classes_(layout.classes, "classes"), columns_(layout.columns, "columns") {}

  StoredBase read(const JsonPlace& place) {
    kinds_.clear();
    place.refuse_misspelt({"rules", "else"});
    StoredBase member;
    for (const JsonPlace& rule : place.at("rules").items("rule")) member.base.rules.push_back(read_rule(rule));
    member.base.otherwise = classes_.read(place.at("else"));
    if (std::max(member.base.size(), member.base.rules.size()) > max_stored_premises) {
      place.fail(fmt::format("more than the limit of {} premises or rules", max_stored_premises));
    }
    if (classes_of(member.base).size() > table_limits::classes) {
      place.fail(fmt::format("more than the limit of {} classes", table_limits::classes));
    }
    if (const auto figures = place.find("figures")) read_figures(*figures, member);
    return member;
  }

 private:
  Rule read_rule(const JsonPlace& place) {
    place.refuse_misspelt({"if", "then"});
    if (const auto stray = place.find("or_missing")) stray->fail(R"("or_missing" belongs inside a premise)");
    if (const auto stray = place.find("else")) stray->fail(R"("else" belongs after the list of rules)");
    Rule rule;
    for (const JsonPlace& premise : place.at("if").items("premise")) rule.premises.push_back(read_premise(premise));
    rule.then = classes_.read(place.at("then"));
    return rule;
  }

  Premise read_premise(const JsonPlace& place) {
    // A key that was ignored here could only be meant to change what the premise says.
    place.allow_only({"column", "op", "value", "values", "or_missing", "note", "comment"});
    FlatPremise premise{.column = columns_.read(place.at("column")), .op = read_op(place.at("op"))};
    read_operand(place, premise, layout_);
    if (const auto kind = premise_kind(Premise(premise));
        kind && kinds_.emplace(premise.column, *kind).first->second != *kind) {
      place.fail(json_string(premise.column) + " is compared with a number in one premise and with a list in another");
    }
    return Premise(std::move(premise));
  }

  Layout& layout_;
  KnownNames classes_;
  KnownNames columns_;
  std::map<std::string, ColumnKind> kinds_;
};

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

SeenCells read_seen_cells(const JsonPlace& place) {
  place.refuse_misspelt({"column", "blanks", "categories", "rare_share"});
  SeenCells seen{place.at("column").name(), place.at("blanks").flag()};
  if (const auto categories = place.find("categories")) seen.categories = categories->names();
  if (const auto share = place.find("rare_share")) seen.rare_share = read_fraction(*share).value_or(0);
  return seen;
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
  for (const JsonPlace& column : objects("seen_cells")) file.seen.push_back(read_seen_cells(column));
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
  const JsonNode tree = parse_json(json, source);
  const JsonPlace root(tree, source);
  RuleFile file{.front = read_format(root)};
  read_training_facts(root, file);
  if (file.front) root.refuse_misspelt({"members"});
  BaseReader reader(file.layout);
  for (const JsonPlace& member : file.front ? root.at("members").items("member") : std::vector{root}) {
    file.members.push_back(reader.read(member));
  }
  if (file.members.empty()) root.at("members").fail(R"("members" is empty)");
  return file;
}

RuleFile read_rule_file(const std::filesystem::path& path) {
  return parse_rule_file(read_file(path, max_rule_file_bytes), path.string());
}

}  // namespace rulegen
