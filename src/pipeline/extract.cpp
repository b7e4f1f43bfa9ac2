#include "rulegen/core/parallel.hpp"
#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

RunResults extract_rules(Settings settings) {
  if (settings.islands.count == IslandOptions::automatic) settings.islands.count = thread_count();
  check_settings(settings);
  const Subject subject = load_subject(settings);
  const Samples samples = sample_subject(subject, settings);
  const Problem problem = problem_of(search_input(subject, samples, settings), settings);
  LocalTransport alone;
  const SearchResult search = search_rules(alone, problem, settings);
  return assemble_rules(subject, samples, problem, search, settings);
}

}  // namespace rulegen
