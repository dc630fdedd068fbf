#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace feedline {

class Task {
 public:
  virtual void run_task() noexcept = 0;

 protected:
  ~Task() = default;
};

/// Threads that run tasks, lowest rank first. A task is posted with a number of tickets, and each
/// ticket brings one thread to it.
class ThreadPool {
 public:
  using Linger = std::optional<std::chrono::milliseconds>;

  /// With `linger`, all threads but one start only when tickets wait, and end once idle that long.
  ThreadPool(int threads, std::string name, Linger linger = {});
  /// Drops the tickets that no thread has taken.
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  int size() const { return size_; }
  void post(Task& task, int64_t rank, int tickets = 1);
  /// Takes back the task's unused tickets, and returns their number.
  int revoke(const Task& task);

 private:
  struct Entry {
    Task* task;
    int64_t rank;
    int tickets;
  };

  void add_thread();
  void grow() noexcept;
  void serve();
  void retire(std::unique_lock<std::mutex>& lock);
  void stop();

  const int size_;
  const std::string name_;
  const Linger linger_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<Entry> entries_;  // Few: at most one for each iteration in flight.
  int sleepers_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
  std::thread retired_;  // The next thread to retire joins it.
};

}  // namespace feedline
