#include "ferry.hpp"

#include <utility>

#include "rulegen/islands/bytes.hpp"

namespace rulegen {
namespace {

void add_origin(std::vector<std::uint32_t>& origins, std::uint32_t island) {
  if (origins.empty() || origins.back() != island) origins.push_back(island);
}

}  // namespace

std::uint64_t party_bytes(const Party& party) {
  constexpr std::size_t per_vector = 12;  // Its length and its items' version.
  std::uint64_t bytes = per_vector;
  for (const Chromosome& migrant : party) {
    bytes += per_vector + sizeof(ClassId) + migrant.genes.size() * (sizeof(std::uint32_t) + sizeof(ClassId)) +
             migrant.size() * sizeof(Literal);
  }
  return bytes;
}

Ferry::Ferry(Transport& transport, const Links& links, const IslandLayout& layout) : transport_(transport) {
  const int here = transport.rank();
  for (std::uint32_t origin = 0; origin < links.size(); ++origin) {
    const int from = layout.rank_of(origin);
    for (const std::uint32_t target : links[origin]) {
      const int to = layout.rank_of(target);
      if (to == here) add_origin(origins_[target], origin);
      if (to == here && from != here) add_origin(imports_[from], origin);
      if (from == here && to != here) add_origin(exports_[to], origin);
    }
  }
}

void Ferry::dispatch(Parties leaving) {
  under_way_ = std::move(leaving);
  collected_ = false;
  for (const auto& [rank, origins] : exports_) {
    std::vector<Party> bundle;
    for (const std::uint32_t origin : origins) bundle.push_back(under_way_.at(origin));
    std::string bytes = to_bytes(bundle);
    ++messages_;
    message_bytes_ += bytes.size();
    transport_.send(rank, std::move(bytes));
  }
}

void Ferry::collect() {
  if (std::exchange(collected_, true)) return;
  for (const auto& [rank, origins] : imports_) {
    auto bundle = from_bytes<std::vector<Party>>(transport_.receive(rank));
    for (std::size_t i = 0; i < origins.size(); ++i) under_way_[origins[i]] = std::move(bundle.at(i));
  }
}

Party Ferry::arrivals(std::size_t island) const {
  Party migrants;
  const auto origins = origins_.find(island);
  if (origins == origins_.end() || under_way_.empty()) return migrants;
  for (const std::uint32_t origin : origins->second) {
    const Party& party = under_way_.at(origin);
    migrants.insert(migrants.end(), party.begin(), party.end());
  }
  return migrants;
}

}  // namespace rulegen
