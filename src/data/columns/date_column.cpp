#include "columns/date_column.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "cells/calendar.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::reading {
namespace {

constexpr std::array<DateOrder, 3> date_orders = {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd};

using Entries = std::vector<const Dictionary::Entry*>;

/// How well one order reads the cells that need an order.
struct OrderFit {
  std::size_t failures = 0;
  double span = 0;  ///< From the first day to the last.

  OrderFit(const Entries& cells, DateOrder order) {
    double first = std::numeric_limits<double>::infinity();
    double last = -first;
    for (const Dictionary::Entry* cell : cells) {
      const auto day = read_date(cell->text, order);
      failures += day ? 0 : 1;
      first = std::min(first, day.value_or(first));
      last = std::max(last, day.value_or(last));
    }
    span = last - first;
  }
};

DateOrder fitting_order(const Entries& cells, DateOrder trained, const ColumnReading& reading) {
  if (trained != DateOrder::detect && OrderFit(cells, trained).failures == 0) return trained;
  const OrderFit dmy(cells, DateOrder::dmy);
  const OrderFit mdy(cells, DateOrder::mdy);
  const OrderFit ymd(cells, DateOrder::ymd);
  // With years of two digits, 24/01/31 fits two orders. Taking the days for years spreads the dates over decades.
  const OrderFit& year_last = dmy.failures <= mdy.failures ? dmy : mdy;
  if (std::pair(ymd.failures, 2 * ymd.span) < std::pair(year_last.failures, year_last.span)) return DateOrder::ymd;
  if (dmy.failures != mdy.failures || dmy.failures > 0) return &year_last == &dmy ? DateOrder::dmy : DateOrder::mdy;
  const auto doubtful = std::ranges::find_if(cells, [](const Dictionary::Entry* cell) {
    return read_date(cell->text, DateOrder::dmy) != read_date(cell->text, DateOrder::mdy);
  });
  if (doubtful == cells.end()) return DateOrder::detect;
  throw InputError(
      "{} is ambiguous, since no date in the column shows whether the day or the month comes first; set "
      "data.date_order to dmy or mdy",
      reading.place_of(**doubtful));
}

}  // namespace

bool holds_dates(const RawColumn& raw, const ColumnReading& reading) {
  constexpr std::size_t enough = 200;
  std::size_t texts = 0;
  std::size_t dates = 0;
  for (const Dictionary::Entry& entry : raw.texts.entries()) {
    if (reading.missing.among_numbers(entry.text)) continue;
    const auto reads = [&](DateOrder order) { return read_date(entry.text, order).has_value(); };
    dates += !looks_numeric(entry.text) && std::ranges::any_of(date_orders, reads) ? 1 : 0;
    if (++texts == enough) break;
  }
  return dates > 0 && 10 * dates >= 9 * texts;
}

Column to_dates(RawColumn raw, DateOrder& order, DateOrder trained, ColumnReading& reading) {
  if (reading.head.declarations[raw.position].type == Declared::days)
    return to_numbers(std::move(raw), Words::refused, reading);
  spell_out_numbers(raw);
  if (order == DateOrder::detect) {
    Entries needing_order;
    for (const Dictionary::Entry& entry : raw.texts.entries()) {
      if (!reading.missing.among_numbers(entry.text) && !read_date(entry.text, order)) needing_order.push_back(&entry);
    }
    if (!needing_order.empty()) order = fitting_order(needing_order, trained, reading);
  }
  // An order that is still open makes no difference, as in 01/01/2024.
  const DateOrder used = order == DateOrder::detect ? DateOrder::dmy : order;
  std::vector<double> day_of_text;
  for (const Dictionary::Entry& entry : raw.texts.entries()) {
    const bool missing = reading.missing.among_numbers(entry.text);
    const auto day = missing ? std::numeric_limits<double>::quiet_NaN() : read_date(entry.text, used);
    if (!day)
      throw InputError(
          "{} is not a date{}; write it as in 2024-01-31, or add it to data.missing", reading.place_of(entry),
          order == DateOrder::detect ? "" : " in the order " + date_order_name(order) + " (data.date_order)");
    day_of_text.push_back(*day);
  }
  for (double& cell : raw.cells) cell = day_of_text[RawColumn::text_of(cell)];
  return {reading.name, ColumnKind::numeric, std::move(raw.cells)};
}

std::string date_order_name(DateOrder order) {
  return std::array{"", "dmy", "mdy", "ymd"}.at(static_cast<std::size_t>(order));
}

DateOrder date_order_named(const std::string& name) {
  const auto* found = std::ranges::find(date_orders, name, date_order_name);
  return found == date_orders.end() ? DateOrder::detect : *found;
}

}  // namespace rulegen::reading
