#include "rulegen/rules/premise.hpp"

namespace rulegen {

Premise::Premise(FlatPremise flat) {
  switch (flat.op) {
    case Op::less:
    case Op::at_least:
      if (flat.on_score) {
        test_ = ScoreTest{std::move(flat.column), flat.op == Op::less, flat.value};
      } else {
        test_ = NumberTest{std::move(flat.column), flat.op == Op::less, flat.value, flat.or_missing};
      }
      break;
    case Op::in:
    case Op::not_in:
      test_ = CategoryTest{std::move(flat.column), flat.op == Op::in, std::move(flat.values), flat.or_missing};
      break;
    case Op::missing:
    case Op::present:
      test_ = MissingTest{std::move(flat.column), flat.op == Op::missing};
      break;
  }
}

FlatPremise Premise::flat() const {
  return visit(
      [](const NumberTest& test) {
        return FlatPremise{test.column, test.below ? Op::less : Op::at_least, test.threshold, {}, test.or_missing};
      },
      [](const CategoryTest& test) {
        return FlatPremise{test.column, test.among ? Op::in : Op::not_in, 0, test.categories, test.or_missing};
      },
      [](const MissingTest& test) {
        return FlatPremise{test.column, test.missing ? Op::missing : Op::present};
      },
      [](const ScoreTest& test) {
        return FlatPremise{test.score, test.below ? Op::less : Op::at_least, test.threshold, {}, false, true};
      });
}

const std::string* Premise::column() const {
  return visit([](const ScoreTest&) -> const std::string* { return nullptr; },
               [](const auto& test) { return &test.column; });
}

std::size_t Premise::size() const {
  const CategoryTest* list = as<CategoryTest>();
  return list != nullptr ? list->categories.size() : 1;
}

}  // namespace rulegen
