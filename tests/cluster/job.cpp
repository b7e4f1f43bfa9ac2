#include "rulegen/cluster/job.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "rulegen/cluster/folder_lock.hpp"
#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/error.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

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

TEST_CASE("a time limit asks for a stop only once it is near") {
  set_time_limit(3600);
  CHECK_FALSE(should_stop());
  set_time_limit(1e-9);
  CHECK(stop_reason() == "run.time_limit");
  set_time_limit(0);
  CHECK_FALSE(should_stop());
}

TEST_CASE("a folder has one holder at a time, and nothing stays behind") {
  const test::TempFolder folder;
  {
    const FolderLock held(folder.path() / "out");
    CHECK_THROWS_WITH(FolderLock(folder.path() / "out"), Says("another job is using"));
  }
  CHECK(std::filesystem::is_empty(folder.path() / "out"));
  CHECK_THROWS_AS(FolderLock(folder.write("file", "") / "out"), InputError);
}

TEST_CASE("a killed holder leaves the folder free") {
  const test::TempFolder folder;
  const pid_t child = fork();
  if (child == 0) {
    const FolderLock held(folder.path());
    std::raise(SIGKILL);
  }
  waitpid(child, nullptr, 0);
  REQUIRE(std::filesystem::exists(folder.path() / FolderLock::file_name));
  CHECK_NOTHROW(FolderLock(folder.path()));
}

}  // namespace
}  // namespace rulegen
