#include "text/source.hpp"

#include <unistd.h>
#include <utf8proc.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <system_error>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "wording.hpp"

namespace rulegen::reading {

TextSource::TextSource(const std::string& path, const std::string& encoding)
    : name_(path == "-" ? "standard input" : path), encoding_(lower_case(trimmed(encoding))) {
  // zlib passes a file that is not gzip through as it is.
  file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"));
  if (!file_) throw InputError("{}: cannot read it: {}", name_, std::generic_category().message(errno));
  gzbuffer(file_.get(), 1 << 16);

  if (encoding_ == "utf-8" || encoding_ == "utf8" || encoding_ == "utf-8-sig") return;
  iconv_t decoder = iconv_open("UTF-8", encoding_ == "latin-1" ? "latin1" : encoding_.c_str());
  if (reinterpret_cast<std::intptr_t>(decoder) == -1)
    throw InputError("data.encoding: {} is unknown; try latin1, windows-1252 or utf-16", cited(encoding));
  decoder_.reset(decoder);
}

void TextSource::append_to(std::vector<char>& text, std::size_t bytes) {
  unpack(decoder_ ? undecoded_ : text, bytes);
  if (decoder_) decode(text);
}

void TextSource::unpack(std::vector<char>& into, std::size_t bytes) {
  const std::size_t before = into.size();
  into.resize(before + bytes);
  const std::size_t count = gzfread(into.data() + before, 1, bytes, file_.get());
  const int cause = errno;
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) throw InputError("{}: cannot read it: {}", name_, std::generic_category().message(cause));
  if (status != Z_OK) throw InputError("{}: the gzip data is damaged or cut short", name_);
  into.resize(before + count);
  bytes_read_ += count;
  finished_ = count < bytes;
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
    throw InputError("{}: byte {} is not {} text; check data.encoding", name_, bytes_read_ - left + 1, encoding_);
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
