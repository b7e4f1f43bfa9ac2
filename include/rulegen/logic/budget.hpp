#pragma once

#include <algorithm>
#include <cstdint>

namespace rulegen {

/// Steps that work may take. They are counted, not timed, so a result is the same on any machine and under any load.
/// A step is about one operation on a word.
class Budget {
 public:
  explicit Budget(std::uint64_t steps) : left_(steps) {}

  /// False when that used up the budget.
  bool spend(std::uint64_t steps) {
    left_ -= std::min(steps, left_);
    return left_ > 0;
  }
  bool spent() const { return left_ == 0; }
  std::uint64_t left() const { return left_; }

  /// Runs `task` on a budget of its own, of at most `steps`, and charges this one with what it used.
  template <class Task>
  auto within(std::uint64_t steps, Task task) {
    const std::uint64_t granted = std::min(steps, left_);
    Budget part(granted);
    auto result = task(part);
    spend(granted - part.left());
    return result;
  }

 private:
  std::uint64_t left_;
};

}  // namespace rulegen
