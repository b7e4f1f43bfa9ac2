#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "text/unpacker.hpp"

namespace rulegen::reading {

/// A file or the standard input ("-"), unpacked and turned into UTF-8. Throws InputError.
class TextSource {
 public:
  /// If `encoding` is UTF-8 and the first bytes beyond ASCII are not, `fallback` is used, unless it is empty.
  TextSource(const std::string& path, const std::string& encoding, std::string fallback);

  /// The file's name for messages.
  const std::string& name() const { return file_.name(); }
  /// Empty for UTF-8.
  const std::string& encoding() const { return encoding_; }
  /// Appends the text of the next `bytes` bytes, or of the rest.
  void append_to(std::vector<char>& text, std::size_t bytes);
  bool finished() const { return finished_; }
  std::size_t bytes_read() const { return bytes_read_; }
  std::size_t packed_bytes_read() const { return file_.packed_bytes_read(); }

 private:
  void use_encoding(const std::string& encoding);
  void unpack(std::vector<char>& into, std::size_t bytes);
  /// Moves the text from `start` on to `undecoded_` if it proves to be in the fallback encoding.
  void try_fallback(std::vector<char>& text, std::size_t start);
  void decode(std::vector<char>& into);

  Unpacker file_;
  std::string encoding_;
  std::string fallback_;  ///< Until the text has shown whether it is UTF-8.
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder_{nullptr, iconv_close};
  std::vector<char> undecoded_;
  std::size_t bytes_read_ = 0;
  bool finished_ = false;
};

/// The position of the first NUL or of the first byte that is not UTF-8; the size when there is none.
std::size_t first_bad_byte(std::string_view text);

}  // namespace rulegen::reading
