#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <string_view>
#include <utility>

namespace rulegen {

/// Spreads every bit of `value` over the result (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// SplitMix64. Its state is one number, and its draws are the same with every standard library.
class Random {
 public:
  using result_type = std::uint64_t;

  Random() = default;
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}
  /// A stream of its own for each purpose and index, so that one user's draws never shift another's.
  Random(std::uint64_t seed, std::string_view purpose, std::uint64_t index = 0) : Random(seed) {
    for (const char letter : purpose) state_ = scramble(state_ + step + static_cast<unsigned char>(letter));
    state_ = scramble(state_ + step + index);
  }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() { return scramble(state_ += step); }

  /// Uniform in [0, bound).
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>((__uint128_t{(*this)()} * bound) >> 64); }
  /// Uniform in [0, 1).
  double unit() { return static_cast<double>(static_cast<std::int64_t>((*this)() >> 11)) * 0x1p-53; }
  bool chance(double probability) { return unit() < probability; }

  template <class Items>
  auto& pick(Items& items) {
    return items[below(std::size(items))];
  }
  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = std::size(items); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& state_;
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;
  std::uint64_t state_ = 0;
};

}  // namespace rulegen
