#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <tuple>
#include <type_traits>
#include <vector>

#include "rulegen/core/parallel.hpp"
#include "rulegen/islands/bytes.hpp"
#include "rulegen/islands/transport.hpp"

namespace rulegen::test {

/// Queues between ranks that are threads of one process.
class Mailboxes {
 public:
  enum class Channel { messages, broadcasts, maxima };
  using Route = std::tuple<Channel, int, int>;  ///< From one rank to another.

  void post(const Route& route, std::string bytes) {
    const std::lock_guard lock(mutex_);
    queues_[route].push_back(std::move(bytes));
    posted_.notify_all();
  }
  std::string take(const Route& route) {
    std::unique_lock lock(mutex_);
    auto& queue = queues_[route];
    if (!posted_.wait_for(lock, std::chrono::minutes(2), [&] { return !queue.empty(); })) std::abort();  // Deadlock.
    std::string bytes = std::move(queue.front());
    queue.pop_front();
    return bytes;
  }
  bool empty() const {
    return std::ranges::all_of(queues_, [](const auto& queue) { return queue.second.empty(); });
  }

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::map<Route, std::deque<std::string>> queues_;
};

class ThreadTransport final : public Transport {
 public:
  ThreadTransport(Mailboxes& boxes, int rank, int ranks) : boxes_(boxes), rank_(rank), ranks_(ranks) {}

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }
  void send(int to, std::string bytes) override { boxes_.post({Channel::messages, rank_, to}, std::move(bytes)); }
  std::string receive(int from) override { return boxes_.take({Channel::messages, from, rank_}); }
  void progress() override {}
  double waiting_seconds() const override { return 0; }
  void broadcast_from(int from, std::string& bytes) override {
    if (rank_ == from) post_to_all(Channel::broadcasts, bytes);
    bytes = boxes_.take({Channel::broadcasts, from, rank_});
  }
  void start_maxima(std::vector<double> values) override { post_to_all(Channel::maxima, to_bytes(values)); }
  std::vector<double> finish_maxima() override {
    std::vector<double> maxima;
    for (int from = 0; from < ranks_; ++from) {
      const auto values = from_bytes<std::vector<double>>(boxes_.take({Channel::maxima, from, rank_}));
      if (from == 0) maxima = values;
      for (std::size_t i = 0; i < values.size(); ++i) maxima[i] = std::max(maxima[i], values[i]);
    }
    return maxima;
  }

 private:
  using Channel = Mailboxes::Channel;

  void post_to_all(Channel channel, const std::string& bytes) {
    for (int to = 0; to < ranks_; ++to) boxes_.post({channel, rank_, to}, bytes);
  }

  Mailboxes& boxes_;
  int rank_;
  int ranks_;
};

/// What `body` returns on each rank. Throws if a rank does, or if a message was never received.
template <class Body>
auto on_ranks(int ranks, const Body& body) {
  using Result = std::invoke_result_t<Body, Transport&>;
  set_thread_count(1);
  Mailboxes boxes;
  std::vector<std::future<Result>> running(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    running[rank] = std::async(std::launch::async, [&, rank] {
      ThreadTransport transport(boxes, rank, ranks);
      return body(transport);
    });
  }
  std::vector<Result> results(ranks);
  std::ranges::transform(running, results.begin(), [](auto& rank) { return rank.get(); });
  if (!boxes.empty()) throw std::logic_error("a message was never received");
  return results;
}

}  // namespace rulegen::test
