#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "rulegen/core/files.hpp"
#include "support/catch.hpp"

namespace rulegen::test {

/// A fresh folder that is removed with its contents.
class TempFolder {
 public:
  TempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "rulegen-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    path_ = pattern;
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, std::string_view bytes) const {
    write_atomically(path_ / name, bytes);
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

inline std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(RULEGEN_SOURCE_DIR) / relative;
}

/// The folder of public tables and networks that the extra tests read, when RULEGEN_FIXTURES names it. Without
/// it the calling test is reported as skipped, and should return: Catch2 2 cannot end it from here.
inline std::optional<std::filesystem::path> fixtures() {
  const char* folder = std::getenv("RULEGEN_FIXTURES");
  if (folder != nullptr && *folder != '\0') return folder;
#ifdef SKIP
  SKIP("Skipped: RULEGEN_FIXTURES is not set");
#else
  WARN("Skipped: RULEGEN_FIXTURES is not set");
#endif
  return std::nullopt;
}

}  // namespace rulegen::test
