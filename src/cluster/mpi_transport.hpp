#pragma once

#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "rulegen/islands/transport.hpp"

namespace rulegen {

/// The Transport between the processes of an MPI job. Its constructor starts MPI and its destructor ends it. It moves
/// plain bytes: Boost.MPI's serialising calls advance only while they are waited on. Boost.MPI has no non-blocking
/// collectives, so those are MPI's own.
class MpiTransport final : public Transport {
 public:
  int rank() const override { return world_.rank(); }
  int ranks() const override { return world_.size(); }
  void send(int to, std::string bytes) override;
  std::string receive(int from) override;
  void progress() override;
  double waiting_seconds() const override { return waiting_seconds_; }
  void broadcast_from(int from, std::string& bytes) override;
  void start_maxima(std::vector<double> values) override;
  std::vector<double> finish_maxima() override;

  /// Every rank calls these two.
  std::vector<int> sums_on_node(const std::vector<int>& values) const;
  int sum(int value) const;

  [[noreturn]] void abort(int code) const;

 private:
  struct Outgoing {
    std::string bytes;
    boost::mpi::request request;
  };

  void wait_until(const std::function<bool()>& done);

  boost::mpi::environment environment_{boost::mpi::threading::funneled};
  boost::mpi::communicator world_;
  std::deque<Outgoing> outgoing_;
  std::vector<double> maxima_;
  MPI_Request maxima_request_ = MPI_REQUEST_NULL;
  double waiting_seconds_ = 0;
};

}  // namespace rulegen
