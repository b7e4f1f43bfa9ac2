#pragma once

#include "rulegen/core/log.hpp"
#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

/// For a trial reading, whose notes would only confuse.
inline Inputs read_quietly(const Settings& settings) {
  struct Silence {
    LogSink before = set_log_sink({});
    ~Silence() { set_log_sink(before); }
  } const silence;
  return read_inputs(settings);
}

}  // namespace rulegen
