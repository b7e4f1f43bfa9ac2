#include <algorithm>
#include <cfenv>
#include <cmath>
#include <latch>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/core/settings.hpp"
#include "rulegen/core/text.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/full_disk.hpp"

namespace rulegen {
namespace {

struct ExampleOptions {
  enum class Shape { ring, star };
  std::size_t count;
  double rate;
  bool on;
  Shape shape;

  void declare(SettingTable& table) {
    table.number("example.count", count, 8, {1, 1e9}, "");
    table.number("example.rate", rate, 0.5, {0, 1}, "");
    table.flag("example.on", on, true, "");
    table.choice("other.shape", shape, Shape::star, {"ring", "star"}, "");
  }
};

}  // namespace

TEST_CASE("settings start at their defaults and take values as people type them") {
  auto options = defaults<ExampleOptions>();
  CHECK((options.count == 8 && options.rate == 0.5 && options.on && options.shape == ExampleOptions::Shape::star));
  const SettingTable table = table_of(options);
  table.set("Example.Count", {"1e6"});
  table.set("example.on", {"No"});
  table.set("other.shape", {" RING "});
  CHECK((options.count == 1000000 && !options.on && options.shape == ExampleOptions::Shape::ring));
  CHECK(table.find("example.count").get() == SettingValue{"1000000"});
}

TEST_CASE("a bad setting is named with its cause") {
  auto options = defaults<ExampleOptions>();
  const SettingTable table = table_of(options);
  CHECK_THROWS_WITH(table.set("example.count", {"2.5"}), "example.count: 2.5 is not a whole number");
  CHECK_THROWS_WITH(table.set("example.rate", {"2"}), "example.rate: 2 is outside 0 to 1");
  CHECK_THROWS_WITH(table.set("example.rate", {"nan"}), Says("not a number"));
  CHECK_THROWS_WITH(table.set("example.rate", {"0", "1"}), Says("one value"));
  CHECK_THROWS_WITH(table.set("other.shape", {"cube"}), Says("ring, star"));
  CHECK_THROWS_WITH(table.set("example.cont", {"1"}), Says("did you mean 'example.count'"));
  CHECK_THROWS_WITH(table.set("example.shape", {"1"}), Says("did you mean 'other.shape'"));
}

TEST_CASE("a number's text reads back as the same number") {
  CHECK(number_text(4) == "4");
  CHECK(number_text(-0.0) == "0");
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const double value = std::ldexp(random.unit() - 0.5, static_cast<int>(random.below(200)) - 100);
    REQUIRE(parse_number(number_text(value)) == value);
  }
}

TEST_CASE("the generator gives SplitMix64's published values") {
  Random random;
  CHECK(random() == 0xe220a8397b1dcdaf);
  CHECK(random() == 0x6e789e6aa1b965f4);
  CHECK(Random(1, "a", 0)() != Random(1, "a", 1)());
}

TEST_CASE("a failed write leaves the old file, and reading has a limit") {
  const test::TempFolder folder;
  const auto path = folder.write("file", "old");
  const auto write_on_full_disk = [&] {
    const test::FullDisk full;
    write_atomically(path, "new");
  };
  CHECK_THROWS_AS(write_on_full_disk(), std::system_error);
  CHECK(read_file(path, 3) == "old");
  CHECK_THROWS_WITH(read_file(path, 2), Says("limit"));
  CHECK_THROWS_AS(read_file(folder.path(), 100), InputError);
  CHECK(checksum("6789", checksum("12345")) == 0xcbf43926);
}

TEST_CASE("a parallel loop visits each index once, and reports the first failure") {
  set_thread_count(4);
  std::vector<int> visits(1000);
  parallel_for(visits.size(), [&](std::size_t i) { ++visits[i]; });
  CHECK(std::ranges::count(visits, 1) == 1000);
  const auto fail_from_17 = [](std::size_t i) {
    if (i >= 17) throw InputError("at {}", i);
  };
  CHECK_THROWS_WITH(parallel_for(1000, fail_from_17), "at 17");
}

TEST_CASE("a parallel loop runs on as many threads as were asked for, in the caller's rounding mode") {
  const int threads = GENERATE(3, 2, 5);
  set_thread_count(threads);
  for (const int mode : {FE_UPWARD, FE_TONEAREST}) {
    std::fesetround(mode);
    std::latch all_running(threads);
    std::vector<int> modes(threads);
    parallel_for(threads, [&](std::size_t i) {
      all_running.arrive_and_wait();
      modes[i] = std::fegetround();
    });
    CHECK(std::ranges::count(modes, mode) == threads);
  }
}

}  // namespace rulegen
