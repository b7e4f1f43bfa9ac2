#include "rulegen/islands/transport.hpp"

#include <stdexcept>

#include "rulegen/core/error.hpp"
#include "rulegen/core/failure.hpp"

namespace rulegen {
namespace {

template <class Error>
struct SharedError : Error, ThrownOnAllRanks {
  using Error::Error;
};

}  // namespace

double Transport::maximum(double value) {
  start_maxima({value});
  return finish_maxima()[0];
}

void LocalTransport::send(int /*to*/, std::string /*bytes*/) { throw std::logic_error("no other rank to send to"); }

std::string LocalTransport::receive(int /*from*/) { throw std::logic_error("no other rank to receive from"); }

void together(Transport& transport, const std::function<void()>& step) {
  if (transport.ranks() == 1) return step();
  constexpr char bad_input = 'i';
  constexpr char other_failure = 'f';
  std::string failure;  // Its kind, then its message.
  try {
    step();
  } catch (const InputError& error) {
    failure = bad_input + std::string(error.what());
  } catch (const std::exception& error) {
    failure = other_failure + failure_text(error);
  }
  const auto first_failed =
      static_cast<int>(-transport.maximum(failure.empty() ? -transport.ranks() : -transport.rank()));
  if (first_failed == transport.ranks()) return;
  transport.broadcast_from(first_failed, failure);
  const std::string message = (first_failed == 0 ? "" : fmt::format("rank {}: ", first_failed)) + failure.substr(1);
  if (failure[0] == bad_input) throw SharedError<InputError>("{}", message);
  throw SharedError<std::runtime_error>(message);
}

std::string from_root(Transport& transport, const std::function<std::string()>& step) {
  std::string bytes;
  together(transport, [&] {
    if (transport.is_root()) bytes = step();
  });
  transport.broadcast(bytes);
  return bytes;
}

}  // namespace rulegen
