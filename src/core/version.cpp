#include "rulegen/core/version.hpp"

namespace rulegen {

const char* version() { return RULEGEN_VERSION; }

}  // namespace rulegen
