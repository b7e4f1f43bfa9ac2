#include "migrant_exchange.hpp"

#include <utility>

#include "rulegen/islands/bytes.hpp"

namespace rulegen {
namespace {

void add_origin(std::vector<std::uint32_t>& origins, std::uint32_t island) {
  if (origins.empty() || origins.back() != island) origins.push_back(island);
}

}  // namespace

std::uint64_t migrant_bytes(const Migrants& group) {
  constexpr std::size_t per_vector = 12;  // Its length and its items' version.
  std::uint64_t bytes = per_vector;
  for (const Chromosome& migrant : group) {
    bytes += 2 * per_vector + sizeof(ClassId) + migrant.genes.size() * (sizeof(std::uint32_t) + sizeof(ClassId)) +
             migrant.size() * sizeof(Literal);
    // A score's term also has a weight, a knot, a column, a shape and a gene's own two numbers.
    for (const ScoreSlot& slot : migrant.slots)
      bytes += 2 * (per_vector + sizeof(double)) + 32 * slot.sum().features.size();
  }
  return bytes;
}

MigrantExchange::MigrantExchange(Transport& transport, const Links& links, const IslandLayout& layout)
    : transport_(transport) {
  const int here = transport.rank();
  for (std::uint32_t origin = 0; origin < links.size(); ++origin) {
    const int from = layout.rank_of(origin);
    for (const std::uint32_t target : links[origin]) {
      const int to = layout.rank_of(target);
      if (to == here) add_origin(origins_[target], origin);
      if (to == here && from != here) add_origin(incoming_[from], origin);
      if (from == here && to != here) add_origin(outgoing_[to], origin);
    }
  }
}

void MigrantExchange::send(MigrantsByOrigin leaving) {
  under_way_ = std::move(leaving);
  received_ = false;
  for (const auto& [rank, origins] : outgoing_) {
    std::vector<Migrants> message;
    for (const std::uint32_t origin : origins) message.push_back(under_way_.at(origin));
    std::string bytes = to_bytes(message);
    ++messages_;
    message_bytes_ += bytes.size();
    transport_.send(rank, std::move(bytes));
  }
}

void MigrantExchange::receive() {
  if (std::exchange(received_, true)) return;
  for (const auto& [rank, origins] : incoming_) {
    auto message = from_bytes<std::vector<Migrants>>(transport_.receive(rank));
    for (std::size_t i = 0; i < origins.size(); ++i) under_way_[origins[i]] = std::move(message.at(i));
  }
}

Migrants MigrantExchange::arrivals(std::size_t island) const {
  Migrants migrants;
  const auto origins = origins_.find(island);
  if (origins == origins_.end() || under_way_.empty()) return migrants;
  for (const std::uint32_t origin : origins->second) {
    const Migrants& group = under_way_.at(origin);
    migrants.insert(migrants.end(), group.begin(), group.end());
  }
  return migrants;
}

}  // namespace rulegen
