#include "text/unpacker.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>

#include "rulegen/core/error.hpp"

namespace rulegen::reading {

Unpacker::Unpacker(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rbe"), std::fclose),
      input_(1 << 16) {
  if (!file_) throw InputError("{}: cannot read it: {}", name_, std::generic_category().message(errno));
  packed_ = has_input() && stream_.avail_in >= 2 && input_[0] == 0x1f && input_[1] == 0x8b;
  constexpr int gzip_only = 16;
  if (packed_ && inflateInit2(&stream_, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
}

std::size_t Unpacker::read(char* into, std::size_t bytes) {
  if (packed_) return inflate_into(into, bytes);
  const std::size_t at_hand = std::min<std::size_t>(bytes, stream_.avail_in);
  std::copy_n(stream_.next_in, at_hand, into);
  stream_.next_in += at_hand;
  stream_.avail_in -= at_hand;
  return at_hand + read_file(into + at_hand, bytes - at_hand);
}

std::size_t Unpacker::read_file(void* into, std::size_t bytes) {
  const std::size_t count = std::fread(into, 1, bytes, file_.get());
  if (std::ferror(file_.get()) != 0)
    throw InputError("{}: cannot read it: {}", name_, std::generic_category().message(errno));
  file_bytes_ += count;
  return count;
}

bool Unpacker::has_input() {
  if (stream_.avail_in > 0) return true;
  stream_.next_in = input_.data();
  stream_.avail_in = read_file(input_.data(), input_.size());
  return stream_.avail_in > 0;
}

std::size_t Unpacker::inflate_into(char* into, std::size_t bytes) {
  stream_.next_out = reinterpret_cast<Bytef*>(into);
  stream_.avail_out = bytes;
  while (stream_.avail_out > 0 && (in_member_ || start_member())) {
    has_input();  // With none left, inflate still gives what it holds, and then an error.
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) refuse_damage();
    in_member_ = status == Z_OK;
  }
  return bytes - stream_.avail_out;
}

bool Unpacker::start_member() {
  bool padded = false;  // Tapes and some archivers fill the last block with zeros.
  for (; has_input() && *stream_.next_in == 0; ++stream_.next_in, --stream_.avail_in) padded = true;
  if (stream_.avail_in == 0) return false;
  if (padded || inflateReset(&stream_) != Z_OK) refuse_damage();
  return true;
}

void Unpacker::refuse_damage() const {
  throw InputError("{}: the gzip data is damaged or cut short, near byte {}", name_, packed_bytes_read());
}

}  // namespace rulegen::reading
