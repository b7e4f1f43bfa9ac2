#include "rulegen/core/log.hpp"

#include <array>
#include <cstdio>
#include <ctime>

#include "rulegen/core/display.hpp"

namespace rulegen {
namespace {

LogSink current_sink;

}  // namespace

LogSink set_log_sink(LogSink sink) { return std::exchange(current_sink, std::move(sink)); }

void log_to_stderr(std::string_view line) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%F %T", localtime_r(&now, &local));
  // Not fmt::print, which throws: a log on a full disk must not end the job.
  std::fputs(fmt::format("[{}] {}\n", stamp.data(), printable(line)).c_str(), stderr);
}

void log_line(std::string_view line) {
  if (current_sink) current_sink(line);
}

}  // namespace rulegen
