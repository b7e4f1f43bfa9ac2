#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

/// The module's own classes, whose short names other modules use too.
namespace rulegen::reasons {

/// Some of a base's rules, with a bit for each. Sets that meet in an operation have the same capacity. Up to 64 rules
/// take one word and no allocation, which is what makes explaining a row about as cheap as reading it.
class RuleSet {
 public:
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  RuleSet() = default;
  explicit RuleSet(std::size_t capacity) : more_(capacity / 64) {}
  RuleSet(const RuleSet& other) { *this = other; }
  RuleSet& operator=(const RuleSet& other) {
    first_ = other.first_;
    if (this != &other && !(more_.empty() && other.more_.empty())) more_ = other.more_;
    return *this;
  }
  ~RuleSet() = default;

  bool has(std::size_t rule) const { return ((rule < 64 ? first_ : more_[rule / 64 - 1]) >> (rule % 64) & 1) != 0; }
  void add(std::size_t rule) { (rule < 64 ? first_ : more_[rule / 64 - 1]) |= std::uint64_t{1} << (rule % 64); }

  RuleSet& operator&=(const RuleSet& other) {
    return combine(other, [](std::uint64_t own, std::uint64_t its) { return own & its; });
  }
  RuleSet& operator|=(const RuleSet& other) {
    return combine(other, [](std::uint64_t own, std::uint64_t its) { return own | its; });
  }
  RuleSet& operator-=(const RuleSet& other) {
    return combine(other, [](std::uint64_t own, std::uint64_t its) { return own & ~its; });
  }
  friend RuleSet operator&(RuleSet one, const RuleSet& other) { return one &= other; }
  friend RuleSet operator-(RuleSet one, const RuleSet& other) { return one -= other; }
  bool operator==(const RuleSet&) const = default;

  /// How many of these rules `other` lacks.
  std::size_t count_outside(const RuleSet& other) const {
    std::size_t count = std::popcount(first_ & ~other.first_);
    for (std::size_t i = 0; i < more_.size(); ++i) count += std::popcount(more_[i] & ~other.more_[i]);
    return count;
  }
  bool meets(const RuleSet& other) const {
    std::uint64_t common = first_ & other.first_;
    for (std::size_t i = 0; i < more_.size(); ++i) common |= more_[i] & other.more_[i];
    return common != 0;
  }
  bool empty() const { return !meets(*this); }

  /// The first rule from `rule` on, or `none`.
  std::size_t next(std::size_t rule = 0) const {
    for (; rule / 64 <= more_.size(); rule += 64 - rule % 64) {
      const std::uint64_t rest = (rule < 64 ? first_ : more_[rule / 64 - 1]) >> (rule % 64);
      if (rest != 0) return rule + std::countr_zero(rest);
    }
    return none;
  }

 private:
  template <class Operation>
  RuleSet& combine(const RuleSet& other, Operation operation) {
    first_ = operation(first_, other.first_);
    for (std::size_t i = 0; i < more_.size(); ++i) more_[i] = operation(more_[i], other.more_[i]);
    return *this;
  }

  std::uint64_t first_ = 0;
  std::vector<std::uint64_t> more_;
};

}  // namespace rulegen::reasons
