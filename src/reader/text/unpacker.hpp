#pragma once

#include <zlib.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace rulegen::reading {

/// The bytes of a file or of the standard input ("-"), unpacked if they are gzip. zlib's own gzread will not do: it
/// takes a later member whose header is damaged for trailing rubbish, and so ends the table early without a word.
/// Throws InputError.
class Unpacker {
 public:
  explicit Unpacker(const std::string& path);
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  ~Unpacker() { inflateEnd(&stream_); }

  /// The file's name for messages.
  const std::string& name() const { return name_; }
  /// Returns fewer than `bytes` only at the end.
  std::size_t read(char* into, std::size_t bytes);
  std::size_t packed_bytes_read() const { return file_bytes_ - stream_.avail_in; }

 private:
  std::size_t read_file(void* into, std::size_t bytes);
  /// Whether packed bytes are at hand, after reading more if there were none.
  bool has_input();
  std::size_t inflate_into(char* into, std::size_t bytes);
  /// Whether another member follows the one that has ended.
  bool start_member();
  [[noreturn]] void refuse_damage() const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::vector<Bytef> input_;
  z_stream stream_{};
  std::size_t file_bytes_ = 0;
  bool packed_ = false;
  bool in_member_ = false;
};

}  // namespace rulegen::reading
