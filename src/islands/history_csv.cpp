#include "rulegen/islands/history_csv.hpp"

#include <fmt/format.h>

namespace rulegen {

std::string history_header() {
  return "generation,island,best_fitness,mean_fitness,best_fidelity,diversity,work,evaluations,"
         "migrants_sent,migrants_accepted,migrants_improved,bytes_sent\n";
}

std::string history_line(const IslandRecord& record) {
  const IslandStatus& status = record.status;
  const IslandCounts& counts = status.counts;
  return fmt::format("{},{},{:.6f},{:.6f},{:.6f},{:.4f},{},{},{},{},{},{}\n", counts.generation, record.island,
                     status.best_fitness, status.mean_fitness, status.best_fidelity, status.diversity, counts.work,
                     counts.evaluations, record.migrants_sent, counts.migrants_accepted, counts.migrants_improved,
                     record.bytes_sent);
}

std::string history_csv(std::span<const IslandRecord> history) {
  std::string csv = history_header();
  for (const IslandRecord& record : history) csv += history_line(record);
  return csv;
}

}  // namespace rulegen
