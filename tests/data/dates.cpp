#include "rulegen/data/dates.hpp"

#include <array>
#include <ctime>

#include "rulegen/core/random.hpp"
#include "support/catch.hpp"

namespace rulegen::test {

TEST_CASE("Dates are written and read as the C library does") {
  for (std::uint64_t i = 0; i < 500; ++i) {
    const auto seconds = static_cast<std::time_t>(scramble(i) % 8'000'000'000) - 3'000'000'000;
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    std::array<char, 32> text{};
    REQUIRE(std::strftime(text.data(), text.size(), seconds % 86'400 == 0 ? "%F" : "%F %T", &parts) > 0);
    const double days = static_cast<double>(seconds) / 86'400;
    CHECK(date_text(days) == text.data());
    CHECK(parse_iso_date(text.data()) == days);
  }
  CHECK(parse_iso_date("1970-01-02T07:00+01:00") == 1.25);
  CHECK(date_text(parse_iso_date("2024-02-29T10:30:00.25Z").value()) == "2024-02-29 10:30:00.250");
  for (const char* other : {"2023-02-29", "2024-13-01", "31/01/2024", "2024-01-31 x", "2024-01-31 10", "19753", ""})
    CHECK_FALSE(parse_iso_date(other));
}

}  // namespace rulegen::test
