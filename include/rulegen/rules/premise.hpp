#pragma once

#include <boost/serialization/version.hpp>
#include <compare>
#include <concepts>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace rulegen {

/// Makes one visitor of several lambdas.
template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

/// `column < threshold`, or `column >= threshold`.
struct NumberTest {
  std::string column;
  bool below = true;
  double threshold = 0;
  bool or_missing = false;  ///< Whether it holds on a missing cell.
  auto operator<=>(const NumberTest&) const = default;
};

/// That a cell is among some categories, or is not.
struct CategoryTest {
  std::string column;
  bool among = true;
  std::vector<std::string> categories;
  bool or_missing = false;
  auto operator<=>(const CategoryTest&) const = default;
};

/// That a cell is missing, or is present.
struct MissingTest {
  std::string column;
  bool missing = true;
  auto operator<=>(const MissingTest&) const = default;
};

/// `score < threshold`, or `score >= threshold`, for one of the rule base's scores. A score is never missing.
struct ScoreTest {
  std::string score;
  bool below = true;
  double threshold = 0;
  auto operator<=>(const ScoreTest&) const = default;
};

enum class Op { less, at_least, in, not_in, missing, present };

/// A premise as files store it, with one set of fields for all kinds.
struct FlatPremise {
  std::string column;  ///< Or the name of a score.
  Op op = Op::less;
  double value = 0;                 ///< For `less` and `at_least`.
  std::vector<std::string> values;  ///< For `in` and `not_in`.
  bool or_missing = false;          ///< What those four give on a missing cell.
  bool on_score = false;
};

/// One test of a row, in the data's own names and units. Code that reads a premise calls `visit` with a handler for
/// each kind of test, so a new kind does not compile until every reader has been taught it.
class Premise {
 public:
  using Test = std::variant<NumberTest, CategoryTest, MissingTest, ScoreTest>;

  Premise() = default;
  template <std::convertible_to<Test> Kind>
  Premise(Kind test) : test_(std::move(test)) {}
  Premise(std::string column, Op op, double value = 0, std::vector<std::string> values = {}, bool or_missing = false)
      : Premise(FlatPremise{std::move(column), op, value, std::move(values), or_missing}) {}
  explicit Premise(FlatPremise flat);

  template <class... Handlers>
  decltype(auto) visit(Handlers&&... handlers) const {
    return std::visit(Overloaded{std::forward<Handlers>(handlers)...}, test_);
  }
  /// The test, if it is of this kind.
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&test_);
  }

  /// The column that it tests; null for a score.
  const std::string* column() const;
  /// A list counts one for each category.
  std::size_t size() const;
  FlatPremise flat() const;

  auto operator<=>(const Premise&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    FlatPremise stored = flat();
    archive& stored.column& stored.op& stored.value& stored.values& stored.or_missing;
    if (version >= 1) archive& stored.on_score;
    if constexpr (Archive::is_loading::value) *this = Premise(std::move(stored));
  }

 private:
  Test test_;
};

}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::Premise, 1)
