#include "outputs.hpp"

#include <future>
#include <vector>

namespace rulegen {

std::deque<FileDraft> draft_outputs(const std::filesystem::path& folder, std::span<const OutputFile> files) {
  std::deque<FileDraft> drafts;
  std::vector<std::future<void>> writes;
  for (const OutputFile& file : files) {
    writes.push_back(std::async(std::launch::async, [&file, &draft = drafts.emplace_back(folder / file.name)] {
      draft.append(file.contents());
      draft.finish();
    }));
  }
  for (std::future<void>& write : writes) write.get();
  return drafts;
}

bool same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code absent;
  return std::filesystem::equivalent(one, other, absent);
}

}  // namespace rulegen
