#include "range_check.hpp"

#include <fmt/format.h>

#include "rulegen/core/display.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/rules/figures.hpp"

namespace rulegen {

void RangeCheck::count(std::span<const double> numbers) {
  constexpr std::size_t most_named = 5;
  if (!training_) return;
  const Extent usual{training_->first, training_->second};
  for (const double number : numbers) {
    ++rows_;
    if (usual.far_from(number) && far_++ < most_named)
      first_.push_back(fmt::format("{:.6g} in row {}", number, count_text(rows_)));
  }
}

std::string RangeCheck::summary() const {
  if (!training_ || far_ == 0) return "";
  return fmt::format("In {} of {}, the prediction is far outside the training range of {:.6g} to {:.6g}: {}{}.",
                     count_text(far_), count_text(rows_, "row"), training_->first, training_->second, joined(first_),
                     far_ > first_.size() ? " and more" : "");
}

}  // namespace rulegen
