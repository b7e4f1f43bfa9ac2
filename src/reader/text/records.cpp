#include "text/records.hpp"

#include <fmt/format.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstdint>

#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::ptrdiff_t block_bytes = 64;

/// A bit for each of a block's bytes that is one of `letters`.
template <class... Letters>
std::uint64_t flag_bytes(const char* block, Letters... letters) {
  static_assert(std::endian::native == std::endian::little);
  const hn::CappedTag<std::uint8_t, block_bytes> bytes;
  std::uint64_t flags = 0;
  for (std::size_t at = 0; at < block_bytes; at += hn::Lanes(bytes)) {
    const auto text = hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(block) + at);
    auto found = hn::FirstN(bytes, 0);
    ((found = hn::Or(found, hn::Eq(text, hn::Set(bytes, letters)))), ...);
    std::uint64_t bits = 0;
    hn::StoreMaskBits(bytes, found, reinterpret_cast<std::uint8_t*>(&bits));
    flags |= bits << at;
  }
  return flags;
}

/// Cuts lines into cells. Reading spends most of its time here, so plain cells are found 64 bytes at a time, and only
/// those with quotes or padding are walked byte by byte.
class RecordCutter {
 public:
  RecordCutter(Lines lines, Position from, Dialect dialect, Records& into)
      : lines_(lines),
        dialect_(dialect),
        into_(into),
        at_(lines.text.data() + from.offset),
        end_(lines.text.data() + lines.text.size()),
        line_(from.line) {}

  void cut(std::size_t max_rows) {
    while (skip_blank_lines() && into_.size() < max_rows) {
      const std::size_t first = into_.cells.size();
      if (!cut_row(first)) return;
      into_.rows.push_back({first, into_.cells.size() - first, into_.end});
    }
  }

 private:
  bool pads(char letter) const { return letter == ' ' || (letter == '\t' && dialect_.separator != '\t'); }
  bool starts_comment(char letter) const { return dialect_.arff && letter == '%'; }
  bool at_row_end() const { return at_ == end_ || ends_line(*at_) || starts_comment(*at_); }

  void skip_padding() {
    while (at_ != end_ && pads(*at_)) ++at_;
  }

  /// Steps over one byte.
  void step() {
    const char letter = *at_++;
    if (letter == '\n' || (letter == '\r' && (at_ == end_ || *at_ != '\n'))) ++line_;
  }

  /// Whether a row follows.
  bool skip_blank_lines() {
    for (skip_padding(); at_ != end_ && at_row_end(); skip_padding()) {
      at_ = std::find_if(at_, end_, ends_line);
      if (at_ != end_) step();
    }
    into_.end = {static_cast<std::size_t>(at_ - lines_.text.data()), line_};
    return at_ != end_;
  }

  bool fail(std::string cause) {
    into_.fault = std::move(cause);
    return false;
  }

  bool cut_row(std::size_t first) {
    const bool may_be_plain = !dialect_.arff && dialect_.separator != Dialect::blanks;
    while (true) {
      if (may_be_plain && at_ != end_ && *at_ != '"') cut_plain_cells(first + table_limits::columns);
      skip_padding();
      const bool in_quotes = at_ != end_ && (*at_ == '"' || (dialect_.arff && *at_ == '\''));
      if (!in_quotes) cut_bare_cell();
      if (in_quotes && !cut_quoted_cell()) return false;
      if (into_.cells.back().size() > table_limits::cell_bytes)
        return fail(fmt::format("a cell is longer than the limit of {} bytes", table_limits::cell_bytes));
      if (into_.cells.size() - first > table_limits::columns)
        return fail(fmt::format("more than the limit of {} columns", table_limits::columns));
      if (dialect_.separator == Dialect::blanks) skip_padding();
      if (at_row_end()) return true;
      if (dialect_.separator != Dialect::blanks) ++at_;
    }
  }

  /// The short cut for most cells: those that a separator ends, with no quote or padding at either end. Leaves the
  /// row's last cell, and any that is long, to the general way.
  void cut_plain_cells(std::size_t most) {
    const auto needs_care = [](unsigned char letter) { return letter <= '"'; };
    const char* begin = at_;
    for (const char* block = at_; end_ - block >= block_bytes && into_.cells.size() < most; block += block_bytes) {
      const std::uint64_t line_ends = flag_bytes(block, '\n', '\r');
      std::uint64_t separators = flag_bytes(block, dialect_.separator) & (line_ends - 1) & ~line_ends;
      if (separators == 0) return;
      for (; separators != 0; separators &= separators - 1) {
        const char* last = block + std::countr_zero(separators);
        if (last != begin && (needs_care(*begin) || needs_care(last[-1]))) return;
        into_.cells.emplace_back(begin, last - begin);
        at_ = begin = last + 1;
      }
      if (line_ends != 0) return;
    }
  }

  /// The next separator or line end.
  const char* bare_cell_end() const {
    const char separator = dialect_.separator;
    const char other = separator == Dialect::blanks ? '\t' : dialect_.arff ? '%' : separator;
    const char* next = at_;
    for (; end_ - next >= block_bytes; next += block_bytes) {
      if (const std::uint64_t flags = flag_bytes(next, separator, other, '\n', '\r'))
        return next + std::countr_zero(flags);
    }
    return std::find_if(next, end_, [&](char c) { return c == separator || c == other || ends_line(c); });
  }

  void cut_bare_cell() {
    const char* begin = at_;
    const char* last = at_ = bare_cell_end();
    while (last != begin && pads(last[-1])) --last;
    if (dialect_.arff && last - begin == 1 && *begin == '?') last = begin;  // Missing, unlike '?' in quotes.
    into_.cells.emplace_back(begin, last - begin);
  }

  /// Whether the byte at `place` only protects the next one.
  bool escapes(const char* place, char quote) const {
    if (place + 1 == end_) return false;
    return (*place == quote && place[1] == quote) || (dialect_.arff && *place == '\\');
  }

  std::string_view unescape(const char* begin, const char* last, char quote) {
    std::string& text = into_.unescaped.emplace_back();
    for (; begin != last; ++begin) text += escapes(begin, quote) ? *++begin : *begin;
    return text;
  }

  bool cut_quoted_cell() {
    const char quote = *at_++;
    const char* begin = at_;
    bool escaped = false;
    for (; at_ != end_; step()) {
      if (escapes(at_, quote)) {
        escaped = true;
        ++at_;
      } else if (*at_ == quote) {
        break;
      }
    }
    if (at_ == end_) return lines_.last && fail("a quote is never closed");
    into_.cells.push_back(trimmed(escaped ? unescape(begin, at_, quote) : std::string_view(begin, at_)));
    const char* after_quote = ++at_;
    skip_padding();
    const bool separated = dialect_.separator == Dialect::blanks && at_ != after_quote;
    if (separated || at_row_end() || *at_ == dialect_.separator) return true;
    return fail("text follows a closing quote; a quote is unclosed, or one inside a cell is not doubled");
  }

  Lines lines_;
  Dialect dialect_;
  Records& into_;
  const char* at_;
  const char* end_;
  std::size_t line_;
};

}  // namespace

void cut_records(Lines lines, Position from, Dialect dialect, Records& into, std::size_t max_rows) {
  into.rows.clear();
  into.cells.clear();
  into.cells.reserve(lines.text.size() / 4);  // Unused pages take no memory, while growing takes time.
  into.unescaped.clear();
  into.fault.clear();
  RecordCutter(lines, from, dialect, into).cut(max_rows);
}

std::size_t filled_cells(Cells cells) { return cells.size() - std::ranges::count(cells, std::string_view()); }

Cells without_empty_end(Cells cells) {
  while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
  return cells;
}

}  // namespace rulegen::reading
