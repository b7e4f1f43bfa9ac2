#include "rulegen/config/job_options.hpp"

#include "support/catch.hpp"

namespace rulegen {
namespace {

TEST_CASE("a length of time reads as users and SLURM write it") {
  const std::vector<std::pair<const char*, double>> cases = {
      {"90", 90},          {"90s", 90},       {"15m", 900},     {"1.5h", 5400},     {"1h30m", 5400},
      {" 2 Hours ", 7200}, {"10 min", 600},   {"2d", 172800},   {"250ms", 0.25},    {"none", 0},
      {"05:30", 330},      {"1:00:05", 3605}, {"1-12", 129600}, {"1-00:30", 88200}, {"2-01:02:03", 176523}};
  for (const auto& [text, seconds] : cases) CHECK(parse_duration(text) == seconds);
  for (const char* text : {"", "soon", "-5", "5x", "1h30", "1:2:3:4", "1:", "m", "1--2"}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(parse_duration(text), Says("is not a length of time"));
  }
}

TEST_CASE("the job's settings read back as they are written") {
  auto options = defaults<JobOptions>();
  const SettingTable table = table_of(options);
  for (const char* limit : {"none", "1-00:00:00", "0.001ms"}) {
    table.set("run.time_limit", {limit});
    for (const Setting& setting : table.settings()) setting.set(setting.get());
    CHECK(options.time_limit == parse_duration(limit));
    CHECK(options.threads == 0);
  }
}

}  // namespace
}  // namespace rulegen
