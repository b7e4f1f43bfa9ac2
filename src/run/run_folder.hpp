#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "outputs.hpp"
#include "rulegen/cluster/folder_lock.hpp"
#include "rulegen/run/result_files.hpp"
#include "rulegen/run/run.hpp"
#include "run_checkpoint.hpp"

namespace rulegen {

/// The output folder, which rank 0 locks. It decides whether a command starts a run, goes on with one or is refused,
/// and sees to it that nothing in the folder is lost.
///
/// A run that overwrites results works in a subfolder, `overwrite-pending`, with its own checkpoint and rules so far.
/// Until it has finished, the old results and their checkpoint stay as they are, and still describe each other.
class RunFolder {
 public:
  /// Throws InputError when the folder holds another run or other files of our names, unless told to overwrite them.
  /// An automatic island count becomes that of the run in the folder, or else `cpus`.
  RunFolder(Settings& settings, const Checksums& checksums, Goal goal, const RunRequest& request, std::size_t cpus);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  /// Where this run's checkpoint and files are by now: the output folder, or its subfolder.
  const std::filesystem::path& path() const { return pending_ ? pending_->folder() : results_.folder(); }
  RunCheckpoint& checkpoint() { return checkpoint_; }

  /// Throws InputError when this run would replace a file that was edited, unless it was told to overwrite.
  void refuse_edited_results(Goal goal);
  /// Writes what a run has when it is stopped.
  void write_unfinished(std::vector<OutputFile> files);
  /// Writes what the command was to make. A pending run now takes the old one's place.
  void write_finished(std::vector<OutputFile> files);

 private:
  void note_whose_config(const SettingSources& sources);
  void refuse_foreign_files();
  void say_old_results_stay() const;
  void write_into(ResultFiles& results, std::vector<OutputFile> files, std::vector<std::string> outdated = {},
                  const std::function<void()>& when_ready = {});
  void remove_pending_folder();

  FolderLock lock_;
  RunCheckpoint checkpoint_;
  ResultFiles results_;
  std::optional<ResultFiles> pending_;
  std::filesystem::path imported_network_;  ///< May be the folder's own network.onnx, which is then an input.
  bool overwrite_;
};

}  // namespace rulegen
