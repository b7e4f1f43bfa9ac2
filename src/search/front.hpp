#pragma once

#include <vector>

#include "individual.hpp"

namespace rulegen {

/// The chromosomes that no other beats in both size and loss, by rising size. It starts with the empty one.
class Front {
 public:
  /// Keeps the individual if it belongs here.
  bool offer(const Individual& individual);
  bool would_take(std::size_t size, std::int64_t loss) const;

  const std::vector<Individual>& members() const { return members_; }
  /// The best within `size` premises.
  const Individual& within(std::size_t size) const { return members_[index_within(size)]; }
  std::size_t largest_size() const { return sizes_.back(); }
  /// The loss that one more premise saves around this size: the slope of the front.
  double price(std::size_t size) const;
  /// By how much a chromosome's loss exceeds the best of its size.
  double regret(std::size_t size, std::int64_t loss) const { return static_cast<double>(loss - within(size).loss); }

 private:
  std::size_t index_within(std::size_t size) const;

  std::vector<Individual> members_;
  std::vector<std::size_t> sizes_;
};

}  // namespace rulegen
