#pragma once

#include <map>
#include <string>
#include <vector>

#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// What exported code must know of a column. The rules were drawn from a text file, but the code meets that table after
/// a database or pandas has given it types: the category "2" may arrive as 2.0, and "True" as 1.
struct CodeColumn {
  enum class Kind { number, yes_no, date, category };

  std::string name;
  Kind kind;
  /// For each known category, all the texts that its cells may turn into, itself first.
  std::map<std::string, std::vector<std::string>> spellings;
  /// The same for the run's own spellings of a missing cell, such as -999.
  std::vector<std::string> missing;
  bool in_sum = false;  ///< Whether a score calculates with its value.

  /// Whether the categories may be stored as numbers or booleans.
  bool has_typed_categories() const;
};

/// The columns that the file's first member uses.
std::vector<CodeColumn> code_columns(const RuleFile& file);

}  // namespace rulegen
