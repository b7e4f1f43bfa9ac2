#include "standard_output.hpp"

#include <cerrno>
#include <cstdio>
#include <ostream>
#include <system_error>

namespace rulegen {
namespace {

/// Throws when a write fails, with its cause. std::cout would only set a flag.
class CheckedOutput : public std::streambuf {
  static void check(bool written) {
    if (!written) throw std::system_error(errno, std::generic_category(), "cannot write to the standard output");
  }
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    check(std::fwrite(bytes, 1, count, stdout) == static_cast<std::size_t>(count));
    return count;
  }
  int overflow(int byte) override {
    check(std::fputc(byte, stdout) != EOF);
    return byte;
  }
  int sync() override {
    check(std::fflush(stdout) == 0);
    return 0;
  }
};

}  // namespace

void to_standard_output(const std::function<void(std::ostream&)>& write) {
  CheckedOutput buffer;
  std::ostream out(&buffer);
  out.exceptions(std::ios::badbit);
  try {
    write(out);
    out.flush();
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::broken_pipe) throw;
  }
}

void print_result(std::string_view text) {
  to_standard_output([&](std::ostream& out) { out << text; });
}

}  // namespace rulegen
