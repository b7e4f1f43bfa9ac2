#pragma once

#include <functional>
#include <string>
#include <vector>

namespace rulegen {

/// How the ranks of a job talk. It keeps MPI out of the island model, which so also runs in a plain process and in
/// tests. Used from one thread. A rank that has to wait for long sleeps.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;
  bool is_root() const { return rank() == 0; }

  /// To another rank, without waiting. Messages between two ranks keep their order.
  virtual void send(int to, std::string bytes) = 0;
  virtual std::string receive(int from) = 0;
  /// Lets messages and maxima that are under way advance.
  virtual void progress() = 0;
  /// The time spent waiting for other ranks so far.
  virtual double waiting_seconds() const = 0;

  // Every rank makes the calls below, in the same order.

  /// Gives every rank the bytes of rank `from`.
  virtual void broadcast_from(int from, std::string& bytes) = 0;
  /// Starts to find each value's maximum over the ranks, without waiting. One at a time.
  virtual void start_maxima(std::vector<double> values) = 0;
  virtual std::vector<double> finish_maxima() = 0;

  void broadcast(std::string& bytes) { broadcast_from(0, bytes); }
  double maximum(double value);
  void barrier() { maximum(0); }
};

/// A job of one rank, with no MPI. Each rank of a larger job may have its own, for whole runs in its process.
class LocalTransport final : public Transport {
 public:
  int rank() const override { return 0; }
  int ranks() const override { return 1; }
  void send(int to, std::string bytes) override;
  std::string receive(int from) override;
  void progress() override {}
  double waiting_seconds() const override { return 0; }
  void broadcast_from(int /*from*/, std::string& /*bytes*/) override {}
  void start_maxima(std::vector<double> values) override { values_ = std::move(values); }
  std::vector<double> finish_maxima() override { return values_; }

 private:
  std::vector<double> values_;
};

/// Marks an exception that every rank throws at the same point, so that the job can end in good order.
struct ThrownOnAllRanks {};

/// Every rank runs `step`, which must not use the transport, and waits for the others. If it throws on any, all throw
/// the lowest such rank's message: as an InputError if it was one, else as a std::runtime_error.
void together(Transport& transport, const std::function<void()>& step);

/// As `together`, but only rank 0 runs `step`, while the others sleep. Every rank gets the bytes that it returns.
std::string from_root(Transport& transport, const std::function<std::string()>& step);

}  // namespace rulegen
