#include "rulegen/search/attributes.hpp"

#include <algorithm>
#include <array>

#include "index_in.hpp"
#include "rulegen/data/thresholds.hpp"

namespace rulegen {

Attributes::Attributes(std::vector<Binning> columns) : columns_(std::move(columns)) {
  for (std::uint32_t column = 0; column < columns_.size(); ++column) {
    first_.push_back(attributes_.size());
    for (std::size_t test = 0; test <= tests(column); ++test) {
      attributes_.push_back({column, static_cast<std::uint16_t>(test), false});
      if (columns_[column].has_missing) attributes_.push_back({column, static_cast<std::uint16_t>(test), true});
      const bool numeric = columns_[column].numeric();
      digits_.resize(attributes_.size(), numeric && test > 0 ? significant_digits(columns_[column].cuts[test - 1]) : 0);
      if (test > 0) positions_.push_back(literal(column, test, numeric, numeric));
    }
  }
}

Literal Attributes::opposite(Literal of_literal) const {
  if (on_score(of_literal)) return of_literal ^ 1;
  const Attribute& attribute = of(of_literal);
  if (is_negated(of_literal) || !two_valued(attribute.column)) return of_literal ^ 1;
  return literal(attribute.column, 3 - attribute.test, false, false);
}

void Attributes::tidy(Gene& gene) const {
  std::sort(gene.literals.begin(), gene.literals.end());
  const Gene original = gene;
  gene.literals.clear();
  for_each_term(original.span(), [&](GeneTerm literals) {
    if (on_score(literals.front())) return gene.literals.push_back(literals.front());
    // A premise says once, for its whole list of categories, what a missing cell gives. `in` and `not in` are apart.
    std::array<bool, 2> or_missing{}, has_list{};
    for (const Literal one : literals) {
      or_missing[one & 1] |= of(one).or_missing;
      has_list[one & 1] |= of(one).test > 0;
    }
    for (const Literal one : literals) {
      if (of(one).test == 0 && has_list[one & 1]) continue;
      gene.literals.push_back(literal(of(one).column, of(one).test, or_missing[one & 1], is_negated(one)));
    }
  });
  std::sort(gene.literals.begin(), gene.literals.end());
  gene.literals.erase(std::unique(gene.literals.begin(), gene.literals.end()), gene.literals.end());
}

void Attributes::decode(GeneTerm term, std::vector<Premise>& premises) const {
  const Binning& column = columns_[of(term.front()).column];
  std::vector<CategoryTest> lists;
  for (const Literal one : term) {
    const Attribute& attribute = of(one);
    const bool plain = !is_negated(one);
    const bool or_missing = column.has_missing && attribute.or_missing == plain;
    if (attribute.test == 0) {
      premises.emplace_back(MissingTest{column.name, plain});
    } else if (column.numeric()) {
      premises.emplace_back(NumberTest{column.name, plain, column.cuts[attribute.test - 1], or_missing});
    } else {
      auto list = std::ranges::find(lists, plain, &CategoryTest::among);
      if (list == lists.end()) list = lists.insert(list, {column.name, plain, {}, or_missing});
      list->categories.push_back(column.categories[attribute.test - 1]);
    }
  }
  premises.insert(premises.end(), lists.begin(), lists.end());
}

std::size_t Attributes::column_named(const std::string& name) const { return index_in(columns_, name, &Binning::name); }

Gene Attributes::encode(std::span<const Premise> premises,
                        const std::function<Literal(const ScoreTest&)>& slot_for) const {
  Gene gene;
  for (const Premise& premise : premises) {
    const std::size_t column = premise.column() != nullptr ? column_named(*premise.column()) : 0;
    const auto add = [&](std::size_t test, bool plain, bool or_missing) {
      gene.literals.push_back(literal(column, test, or_missing == plain, !plain));
    };
    premise.visit(
        [&](const NumberTest& test) {
          add(1 + index_in(columns_[column].cuts, test.threshold), test.below, test.or_missing);
        },
        [&](const CategoryTest& test) {
          for (const std::string& category : test.categories)
            add(1 + index_in(columns_[column].categories, category), test.among, test.or_missing);
        },
        [&](const MissingTest& test) { add(0, test.missing, test.missing); },
        [&](const ScoreTest& test) { gene.literals.push_back(slot_for(test) + (test.below ? 0 : 1)); });
  }
  std::sort(gene.literals.begin(), gene.literals.end());
  return gene;
}

std::vector<int> Attributes::paper_form(const Gene& gene) const {
  std::vector<int> form(positions_.size(), -1);
  for (const Literal one : gene.literals) {
    const Attribute& attribute = of(one);
    if (attribute.test == 0) continue;
    const bool numeric = on_number(one);
    const auto position = std::ranges::lower_bound(positions_, literal(attribute.column, attribute.test, false, false));
    form[position - positions_.begin()] = is_negated(one) == numeric ? 1 : 0;
  }
  return form;
}

}  // namespace rulegen
