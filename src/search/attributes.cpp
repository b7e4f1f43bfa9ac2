#include "rulegen/search/attributes.hpp"

#include <algorithm>
#include <stdexcept>

namespace rulegen {
namespace {

template <class Items, class Item, class Projection = std::identity>
std::size_t index_in(const Items& items, const Item& item, Projection projection = {}) {
  const auto found = std::ranges::find(items, item, projection);
  if (found == items.end()) throw std::runtime_error("a rule uses a column, cut or category that the sample lacks");
  return found - items.begin();
}

}  // namespace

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

std::span<const Literal> Attributes::term(const Gene& gene, std::size_t index) const {
  std::size_t begin = index;
  std::size_t end = index + 1;
  if (!on_number(gene.literals[index])) {
    const std::uint32_t column = of(gene.literals[index]).column;
    while (begin > 0 && of(gene.literals[begin - 1]).column == column) --begin;
    while (end < gene.literals.size() && of(gene.literals[end]).column == column) ++end;
  }
  return {gene.literals.data() + begin, end - begin};
}

void Attributes::tidy(Gene& gene) const {
  // A premise says once, for its whole list of categories, what a missing cell gives.
  const auto original = gene.literals;
  gene.literals.clear();
  for (const Literal one : original) {
    Attribute attribute = of(one);
    bool in_list = false;
    if (!on_number(one)) {
      for (const Literal other : original) {
        if (of(other).column != attribute.column || is_negated(other) != is_negated(one)) continue;
        attribute.or_missing |= of(other).or_missing;
        in_list |= of(other).test > 0;
      }
    }
    if (attribute.test == 0 && in_list) continue;
    gene.literals.push_back(literal(attribute.column, attribute.test, attribute.or_missing, is_negated(one)));
  }
  std::sort(gene.literals.begin(), gene.literals.end());
  gene.literals.erase(std::unique(gene.literals.begin(), gene.literals.end()), gene.literals.end());
}

std::vector<Premise> Attributes::decode(const Gene& gene) const {
  std::vector<Premise> premises;
  for (const Literal one : gene.literals) {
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
      auto list =
          std::ranges::find_if(premises, [&](const Premise& p) { return p.op == op && p.column == column.name; });
      if (list == premises.end()) list = premises.insert(list, {column.name, op, 0, {}, or_missing});
      list->values.push_back(column.categories[attribute.test - 1]);
    }
  }
  return premises;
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
