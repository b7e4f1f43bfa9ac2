#include "rank_results.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "rulegen/islands/bytes.hpp"

namespace rulegen {
namespace {

void append_results(RankResults& earlier, RankResults later, FitnessKind fitness) {
  earlier.front = merge_fronts(std::array{std::move(earlier.front), std::move(later.front)}, fitness);
  earlier.upper_front = merge_fronts(std::array{std::move(later.upper_front), std::move(earlier.upper_front)}, fitness);
  std::ranges::move(later.history, std::back_inserter(earlier.history));
  std::ranges::copy(later.ranks, std::back_inserter(earlier.ranks));
}

}  // namespace

RankResults gather_results(Transport& transport, RankResults own, FitnessKind fitness) {
  const int rank = transport.rank();
  for (int distance = 1; distance < transport.ranks(); distance *= 2) {
    if ((rank & distance) != 0) {
      transport.send(rank - distance, to_bytes(own));
      return {};
    }
    if (rank + distance < transport.ranks()) {
      append_results(own, from_bytes<RankResults>(transport.receive(rank + distance)), fitness);
    }
  }
  own.front = merge_fronts(std::array{std::move(own.front), std::exchange(own.upper_front, {})}, fitness);
  std::ranges::sort(own.history, {}, [](const IslandRecord& record) {
    return std::pair(record.status.counts.generation, record.island);
  });
  return own;
}

}  // namespace rulegen
