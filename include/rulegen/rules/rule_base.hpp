#pragma once

#include <array>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rulegen/rules/premise.hpp"

namespace rulegen {

/// What a rule gives: a class, a number, the value of a score, or nothing.
class Conclusion {
 public:
  struct Undecided {
    auto operator<=>(const Undecided&) const = default;
  };
  struct OfScore {
    std::string score;
    auto operator<=>(const OfScore&) const = default;
  };

  Conclusion() = default;
  Conclusion(std::string name) : value_(std::move(name)) {}
  Conclusion(const char* name) : value_(std::string(name)) {}
  explicit Conclusion(double number) : value_(number) {}
  Conclusion(OfScore score) : value_(std::move(score)) {}

  /// With handlers for Undecided, a class's std::string, a double and OfScore.
  template <class... Handlers>
  decltype(auto) visit(Handlers&&... handlers) const {
    return std::visit(Overloaded{std::forward<Handlers>(handlers)...}, value_);
  }
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&value_);
  }

  /// The class; empty for any other kind.
  const std::string& name() const;
  bool is_number() const { return as<double>() != nullptr || as<OfScore>() != nullptr; }

  auto operator<=>(const Conclusion&) const = default;

  /// Before version 1, all conclusions were classes.
  template <class Archive>
  void store(Archive& archive, unsigned version) {
    auto kind = static_cast<unsigned char>(version >= 1 ? value_.index() : 1);
    std::string text = as<OfScore>() != nullptr ? as<OfScore>()->score : name();
    double number = as<double>() != nullptr ? *as<double>() : 0;
    archive& text;
    if (version >= 1) archive& kind& number;
    if constexpr (Archive::is_loading::value)
      *this = std::array<Conclusion, 4>{{{}, text, Conclusion(number), OfScore{text}}}.at(kind);
  }

 private:
  std::variant<Undecided, std::string, double, OfScore> value_;
};

struct Rule {
  std::vector<Premise> premises;
  Conclusion then;

  /// Without the scores that it uses.
  std::size_t size() const;
  bool operator==(const Rule&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& premises;
    then.store(archive, version);
  }
};

/// A part of a score. It is 0 unless all its premises hold, none of which is on a score. It is then its weight, times
/// what `shape` says.
struct ScoreTerm {
  /// 1; the column's value; or how far that lies above the knot or below it, and otherwise 0.
  enum class Shape { points, value, above, below };

  double weight = 0;
  std::vector<Premise> premises;
  Shape shape = Shape::points;
  std::string column;  ///< Empty for points.
  double knot = 0;
  double missing_as = 0;  ///< What a missing cell of the column reads as.

  std::size_t size() const;
  bool operator==(const ScoreTerm&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& weight& premises& shape& column& knot& missing_as;
  }
};

/// A score: its constant plus its terms, added in their order in double precision.
struct Scorecard {
  std::string name;
  double constant = 0;
  std::vector<ScoreTerm> terms;

  std::size_t size() const;
  bool operator==(const Scorecard&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& name& constant& terms;
  }
};

/// How the rules of a base decide a row.
enum class Reading {
  first_match,  ///< The first rule whose premises all hold does.
  standalone,   ///< Those that hold do, if they all give one class. Their order means nothing.
};

/// What rulegen makes and users deploy: rules in the table's own terms, which need neither the model nor the search.
struct RuleBase {
  std::vector<Rule> rules;
  Conclusion otherwise;  ///< For the rows that no rule decides. Standalone rules leave them undecided.
  Reading reading = Reading::first_match;
  std::vector<Scorecard> scores;

  /// The total of premises, with each score counted once.
  std::size_t size() const;
  bool standalone() const { return reading == Reading::standalone; }
  bool gives_numbers() const { return otherwise.is_number(); }
  /// Throws std::out_of_range when there is none of this name.
  const Scorecard& score(std::string_view name) const;
  /// For after rules were dropped.
  void drop_unused_scores();

  bool operator==(const RuleBase&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& rules;
    otherwise.store(archive, version);
    if (version >= 1) archive& reading& scores;
  }
};

}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::Rule, 1)
BOOST_CLASS_VERSION(rulegen::RuleBase, 1)
