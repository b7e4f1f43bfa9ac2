#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "json_place.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// A file's list of classes, columns or scores, against which the rules' spellings are checked. Without one, any will
/// do.
class KnownNames {
 public:
  KnownNames(const std::vector<std::string>& names, std::string_view key)
      : names_(names.begin(), names.end()), key_(key) {}

  bool empty() const { return names_.empty(); }
  bool contains(const std::string& name) const { return names_.contains(name); }
  std::string read(const JsonPlace& place) const;

 private:
  std::set<std::string> names_;
  std::string_view key_;
};

/// None for null.
std::optional<double> read_fraction(const JsonPlace& place);

/// Reads the rule bases of one file, and refuses whatever the evaluator could not make sense of, since people edit
/// them.
class BaseReader {
 public:
  /// `file` has its layout and its decision already. A date in a rule may add to the layout's columns of dates.
  BaseReader(RuleFile& file, int version)
      : file_(file),
        version_(version),
        classes_(file.layout.classes, "classes"),
        columns_(file.layout.columns, "columns") {}

  StoredBase read(const JsonPlace& place);

 private:
  void read_scores(const JsonPlace& place, RuleBase& base);
  ScoreTerm read_term(const JsonPlace& place);
  Rule read_rule(const JsonPlace& place, const RuleBase& base);
  Conclusion read_otherwise(const JsonPlace& place, const RuleBase& base);
  Conclusion read_conclusion(const JsonPlace& place);
  Premise read_column_premise(const JsonPlace& place);
  Premise read_score_premise(const JsonPlace& place);
  std::string read_score_name(const JsonPlace& place) const;
  void note_kind(const JsonPlace& place, const std::string& column, ColumnKind kind);
  void need_second_version(const JsonPlace& place, std::string_view what) const;

  RuleFile& file_;
  int version_;
  KnownNames classes_;
  KnownNames columns_;
  KnownNames scores_{{}, "scores"};
  std::map<std::string, ColumnKind> kinds_;
};

/// A date in quotes also makes its column one of `layout.dates`, if the file does not say that it holds plain numbers.
double read_threshold(const JsonPlace& place, const std::string& column, Layout& layout);

}  // namespace rulegen
