#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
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
  ThreadPool(int threads, const std::string& name);
  /// Drops the tickets that no thread has taken.
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  int size() const { return static_cast<int>(threads_.size()); }
  void post(Task& task, int64_t rank, int tickets = 1);
  /// Takes back the task's unused tickets, and returns their number.
  int revoke(const Task& task);

  /// Whether the calling thread belongs to any pool.
  static bool on_pool_thread();

 private:
  struct Entry {
    Task* task;
    int64_t rank;
    int tickets;
  };

  void serve();
  void stop();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<Entry> entries_;  // Few: at most one for each iteration in flight.
  int sleepers_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

/// The cores that the process may use, by its affinity mask and its cgroup's quota.
int usable_cores();

}  // namespace feedline
