#include "rulegen/core/file_draft.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace rulegen {
namespace {

auto files_in(const test::TempFolder& folder) {
  return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST_CASE("drafts of one file do not mix, and the last one published counts") {
  const test::TempFolder folder;
  FileDraft one(folder.path() / "file");
  FileDraft other(folder.path() / "file");
  one.append("a long text");
  other.append("short");
  other.publish();
  CHECK(read_file(folder.path() / "file", 100) == "short");
  one.publish();
  CHECK(read_file(folder.path() / "file", 100) == "a long text");
  CHECK(files_in(folder) == 1);
}

TEST_CASE("only the drafts of processes that are gone are cleared away") {
  const test::TempFolder folder;
  const pid_t child = fork();
  if (child == 0) {
    const FileDraft abandoned(folder.path() / "file");
    _exit(0);
  }
  waitpid(child, nullptr, 0);
  folder.write(".file.draft", "the user's");
  FileDraft living(folder.path() / "file");
  REQUIRE(files_in(folder) == 3);
  remove_abandoned_drafts(folder.path());
  CHECK(files_in(folder) == 2);
  CHECK_NOTHROW(living.publish());
}

}  // namespace
}  // namespace rulegen
