#include "mpi_transport.hpp"

#include <algorithm>
#include <boost/numeric/conversion/cast.hpp>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "rulegen/core/stopwatch.hpp"

namespace rulegen {
namespace {

constexpr int message_tag = 0;

bool completed(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

}  // namespace

void MpiTransport::send(int to, std::string bytes) {
  Outgoing& message = outgoing_.emplace_back();
  message.bytes = std::move(bytes);
  message.request = world_.isend(to, message_tag, message.bytes.data(), boost::numeric_cast<int>(message.bytes.size()));
}

std::string MpiTransport::receive(int from) {
  boost::optional<boost::mpi::status> status;
  wait_until([&] { return (status = world_.iprobe(from, message_tag)).has_value(); });
  // A long message comes only as fast as its sender makes MPI calls, so this is waiting too.
  const Stopwatch watch;
  const int size = status->count<char>().value();
  std::string bytes(size, '\0');
  world_.recv(from, message_tag, bytes.data(), size);
  waiting_seconds_ += watch.seconds();
  return bytes;
}

void MpiTransport::progress() {
  completed(maxima_request_);
  while (!outgoing_.empty() && outgoing_.front().request.test()) outgoing_.pop_front();
}

void MpiTransport::broadcast_from(int from, std::string& bytes) {
  // The size goes first, so that the ranks sleep until there is something to take, and then take it at full speed.
  int size = rank() == from ? boost::numeric_cast<int>(bytes.size()) : 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibcast(&size, 1, MPI_INT, from, world_, &request);
  wait_until([&] { return completed(request); });
  bytes.resize(size);
  if (size > 0) MPI_Bcast(bytes.data(), size, MPI_CHAR, from, world_);
}

void MpiTransport::start_maxima(std::vector<double> values) {
  maxima_ = std::move(values);
  MPI_Iallreduce(MPI_IN_PLACE, maxima_.data(), static_cast<int>(maxima_.size()), MPI_DOUBLE, MPI_MAX, world_,
                 &maxima_request_);
}

std::vector<double> MpiTransport::finish_maxima() {
  wait_until([&] { return completed(maxima_request_); });
  return maxima_;
}

std::vector<int> MpiTransport::sums_on_node(const std::vector<int>& values) const {
  MPI_Comm handle = MPI_COMM_NULL;
  MPI_Comm_split_type(world_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &handle);
  const boost::mpi::communicator node(handle, boost::mpi::comm_take_ownership);
  std::vector<int> sums(values.size());
  MPI_Allreduce(values.data(), sums.data(), static_cast<int>(values.size()), MPI_INT, MPI_SUM, node);
  return sums;
}

int MpiTransport::sum(int value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, world_);
  return value;
}

void MpiTransport::abort(int code) const {
  world_.abort(code);
  std::abort();
}

/// MPI's own waits keep a core busy. This one sleeps between polls, each time for a sixteenth of the time waited so
/// far, so that sleeping makes no wait much longer.
void MpiTransport::wait_until(const std::function<bool()>& done) {
  constexpr double spin_seconds = 100e-6;
  constexpr int polls_per_nap = 4;  // Each poll takes a collective only one step on.
  const Stopwatch watch;
  for (int polls = 1; !done(); ++polls) {
    progress();
    const double waited = watch.seconds();
    if (waited < spin_seconds || polls % polls_per_nap != 0) continue;
    // A long message of ours moves only while we poll.
    const double longest = outgoing_.empty() ? 5e-3 : 100e-6;
    std::this_thread::sleep_for(std::chrono::duration<double>(std::min(waited / 16, longest)));
  }
  waiting_seconds_ += watch.seconds();
}

}  // namespace rulegen
