#include "outputs.hpp"

#include <future>
#include <vector>

#include "rulegen/core/files.hpp"

namespace rulegen {

void write_outputs(const std::filesystem::path& folder, std::span<const OutputFile> files) {
  std::vector<std::future<void>> writes;
  for (const OutputFile& file : files) {
    writes.push_back(std::async(std::launch::async, [&] { write_atomically(folder / file.name, file.contents()); }));
  }
  for (std::future<void>& write : writes) write.get();
}

bool same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code absent;
  return std::filesystem::equivalent(one, other, absent);
}

}  // namespace rulegen
