#include "rulegen/run/result_files.hpp"

#include <algorithm>
#include <fstream>
#include <optional>

#include "packing.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

/// None for what cannot be read as a file. In blocks, because a study's files may be larger than the memory.
std::optional<std::uint32_t> file_checksum(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 16, '\0');
  std::uint32_t sum = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    sum = checksum(std::string_view(block).substr(0, file.gcount()), sum);
  }
  return file.eof() ? std::optional(sum) : std::nullopt;
}

/// A record that cannot be read is as good as none: every file is then kept.
WrittenChecksums stored_record(const CheckpointStore& store) {
  try {
    const std::optional<std::string> bytes = store.peek(ResultFiles::record_part);
    return bytes ? Packing<WrittenChecksums>::unpack(*bytes) : WrittenChecksums();
  } catch (const InputError&) {
    return {};
  }
}

bool on_record(const WrittenChecksums& written, const std::string& name, std::optional<std::uint32_t> sum) {
  return sum && written.contains(name) && std::ranges::count(written.at(name), *sum) > 0;
}

/// False when `record` had them all.
bool add_checksums(WrittenChecksums& record, const WrittenChecksums& more) {
  bool added = false;
  for (const auto& [name, sums] : more) {
    for (const std::uint32_t sum : sums) {
      if (on_record(record, name, sum)) continue;
      record[name].push_back(sum);
      added = true;
    }
  }
  return added;
}

}  // namespace

ResultFiles::ResultFiles(std::filesystem::path folder, const std::filesystem::path& checkpoint)
    : folder_(std::move(folder)), store_(checkpoint), written_(stored_record(store_)) {}

ResultFiles::State ResultFiles::state(const std::string& name) const {
  if (!std::filesystem::exists(folder_ / name)) return State::absent;
  if (!written_.contains(name)) return State::unknown;
  return on_record(written_, name, file_checksum(folder_ / name)) ? State::unchanged : State::edited;
}

void ResultFiles::assume(const std::string& name, std::vector<std::uint32_t> checksums) {
  written_.insert({name, std::move(checksums)});
}

void ResultFiles::replace(std::deque<FileDraft>& drafts, std::span<const std::string> outdated,
                          const std::function<void()>& when_ready) {
  WrittenChecksums next;
  for (const std::string& name : outdated) next[name] = {};
  for (FileDraft& draft : drafts) {
    draft.finish();
    next[draft.target().filename()] = {draft.checksum()};
  }
  add_checksums(written_, stored_record(store_));
  std::vector<std::string> users;
  std::vector<std::string> removed;
  for (auto& [name, sums] : next) {
    if (sums.empty()) removed.push_back(name);
    const std::optional<std::uint32_t> present = file_checksum(folder_ / name);
    if (on_record(written_, name, present)) {
      sums.push_back(*present);  // It is still there if the job is killed between the record and the renaming.
    } else if (std::filesystem::exists(folder_ / name) && !on_record(next, name, present)) {
      users.push_back(name);
    }
    written_[name] = sums;
    if (sums.empty()) written_.erase(name);
  }
  save(written_);

  if (when_ready) when_ready();
  keep(users);
  for (const std::string& name : removed) std::filesystem::remove(folder_ / name);
  for (FileDraft& draft : drafts) draft.publish();
  sync_folder(folder_);
  remove_abandoned_drafts(folder_);
  // Where locks do not work, another job may have replaced the record meanwhile, and our files would seem edited.
  if (WrittenChecksums stored = stored_record(store_); add_checksums(stored, next)) save(stored);
}

void ResultFiles::save(const WrittenChecksums& record) {
  store_.put(record_part, Packing<WrittenChecksums>::pack(record));
  store_.flush();
}

void ResultFiles::keep(std::span<const std::string> names) const {
  if (names.empty()) return;
  std::filesystem::path kept = folder_ / "kept";
  for (int number = 2; std::filesystem::exists(kept); ++number) kept = folder_ / fmt::format("kept-{}", number);
  std::filesystem::create_directory(kept);
  for (const std::string& name : names) std::filesystem::rename(folder_ / name, kept / name);
  say("Moved to {}, as edited or not known to be as rulegen wrote them: {}", kept.string(), joined(names));
}

}  // namespace rulegen
