#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "identity.hpp"
#include "packing.hpp"
#include "rulegen/islands/checkpoint.hpp"

namespace rulegen {

/// The parts of a checkpoint beside the islands, in the order in which a run puts them.
namespace checkpoint_part {
inline constexpr const char* identity = "identity";
inline constexpr const char* training = "training";
inline constexpr const char* network = "network";
inline constexpr const char* answers = "answers";
inline constexpr const char* exit_code = "code";         ///< Of the finished run, when it had a target to reach.
inline constexpr const char* finished = "finished";      ///< All results are written. Holds what they were made for.
inline constexpr const char* written_rules = "written";  ///< Only from release 0.1.0: the checksum of rules.json.
}  // namespace checkpoint_part

/// One run's checkpoint, as typed parts. Each carries a tag of the run's identity, so that a file of another run is
/// never taken for this one's.
class RunCheckpoint {
 public:
  /// The checkpoint in this output folder. Touches nothing.
  explicit RunCheckpoint(const std::filesystem::path& folder) : store_(folder / "checkpoint") {}

  CheckpointStore& store() { return store_; }
  /// These two come after `open` has found a run, or `start`.
  const Identity& identity() const { return identity_; }
  std::string islands_tag() const { return identity_.tag(Goal::rules); }

  /// The identity, if a sound one is there. It needs no lock.
  std::optional<Identity> peek_identity() const;
  /// Reads the identity, if there is one. Throws InputError when it is damaged.
  bool open();
  /// The same, but false unless the run is unfinished and its parts are sound.
  bool open_unfinished();
  /// Drops the run that was here, and begins this one.
  void start(Identity identity);
  /// Lets the run go as far as `wanted` does: from the network to the rules, or back.
  void set_goal(const Identity& wanted);
  /// Keeps the parts, so it is only for an identity that has their tags, or for parts of release 0.1.0, which have
  /// none.
  void set_identity(Identity identity);
  /// Whether it holds anything that took time to make.
  bool has_work();

  bool has(const char* part) { return store_.has(part); }
  template <class Value>
  std::optional<Value> load(const char* part) {
    const std::optional<std::string> bytes = store_.get(part, tag_of(part));
    return bytes ? std::optional(Packing<Value>::unpack(*bytes)) : std::nullopt;
  }
  template <class Value>
  void save(const char* part, const Value& value) {
    store_.put(part, Packing<Value>::pack(value), tag_of(part));
  }
  void drop(const char* part) { store_.remove(part); }

 private:
  std::string tag_of(std::string_view part) const;

  CheckpointStore store_;
  Identity identity_;
};

}  // namespace rulegen
