#include "rulegen/islands/checkpoint.hpp"

#include <boost/algorithm/hex.hpp>
#include <fstream>
#include <limits>

#include "rulegen/core/error.hpp"
#include "rulegen/islands/bytes.hpp"
#include "rulegen/search/island.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/full_disk.hpp"

namespace rulegen {
namespace {

TEST_CASE("parts outlive the store, and the last put counts") {
  const test::TempFolder folder;
  CheckpointStore store(folder.path() / "checkpoint");
  CHECK_FALSE(store.get("network"));
  CHECK_FALSE(std::filesystem::exists(store.folder()));
  for (const char* epoch : {"one", "two", "three"}) store.put("training", epoch);
  store.put("network", std::string("\0\1", 2));
  store.put("empty", "");
  store.flush();

  CheckpointStore later(store.folder());
  CHECK(later.get("training") == "three");
  CHECK(later.get("network") == std::string("\0\1", 2));
  CHECK(later.get("empty") == "");
  later.remove("training");
  CHECK_FALSE(later.has("training"));
  CHECK(later.has("network"));
}

TEST_CASE("clearing a checkpoint spares files that are not its own") {
  const test::TempFolder folder;
  const auto weights = folder.write("weights.ckpt", "the user's");
  CheckpointStore store(folder.path());
  store.put("settings", "x");
  store.clear();
  CHECK(std::vector<std::filesystem::path>(std::filesystem::directory_iterator(folder.path()), {}) ==
        std::vector{weights});
}

TEST_CASE("no truncated or bit-flipped file loads") {
  const test::TempFolder folder;
  CheckpointStore store(folder.path());
  store.put("part", "payload");
  store.flush();
  const auto path = folder.path() / "part.rgc";
  const std::string sound = read_file(path, 100);
  std::filesystem::remove(folder.path() / "part.copy.rgc");
  const auto refused = [&](const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    REQUIRE_THROWS_WITH(store.get("part"), Says("is damaged"));
  };
  for (std::size_t size = 0; size < sound.size(); ++size) refused(sound.substr(0, size));
  for (std::size_t bit = 0; bit < 8 * sound.size(); ++bit) {
    std::string flipped = sound;
    flipped[bit / 8] ^= static_cast<char>(1 << bit % 8);
    refused(flipped);
  }
}

TEST_CASE("a damaged part is restored from its twin") {
  const test::TempFolder folder;
  CheckpointStore store(folder.path());
  store.put("part", "payload");
  store.flush();
  for (const char* name : {"part.rgc", "part.copy.rgc", "part.rgc"}) {
    folder.write(name, "scribble");
    CHECK(store.get("part") == "payload");
  }
}

TEST_CASE("a newer release's checkpoint is refused, not taken for damage") {
  const test::TempFolder folder;
  const std::string newer = "rulegen-checkpoint 3\npayload";
  folder.write("part.rgc", fmt::format("{}{:08x}", newer, checksum(newer)));
  CHECK_THROWS_WITH(CheckpointStore(folder.path()).get("part"), Says("a newer release"));
}

TEST_CASE("a part that cannot be written is reported, and the old one stays") {
  const test::TempFolder folder;
  CheckpointStore store(folder.path());
  store.put("part", "old");
  store.flush();
  const auto put_on_full_disk = [&] {
    const test::FullDisk full;
    store.put("part", "new");
    store.put("other", "later");
    store.flush();
  };
  CHECK_THROWS_WITH(put_on_full_disk(), Says("cannot write it"));
  CHECK(store.get("part") == "old");
}

TEST_CASE("an island stored by the first release loads, whichever Boost wrote it") {
  const std::string stored =
      "00000000000000000000010000000000000000000000000000000000000000000100000000000000000000000000000000000000000002"
      "00000000000000000000000000000000030000000000000061676501000000000000000000044000000000000000000000000000000000"
      "00010400000000000000686f6d65020000000000000000000000010000000000000000000000040000000000000072656e740003000000"
      "0000000079657302000000000000006e6f0100000000000000010100000000000000000000000000000000000000000000000200000000"
      "0000006e6f0000000000e5050b101d16925600000000000200000000000000030000000000000004000000000000000500000000000000"
      "0600000000000000";
  const RuleBase base{{{{{"age", Op::at_least, 2.5, {}, true}, {"home", Op::in, 0, {"rent"}}}, "yes"}}, "no"};
  for (const std::string archive_version : {"1200", "1400"}) {  // Boost 1.74 and 1.86.
    auto state = from_bytes<IslandState>(boost::algorithm::unhex(archive_version + stored));
    CHECK(state.population == std::vector{base});
    CHECK(state.front == std::vector{RuleBase{{}, "no"}});
    CHECK(state.random() == Random(1)());
    CHECK(state.counts.migrants_improved == 6);
  }
}

TEST_CASE("bytes keep every number exactly") {
  const std::vector<double> numbers = {0.1, -1e-310, std::numeric_limits<double>::infinity()};
  CHECK(from_bytes<std::vector<double>>(to_bytes(numbers)) == numbers);
}

}  // namespace
}  // namespace rulegen
