#include "cells/calendar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>

#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"

namespace rulegen {
namespace reading {
namespace {

constexpr std::int64_t milliseconds_a_day = 86'400'000;

/// A run of digits, or the name of a month.
struct DatePart {
  int value = 0;
  std::size_t digits = 0;  ///< 0 for a name.
};

/// Takes the parts of a date off the front of a text in lower case.
class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  bool finished() const { return rest_.empty(); }
  void skip(std::string_view letters) { rest_.remove_prefix(std::min(rest_.find_first_not_of(letters), rest_.size())); }

  bool take(std::string_view word) {
    const bool found = rest_.starts_with(word);
    if (found) rest_.remove_prefix(word.size());
    return found;
  }

  std::optional<DatePart> number(std::size_t most_digits) {
    DatePart part;
    for (; part.digits < most_digits && !finished() && rest_[0] >= '0' && rest_[0] <= '9'; ++part.digits) {
      part.value = 10 * part.value + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    return part.digits == 0 ? std::nullopt : std::optional(part);
  }

  std::optional<DatePart> number_or_month() {
    for (std::size_t i = 0; i < month_abbreviations.size(); ++i) {
      if (!take(month_abbreviations.at(i))) continue;
      skip("abcdefghijklmnopqrstuvwxyz");
      return DatePart{static_cast<int>(i) + 1, 0};
    }
    return number(8);
  }

 private:
  std::string_view rest_;
};

std::optional<std::int64_t> day_number(DatePart year, DatePart month, DatePart day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 || day.digits > 2)
    return std::nullopt;
  if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;  // As POSIX has it.
  const auto date = std::chrono::year(year.value) / month.value / day.value;
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count();
}

std::optional<std::int64_t> take_day(DateScanner& text, DateOrder order) {
  constexpr std::string_view marks = "-/., ";
  constexpr DatePart first_day{1, 1};
  const auto a = text.number_or_month();
  if (!a) return std::nullopt;
  if (a->digits == 8) return day_number({a->value / 10'000, 4}, {a->value / 100 % 100, 2}, {a->value % 100, 2});
  const bool may_be_fraction = text.take(".");  // 2024.5 is no month.
  text.skip(marks);
  const auto b = text.number_or_month();
  if (!b) return std::nullopt;
  if (text.finished()) {
    if (may_be_fraction || (a->digits != 4 && b->digits != 4)) return std::nullopt;
    return a->digits == 4 ? day_number(*a, *b, first_day) : day_number(*b, *a, first_day);
  }
  text.skip(marks);
  const auto c = text.number(4);
  if (!c) return std::nullopt;
  if (a->digits == 4 || (order == DateOrder::ymd && c->digits != 4 && a->digits != 0)) return day_number(*a, *b, *c);
  if (a->digits == 0) return day_number(*c, *a, *b);
  if (b->digits == 0 || order == DateOrder::dmy) return day_number(*c, *b, *a);
  return order == DateOrder::mdy ? day_number(*c, *a, *b) : std::nullopt;
}

/// The minutes by which the zone is ahead of UTC.
int take_zone(DateScanner& text) {
  if (text.take("z") || text.take("utc") || text.take("gmt")) text.skip(" ");
  const int sign = text.take("+") ? 1 : text.take("-") ? -1 : 0;
  if (sign == 0) return 0;
  const int hours = text.number(2).value_or(DatePart()).value;
  text.take(":");
  return sign * (60 * hours + text.number(2).value_or(DatePart()).value);
}

/// In milliseconds from midnight, UTC.
std::optional<std::int64_t> take_time(DateScanner& text) {
  auto hour = text.number(2);
  if (!hour || !text.take(":")) return std::nullopt;
  const auto minute = text.number(2);
  const auto second = text.take(":") ? text.number(2) : DatePart();
  if (!minute || !second || hour->value > 24 || minute->value > 59 || second->value > 60) return std::nullopt;
  DatePart fraction;
  if (text.take(".") || text.take(",")) fraction = text.number(3).value_or(DatePart());
  for (; fraction.digits < 3; ++fraction.digits) fraction.value *= 10;
  text.skip("0123456789");
  text.skip(" ");
  if (const bool afternoon = text.take("pm"); afternoon || text.take("am"))
    hour->value = hour->value % 12 + (afternoon ? 12 : 0);
  text.skip(" ");
  const std::int64_t minutes = 60 * hour->value + minute->value - take_zone(text);
  return 1000 * (60 * minutes + second->value) + fraction.value;
}

}  // namespace

std::optional<double> read_date(std::string_view text, DateOrder order) {
  const std::string lower = lower_case(trimmed(text));
  DateScanner scanner(lower);
  const auto day = take_day(scanner, order);
  if (!day) return std::nullopt;
  scanner.skip("t, ");
  const auto time = scanner.finished() ? 0 : take_time(scanner);
  if (!time || !scanner.finished()) return std::nullopt;
  return static_cast<double>(*day * milliseconds_a_day + *time) / milliseconds_a_day;
}

}  // namespace reading

std::string date_text(double days) {
  namespace chrono = std::chrono;
  constexpr double first_day = -719'528;  // Of the years 0 to 9999.
  constexpr double last_day = 2'932'896;
  const chrono::milliseconds since(std::llround(std::clamp(days, first_day, last_day) * reading::milliseconds_a_day));
  const auto day = chrono::floor<chrono::days>(since);
  const chrono::year_month_day date{chrono::sys_days(day)};
  const chrono::hh_mm_ss time(since - day);
  std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                 static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  if (since == day) return text;
  text += fmt::format(" {:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(), time.seconds().count());
  return time.subseconds().count() == 0 ? text : text + fmt::format(".{:03}", time.subseconds().count());
}

std::optional<double> parse_iso_date(std::string_view text) {
  if (text.size() < 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  return reading::read_date(text, reading::DateOrder::detect);
}

}  // namespace rulegen
