#include "rulegen/search/attributes.hpp"

#include <algorithm>
#include <array>

#include "index_in.hpp"

namespace rulegen {

Attributes::Attributes(std::vector<Binning> columns) : columns_(std::move(columns)) {
  for (std::uint32_t column = 0; column < columns_.size(); ++column) {
    first_.push_back(attributes_.size());
    for (std::size_t test = 0; test <= tests(column); ++test) {
      attributes_.push_back({column, static_cast<std::uint16_t>(test), false});
      if (columns_[column].has_missing) attributes_.push_back({column, static_cast<std::uint16_t>(test), true});
      const bool numeric = columns_[column].numeric();
      if (test > 0) positions_.push_back(literal(column, test, numeric, numeric));
    }
  }
}

Literal Attributes::opposite(Literal of_literal) const {
  const Attribute& attribute = of(of_literal);
  if (is_negated(of_literal) || !two_valued(attribute.column)) return of_literal ^ 1;
  return literal(attribute.column, 3 - attribute.test, false, false);
}

void Attributes::tidy(Gene& gene) const {
  std::sort(gene.literals.begin(), gene.literals.end());
  const Gene original = gene;
  gene.literals.clear();
  for_each_term(original.span(), [&](GeneTerm literals) {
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

std::vector<Premise> Attributes::decode(const Gene& gene) const {
  std::vector<Premise> premises;
  for_each_term(gene.span(), [&](GeneTerm term) { decode_term(term, premises); });
  return premises;
}

void Attributes::decode_term(GeneTerm term, std::vector<Premise>& premises) const {
  const std::size_t column_begin = premises.size();
  for (const Literal one : term) {
    const Attribute& attribute = of(one);
    const Binning& column = columns_[attribute.column];
    const bool negated = is_negated(one);
    const bool or_missing = column.has_missing && attribute.or_missing != negated;
    if (attribute.test == 0) {
      premises.push_back({column.name, negated ? Op::present : Op::missing});
    } else if (column.numeric()) {
      premises.push_back(
          {column.name, negated ? Op::at_least : Op::less, column.cuts[attribute.test - 1], {}, or_missing});
    } else {
      const Op op = negated ? Op::not_in : Op::in;
      auto list = std::ranges::find(premises.begin() + column_begin, premises.end(), op, &Premise::op);
      if (list == premises.end()) list = premises.insert(list, {column.name, op, 0, {}, or_missing});
      list->values.push_back(column.categories[attribute.test - 1]);
    }
  }
}

Gene Attributes::encode(std::span<const Premise> premises) const {
  Gene gene;
  for (const Premise& premise : premises) {
    const std::size_t column = index_in(columns_, premise.column, &Binning::name);
    const bool negated = premise.op == Op::at_least || premise.op == Op::not_in || premise.op == Op::present;
    const auto add = [&](std::size_t test) {
      gene.literals.push_back(literal(column, test, test == 0 || premise.or_missing != negated, negated));
    };
    if (premise.op == Op::missing || premise.op == Op::present) {
      add(0);
    } else if (columns_[column].numeric()) {
      add(1 + index_in(columns_[column].cuts, premise.value));
    } else {
      for (const std::string& value : premise.values) add(1 + index_in(columns_[column].categories, value));
    }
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
