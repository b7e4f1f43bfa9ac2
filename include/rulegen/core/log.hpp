#pragma once

#include <fmt/format.h>

#include <functional>
#include <string_view>
#include <utility>

namespace rulegen {

using LogSink = std::function<void(std::string_view line)>;

/// Sends progress and notices to `sink`, or nowhere when it is empty, as at the start. Returns the sink before.
LogSink set_log_sink(LogSink sink);

/// A sink that puts the time before each line, so that a batch job's output file reads well.
void log_to_stderr(std::string_view line);

void log_line(std::string_view line);

template <class... Arguments>
void say(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  log_line(fmt::format(message, std::forward<Arguments>(arguments)...));
}

}  // namespace rulegen
