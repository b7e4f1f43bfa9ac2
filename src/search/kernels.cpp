#include "rulegen/search/kernels.hpp"

// Adds the target with VPOPCNTDQ.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rulegen::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<Word, words_per_block>;
using Vector = hn::Vec<Words>;

HWY_INLINE Vector load(const Operand& operand, std::size_t word) {
  return hn::Xor(hn::Load(Words(), operand.words + word), hn::Set(Words(), operand.flip));
}

HWY_INLINE void finish(Vector set, std::size_t word, const Word* weights, Word* out, Vector& rows, Vector& weight) {
  if (out != nullptr) hn::Store(set, Words(), out + word);
  if (weights == nullptr) return;
  const Vector each = hn::Load(Words(), weights + word);
#if HWY_TARGET == HWY_SCALAR
  const Vector count = hn::PopulationCount(set);
  weight = hn::Add(weight, hn::Mul(count, each));
#else
  // By bytes: Highway's count of whole words takes three times the instructions on CPUs that have none for it.
  const Vector count = hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, Words>(), set)));
  const hn::Repartition<std::uint32_t, Words> halves;
  weight = hn::Add(weight, hn::MulEven(hn::BitCast(halves, count), hn::BitCast(halves, each)));
#endif
  rows = hn::Add(rows, count);
}

/// Works on four vectors at once when `wide`, to spread the cost of walking the program.
template <bool wide>
HWY_INLINE void run_vectors(const BitProgram& program, std::size_t word, const Word* weights, Word* out, Vector& rows,
                            Vector& weight) {
  const std::size_t lanes = hn::Lanes(Words());
  Vector set0 = hn::Set(Words(), program.initial ? ~Word{0} : 0), set1 = set0, set2 = set0, set3 = set0;
  const Operand* operand = program.operands + program.operands_begin;
  for (const Step& step : program.steps) {
    Vector all0 = hn::Set(Words(), ~Word{0}), all1 = all0, all2 = all0, all3 = all0;
    for (const Operand* end = program.operands + step.operands_end; operand != end; ++operand) {
      all0 = hn::And(all0, load(*operand, word));
      if constexpr (wide) {
        all1 = hn::And(all1, load(*operand, word + lanes));
        all2 = hn::And(all2, load(*operand, word + 2 * lanes));
        all3 = hn::And(all3, load(*operand, word + 3 * lanes));
      }
    }
    if (step.sets) {
      set0 = hn::Or(all0, set0), set1 = hn::Or(all1, set1), set2 = hn::Or(all2, set2), set3 = hn::Or(all3, set3);
    } else {
      set0 = hn::AndNot(all0, set0), set1 = hn::AndNot(all1, set1);
      set2 = hn::AndNot(all2, set2), set3 = hn::AndNot(all3, set3);
    }
  }
  finish(set0, word, weights, out, rows, weight);
  if constexpr (wide) {
    finish(set1, word + lanes, weights, out, rows, weight);
    finish(set2, word + 2 * lanes, weights, out, rows, weight);
    finish(set3, word + 3 * lanes, weights, out, rows, weight);
  }
}

void mark_below(const float* values, float threshold, std::size_t words, Word* out) {
  const hn::CappedTag<float, 16> floats;
  for (std::size_t word = 0; word < words; ++word) {
    Word bits = 0;
    for (std::size_t row = 0; row < 64; row += hn::Lanes(floats)) {
      std::uint8_t part[8] = {};
      hn::StoreMaskBits(floats, hn::Lt(hn::LoadU(floats, values + word * 64 + row), hn::Set(floats, threshold)), part);
      bits |= (Word{part[0]} | Word{part[1]} << 8) << row;
    }
    out[word] = bits;
  }
}

Tally run_range(BitProgram program, WordRange range, const Word* weights, Word* out) {
  const std::size_t lanes = hn::Lanes(Words());
  Vector rows = hn::Zero(Words()), weight = rows;
  std::size_t word = range.begin;
  for (; word + 4 * lanes <= range.end; word += 4 * lanes) run_vectors<true>(program, word, weights, out, rows, weight);
  for (; word < range.end; word += lanes) run_vectors<false>(program, word, weights, out, rows, weight);
  return {static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Words(), rows))),
          static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Words(), weight)))};
}

}  // namespace rulegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rulegen {

HWY_EXPORT(run_range);
HWY_EXPORT(mark_below);

void floats_below(const float* values, float threshold, std::size_t words, Word* out) {
  HWY_DYNAMIC_DISPATCH(mark_below)(values, threshold, words, out);
}

Tally run_program(const BitProgram& program, WordRange range, const Word* weights, Word* out) {
  return HWY_DYNAMIC_DISPATCH(run_range)(program, range, weights, out);
}

}  // namespace rulegen
#endif
