#include "rulegen/islands/checkpoint.hpp"

#include <algorithm>
#include <array>

#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "sealed_file.hpp"
#include "shards.hpp"

namespace rulegen {
namespace {

/// In the order of writing, so the first is never the older.
std::array<std::filesystem::path, 2> copies_of(const std::filesystem::path& folder, const std::string& name) {
  return {folder / fmt::format("{}{}", name, sealed_extension),
          folder / fmt::format("{}.copy{}", name, sealed_extension)};
}

}  // namespace

void CheckpointStore::put(const std::string& name, std::string bytes) {
  std::filesystem::create_directories(folder_);
  auto write = [](std::future<void> before, const std::array<std::filesystem::path, 2>& paths, std::string&& part) {
    const std::string payload = std::move(part);  // Freed now, not when the future is.
    if (before.valid()) before.get();
    for (const auto& path : paths) write_sealed(path, payload);
  };
  writing_ = std::async(std::launch::async, write, std::move(writing_), copies_of(folder_, name), std::move(bytes));
}

void CheckpointStore::flush() {
  if (writing_.valid()) writing_.get();
}

std::optional<std::string> CheckpointStore::get(const std::string& name) {
  if (!has(name)) return std::nullopt;
  const auto paths = copies_of(folder_, name);
  auto first = read_sealed(paths[0]);
  auto second = read_sealed(paths[1]);
  if (!first && !second) {
    throw InputError("{}: the checkpoint is damaged, and so is its copy; start afresh with --overwrite",
                     paths[0].string());
  }
  if (first != second) {
    const auto& stale = paths[first ? 1 : 0];
    // A job killed between the two writes leaves the copy missing or older, which is no damage.
    if (!first || (!second && std::filesystem::exists(stale))) say("{} is damaged; using its twin", stale.string());
    write_sealed(stale, first ? *first : *second);
  }
  return first ? std::move(first) : std::move(second);
}

std::optional<std::string> CheckpointStore::peek(const std::string& name) const {
  for (const auto& path : copies_of(folder_, name)) {
    if (auto part = read_sealed(path)) return part;
  }
  return std::nullopt;
}

bool CheckpointStore::has(const std::string& name) {
  flush();
  return std::ranges::any_of(copies_of(folder_, name), [](const auto& path) { return std::filesystem::exists(path); });
}

void CheckpointStore::remove(const std::string& name) {
  flush();
  const auto paths = copies_of(folder_, name);
  std::filesystem::remove(paths[1]);
  std::filesystem::remove(paths[0]);
}

void CheckpointStore::clear() {
  flush();
  // The islands first: they mean nothing without the parts.
  for (const std::string_view prefix : {islands_prefix, std::string_view()}) {
    for (const auto& path : sealed_files(folder_, prefix)) std::filesystem::remove(path);
  }
}

}  // namespace rulegen
