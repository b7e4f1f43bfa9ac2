#include "rulegen/pipeline/version.hpp"

namespace rulegen {

const char* version() { return RULEGEN_VERSION; }

}  // namespace rulegen
