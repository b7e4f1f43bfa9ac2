#pragma once

#include <string>

#include "rulegen/pipeline/stages.hpp"

/// Results that need the sample or the network, which the report module does not know.
namespace rulegen {

/// Each rule as the paper's gene, under a heading that names the attributes.
std::string genes_text(const Sample& sample, const RuleBase& base);

/// What `rulegen train` prints, and its metrics.json.
std::string network_text(const Subject& subject);
std::string network_metrics_json(const Subject& subject);

}  // namespace rulegen
