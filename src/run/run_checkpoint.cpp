#include "run_checkpoint.hpp"

#include <algorithm>
#include <array>

#include "rulegen/core/error.hpp"
#include "rulegen/run/result_files.hpp"

namespace rulegen {
namespace {

constexpr std::array work_parts = {checkpoint_part::training, checkpoint_part::network, checkpoint_part::answers};

}  // namespace

std::string RunCheckpoint::tag_of(std::string_view part) const {
  if (part == checkpoint_part::identity) return "";
  // `rulegen train` leaves these two for any run that has its network.
  return identity_.tag(part == checkpoint_part::training || part == checkpoint_part::network ? Goal::network
                                                                                             : Goal::rules);
}

std::optional<Identity> RunCheckpoint::peek_identity() const {
  try {
    const std::optional<std::string> bytes = store_.peek(checkpoint_part::identity);
    return bytes ? std::optional(Packing<Identity>::unpack(*bytes)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool RunCheckpoint::open() {
  const auto stored = load<Identity>(checkpoint_part::identity);
  if (stored) identity_ = *stored;
  return stored.has_value();
}

bool RunCheckpoint::open_unfinished() {
  try {
    if (has(checkpoint_part::finished) || !open()) return false;
    for (const char* part : work_parts) store_.get(part, tag_of(part));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void RunCheckpoint::start(Identity identity) {
  store_.clear(ResultFiles::record_part);
  set_identity(std::move(identity));
}

void RunCheckpoint::set_goal(const Identity& wanted) { set_identity(identity_.with_goal_of(wanted)); }

void RunCheckpoint::set_identity(Identity identity) {
  identity_ = std::move(identity);
  save(checkpoint_part::identity, identity_);
}

bool RunCheckpoint::has_work() {
  return std::ranges::any_of(work_parts, [&](const char* part) { return has(part); });
}

}  // namespace rulegen
