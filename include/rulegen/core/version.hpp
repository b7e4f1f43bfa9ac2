#pragma once

namespace rulegen {

/// Such as "0.1.0".
const char* version();

}  // namespace rulegen
