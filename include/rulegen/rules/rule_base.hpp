#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace rulegen {

enum class Op { less, at_least, in, not_in, missing, present };

/// A test on one column, in the data's own names and units.
struct Premise {
  std::string column;
  Op op = Op::less;
  double value = 0;                 ///< For `less` and `at_least`.
  std::vector<std::string> values;  ///< For `in` and `not_in`.
  bool or_missing = false;          ///< What those four give on a missing cell.

  /// A list counts one for each value.
  std::size_t size() const { return op == Op::in || op == Op::not_in ? values.size() : 1; }
  bool operator==(const Premise&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& column& op& value& values& or_missing;
  }
};

struct Rule {
  std::vector<Premise> premises;
  std::string then;

  std::size_t size() const;
  bool operator==(const Rule&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& premises& then;
  }
};

/// The first rule whose premises all hold gives the class; `otherwise` takes the rest.
struct RuleBase {
  std::vector<Rule> rules;
  std::string otherwise;

  /// The total of premises.
  std::size_t size() const;
  bool operator==(const RuleBase&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& rules& otherwise;
  }
};

}  // namespace rulegen
