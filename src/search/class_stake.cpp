#include "class_stake.hpp"

#include <algorithm>
#include <bit>

namespace rulegen {
namespace {

/// The gains are scaled to stand for the rows that are passed over.
void draw_words(const BitRows& rows, const Word* set, WordRange range, double stride, double gain, Random& random,
                std::vector<RowGain>& drawn) {
  for_some_words(range, stride, random, [&](std::size_t word) {
    // Half the weight fits a signed number, which converts faster.
    const float each = static_cast<float>(2 * gain * stride) * static_cast<std::int32_t>(rows.weights()[word] / 2 + 1);
    for (Word bits = set[word]; bits != 0; bits &= bits - 1) {
      const std::size_t row = word * 64 + std::countr_zero(bits);
      __builtin_prefetch(rows.bins(row));
      drawn.emplace_back(row, each);
    }
  });
}

}  // namespace

Effect ClassStake::effect(const Scratch& among, std::span<const Literal> literals, Word* out) {
  const BitRows& rows = evaluator_.rows();
  evaluator_.start();
  evaluator_.add(among.operand());
  evaluator_.add(owner_, literals);
  evaluator_.end_step(true);
  const Tally before = evaluator_.run(false, {0, own_.begin}, rows.weights(), out);
  const Tally fixed = evaluator_.run(false, own_, rows.weights(), out);
  const Tally after = evaluator_.run(false, {own_.end, rows.words()}, rows.weights(), out);
  const Tally broken{before.rows + after.rows, before.weight + after.weight};
  return {fixed, broken, fixed.weight - broken.weight};
}

void ClassStake::draw_rows(const Scratch& among, const Effect& effect, double count, double breakage, Random& random,
                           std::vector<RowGain>& drawn) {
  const BitRows& rows = evaluator_.rows();
  const auto stride = [&](Tally side) { return std::max(1.0, static_cast<double>(side.rows) / count); };
  draw_words(rows, among.get(), own_, stride(effect.fixed), 1, random, drawn);
  for (const WordRange others : {WordRange{0, own_.begin}, WordRange{own_.end, rows.words()}}) {
    draw_words(rows, among.get(), others, stride(effect.broken), -breakage, random, drawn);
  }
}

}  // namespace rulegen
