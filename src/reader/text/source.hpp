#pragma once

#include <iconv.h>
#include <zlib.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rulegen::reading {

/// A file or the standard input ("-"), unpacked and turned into UTF-8. Throws InputError.
class TextSource {
 public:
  TextSource(const std::string& path, const std::string& encoding);

  /// The file's name for messages.
  const std::string& name() const { return name_; }
  /// Appends the text of the next `bytes` bytes, or of the rest.
  void append_to(std::vector<char>& text, std::size_t bytes);
  bool finished() const { return finished_; }
  std::size_t bytes_read() const { return bytes_read_; }
  std::size_t packed_bytes_read() const { return gzoffset(file_.get()); }  ///< Huge for a pipe, which cannot tell.

 private:
  void unpack(std::vector<char>& into, std::size_t bytes);
  void decode(std::vector<char>& into);

  std::string name_;
  std::string encoding_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_{nullptr, gzclose};
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder_{nullptr, iconv_close};
  std::vector<char> undecoded_;
  std::size_t bytes_read_ = 0;
  bool finished_ = false;
};

/// The position of the first NUL or of the first byte that is not UTF-8; the size when there is none.
std::size_t first_bad_byte(std::string_view text);

}  // namespace rulegen::reading
