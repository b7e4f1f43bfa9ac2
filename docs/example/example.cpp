// Prints a short rule base for a table, as rules.json: example TABLE [key=value]...

#include <iostream>

#include "rulegen/core/error.hpp"
#include "rulegen/pipeline/stages.hpp"

int main(int count, char** words) {
  if (count < 2) {
    std::cerr << "usage: example TABLE [key=value]...\n";
    return 2;
  }
  try {
    rulegen::Settings settings = rulegen::load_settings({.sets = {words + 2, words + count}});
    settings.data.file = words[1];
    settings.limits.max_total_premises = 8;

    const rulegen::RunResults results = rulegen::extract_rules(settings);
    for (const rulegen::ScoredBase& member : results.front) {
      std::cerr << member.base.size() << " premises: fidelity " << member.train.fidelity.value() << '\n';
    }
    std::cout << rulegen::rules_json(results);
  } catch (const rulegen::InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
