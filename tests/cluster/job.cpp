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

TEST_CASE("a time limit asks for a stop only once it is near") {
  set_time_limit(3600);
  CHECK_FALSE(should_stop());
  set_time_limit(1e-9);
  CHECK(stop_reason() == "run.time_limit");
  set_time_limit(0);
  CHECK_FALSE(should_stop());
}

bool refuses(const std::filesystem::path& folder) {
  try {
    const FolderLock second(folder);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

TEST_CASE("a folder has one holder at a time, and nothing stays behind") {
  const test::TempFolder folder;
  {
    const FolderLock held(folder.path() / "out");
    const pid_t child = fork();
    if (child == 0) _exit(refuses(folder.path() / "out") ? 0 : 1);
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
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
