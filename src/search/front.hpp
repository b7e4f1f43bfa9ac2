#pragma once

#include <vector>

#include "fitness.hpp"

namespace rulegen {

/// The chromosomes that no other beats in both size and errors, by rising size. It starts with the empty one.
class Front {
 public:
  /// Keeps the individual if it belongs here.
  bool offer(const Individual& individual);
  bool would_take(std::size_t size, std::int64_t errors) const;

  const std::vector<Individual>& members() const { return members_; }
  /// The best within `size` premises.
  const Individual& within(std::size_t size) const { return members_[index_within(size)]; }
  std::size_t largest_size() const { return sizes_.back(); }
  /// The errors that one more premise saves around this size: the slope of the front.
  double price(std::size_t size) const;
  /// How many errors a chromosome makes beyond the best of its size.
  double regret(std::size_t size, std::int64_t errors) const {
    return static_cast<double>(errors - within(size).errors);
  }

 private:
  std::size_t index_within(std::size_t size) const;

  std::vector<Individual> members_;
  std::vector<std::size_t> sizes_;
};

}  // namespace rulegen
