#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "layout.hpp"
#include "rulegen/islands/topology.hpp"
#include "rulegen/islands/transport.hpp"
#include "rulegen/search/chromosome.hpp"

namespace rulegen {

/// The migrants that leave one island together.
using Party = std::vector<Chromosome>;
/// Parties by the island that they left.
using Parties = std::map<std::uint32_t, Party>;

/// What a party adds to a message, apart from the archive's own few bytes.
std::uint64_t party_bytes(const Party& party);

/// Carries one rank's migrants: a single message each epoch to each rank that has an island linked from here, with one
/// copy of each party however many islands there await it.
class Ferry {
 public:
  Ferry(Transport& transport, const Links& links, const IslandLayout& layout);

  /// Sends a party from each of this rank's islands, without waiting.
  void dispatch(Parties leaving);
  /// Waits for what the other ranks dispatched at the same generation, unless it is here already.
  void collect();
  /// The collected migrants for one of this rank's islands, in the order of the islands that they left.
  Party arrivals(std::size_t island) const;

  std::uint64_t messages() const { return messages_; }
  std::uint64_t message_bytes() const { return message_bytes_; }

 private:
  Transport& transport_;
  std::map<int, std::vector<std::uint32_t>> exports_;          ///< By other rank: the islands here that send to it.
  std::map<int, std::vector<std::uint32_t>> imports_;          ///< By other rank: the islands there that send here.
  std::map<std::size_t, std::vector<std::uint32_t>> origins_;  ///< By island here: those that send to it.
  Parties under_way_;
  bool collected_ = true;
  std::uint64_t messages_ = 0;
  std::uint64_t message_bytes_ = 0;
};

}  // namespace rulegen
