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
using Migrants = std::vector<Chromosome>;
/// By the island that they left.
using MigrantsByOrigin = std::map<std::uint32_t, Migrants>;

/// What migrants add to a message, apart from the archive's own few bytes.
std::uint64_t migrant_bytes(const Migrants& group);

/// Sends and receives one rank's migrants, so that islands need not know on which rank their neighbours run. At each
/// migration one message goes to each rank that has an island linked from here. It holds an island's emigrants once,
/// however many islands there await them.
class MigrantExchange {
 public:
  MigrantExchange(Transport& transport, const Links& links, const IslandLayout& layout);

  /// Sends the emigrants of each of this rank's islands, without waiting.
  void send(MigrantsByOrigin leaving);
  /// Waits for what the other ranks sent at the same generation, unless it is here already.
  void receive();
  /// The received migrants for one of this rank's islands, in the order of the islands that they left.
  Migrants arrivals(std::size_t island) const;

  std::uint64_t messages() const { return messages_; }
  std::uint64_t message_bytes() const { return message_bytes_; }

 private:
  Transport& transport_;
  std::map<int, std::vector<std::uint32_t>> outgoing_;         ///< By other rank: the islands here that send to it.
  std::map<int, std::vector<std::uint32_t>> incoming_;         ///< By other rank: the islands there that send here.
  std::map<std::size_t, std::vector<std::uint32_t>> origins_;  ///< By island here: those that send to it.
  MigrantsByOrigin under_way_;
  bool received_ = true;
  std::uint64_t messages_ = 0;
  std::uint64_t message_bytes_ = 0;
};

}  // namespace rulegen
