#include "rulegen/islands/checkpoint.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "checkpoint_file.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/file_draft.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"
#include "shards.hpp"

namespace rulegen {
namespace {

/// In the order of writing, so the first is never the older.
std::array<std::filesystem::path, 2> copies_of(const std::filesystem::path& folder, const std::string& name) {
  return {folder / fmt::format("{}{}", name, checkpoint_extension),
          folder / fmt::format("{}.copy{}", name, checkpoint_extension)};
}

std::string part_of(const std::filesystem::path& file) { return file.stem().stem(); }

void move_file(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code other_disk;
  std::filesystem::rename(file, folder / file.filename(), other_disk);
  if (!other_disk) return;
  write_atomically(folder / file.filename(), read_file(file, std::numeric_limits<std::size_t>::max()));
  std::filesystem::remove(file);
}

}  // namespace

void CheckpointStore::put(const std::string& name, std::string bytes, const std::string& run) {
  std::filesystem::create_directories(folder_);
  auto write = [name, run, paths = copies_of(folder_, name)](std::future<void> before, std::string&& part) {
    const std::string payload = std::move(part);  // Freed now, not when the future is.
    if (before.valid()) before.get();
    for (const auto& path : paths) write_checkpoint_file(path, {run, name}, payload);
  };
  writing_ = std::async(std::launch::async, write, std::move(writing_), std::move(bytes));
}

void CheckpointStore::flush() {
  if (writing_.valid()) writing_.get();
}

std::optional<std::string> CheckpointStore::get(const std::string& name, const std::string& run) {
  if (!has(name)) return std::nullopt;
  const auto paths = copies_of(folder_, name);
  auto first = read_checkpoint_file(paths[0], {run, name});
  auto second = read_checkpoint_file(paths[1], {run, name});
  if (!first && !second) {
    throw InputError(
        "{}: the checkpoint is damaged or of another run, and so is its copy; start afresh with --overwrite",
        paths[0].string());
  }
  std::string& part = (first ? first : second)->payload;
  if (!first || !second || second->payload != part) {
    const auto& stale = paths[first ? 1 : 0];
    // A job killed between the two writes leaves the copy missing or older, which is no damage.
    if (!first || (!second && std::filesystem::exists(stale))) {
      say("{} is damaged or of another run; using its twin", stale.string());
    }
    write_checkpoint_file(stale, {run, name}, part);
  }
  return std::move(part);
}

std::optional<std::string> CheckpointStore::peek(const std::string& name) const {
  for (const auto& path : copies_of(folder_, name)) {
    if (auto file = read_checkpoint_file(path, {"", name})) return std::move(file->payload);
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

void CheckpointStore::clear(std::string_view spared) {
  flush();
  // The islands first: they mean nothing without the parts.
  for (const std::string_view prefix : {islands_prefix, std::string_view()}) {
    for (const auto& path : checkpoint_files(folder_, prefix)) {
      if (part_of(path) != spared) std::filesystem::remove(path);
    }
  }
  remove_abandoned_drafts(folder_);
}

void CheckpointStore::move_to(const std::filesystem::path& folder, std::string_view first, std::string_view spared) {
  flush();
  std::filesystem::create_directories(folder);
  std::vector<std::filesystem::path> files = checkpoint_files(folder_, "");
  std::ranges::sort(files, {}, [&](const std::filesystem::path& file) {
    return std::pair(part_of(file) != first, file.filename().string().starts_with(islands_prefix));
  });
  for (const auto& file : files) {
    if (part_of(file) != spared) move_file(file, folder);
  }
  sync_folder(folder);
  folder_ = folder;
}

}  // namespace rulegen
