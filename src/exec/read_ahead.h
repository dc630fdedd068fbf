// Hides a slow disk or network. While reads come from memory, workers do them as the first step of
// their chains. Once reads are seen to wait, many more threads do them, for more iterations ahead.
#pragma once

#include <atomic>
#include <optional>

#include "exec/thread_pool.h"

namespace feedline {

/// What some threads saw of the reading steps of one stage.
struct ReadTally {
  /// A read from the page cache is several times quicker, and one from a disk or server slower.
  static constexpr int64_t kSlowNanoseconds = 120'000;

  void add(int64_t count, int64_t slow, int64_t reading, int64_t idle) {
    reads += count;
    slow_reads += slow;
    read_nanoseconds += reading;
    idle_nanoseconds += idle;
  }
  /// A large file is slow but not idle, and a thread that was preempted is idle but seldom slow.
  bool shows_waiting() const {
    return 8 * slow_reads >= reads && 2 * idle_nanoseconds > read_nanoseconds;
  }

  std::atomic<int64_t> reads = 0, slow_reads = 0, read_nanoseconds = 0, idle_nanoseconds = 0;
};

class ReadAhead {
 public:
  static constexpr int kThreads = 64;

  explicit ReadAhead(size_t stages) : waits_(stages) {}

  bool waits(size_t stage) const { return waits_[stage].load(std::memory_order_relaxed); }
  bool any_waits() const;
  /// Also clears the tally.
  void learn(size_t stage, ReadTally& tally);
  /// Starts the threads at the first call; null if the system refuses them.
  ThreadPool* pool();

 private:
  std::vector<std::atomic<bool>> waits_;
  std::once_flag started_;
  std::optional<ThreadPool> pool_;
};

/// The CPU time of the calling thread.
int64_t thread_nanoseconds();

}  // namespace feedline
