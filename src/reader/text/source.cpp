#include "text/source.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/reading/wording.hpp"

namespace rulegen::reading {

TextSource::TextSource(const std::string& path, const std::string& encoding, std::string fallback)
    : file_(path), fallback_(std::move(fallback)) {
  use_encoding(encoding);
}

void TextSource::use_encoding(const std::string& encoding) {
  const std::string lower = lower_case(trimmed(encoding));
  if (lower == "utf-8" || lower == "utf8" || lower == "utf-8-sig") return;
  encoding_ = lower;
  iconv_t decoder = iconv_open("UTF-8", encoding_ == "latin-1" ? "latin1" : encoding_.c_str());
  if (reinterpret_cast<std::intptr_t>(decoder) == -1)
    throw InputError("data.encoding: {} is unknown; try latin1, windows-1252 or utf-16", cited(encoding));
  decoder_.reset(decoder);
}

void TextSource::append_to(std::vector<char>& text, std::size_t bytes) {
  const std::size_t start = text.size();
  unpack(decoder_ ? undecoded_ : text, bytes);
  if (!decoder_ && !fallback_.empty()) try_fallback(text, start);
  if (decoder_) decode(text);
}

void TextSource::unpack(std::vector<char>& into, std::size_t bytes) {
  const std::size_t before = into.size();
  into.resize(before + bytes);
  const std::size_t count = file_.read(into.data() + before, bytes);
  into.resize(before + count);
  bytes_read_ += count;
  finished_ = count < bytes;
}

void TextSource::try_fallback(std::vector<char>& text, std::size_t start) {
  constexpr std::size_t rest_of_character = 3;
  const auto is_ascii = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
  if (std::all_of(text.begin() + start, text.end(), is_ascii)) return;
  const std::size_t judged = text.size() - start;
  if (!finished_) unpack(text, rest_of_character);
  const std::string fallback = std::exchange(fallback_, "");
  if (first_bad_byte({text.data() + start, text.size() - start}) >= judged) return;
  use_encoding(fallback);
  if (!decoder_) return;
  undecoded_.assign(text.begin() + start, text.end());
  text.resize(start);
}

void TextSource::decode(std::vector<char>& into) {
  char* from = undecoded_.data();
  std::size_t left = undecoded_.size();
  std::size_t room = 4 * left + 16;
  into.resize(into.size() + room);
  char* to = into.data() + into.size() - room;
  const bool stopped = left > 0 && iconv(decoder_.get(), &from, &left, &to, &room) == static_cast<std::size_t>(-1);
  const bool ends_inside_character = stopped && errno == EINVAL;
  if (stopped && (finished_ || !ends_inside_character))
    throw InputError("{}: byte {} is not {} text; check data.encoding", name(), bytes_read_ - left + 1, encoding_);
  into.resize(into.size() - room);
  undecoded_.erase(undecoded_.begin(), undecoded_.end() - left);
}

std::size_t first_bad_byte(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const std::size_t end = std::min(text.find('\0'), text.size());
  for (std::size_t at = 0; at < end;) {
    std::uint64_t eight = 0x80;
    if (end - at >= sizeof eight) std::memcpy(&eight, bytes + at, sizeof eight);
    utf8proc_int32_t letter = 0;
    const auto length = (eight & 0x8080808080808080) == 0 ? 8 : utf8proc_iterate(bytes + at, end - at, &letter);
    if (length < 0) return at;
    at += length;
  }
  return end;
}

}  // namespace rulegen::reading
