// Hides a slow disk or network. While reads come from memory, workers do them as the first step of
// their chains. Once reads are seen to wait, many more threads do them, for more iterations ahead.
#pragma once

#include <atomic>
#include <optional>

#include "exec/thread_pool.h"

namespace feedline {

/// What threads saw of the reading steps of one stage.
struct ReadTally {
  /// A read from the page cache is usually quicker, and one from a disk or server slower.
  static constexpr int64_t kSlowNanoseconds = 120'000;

  int64_t reads = 0, slow_reads = 0, read_nanoseconds = 0, idle_nanoseconds = 0;
};

class ReadAhead {
 public:
  static constexpr int kThreads = 64;

  explicit ReadAhead(size_t stages) : stages_(stages) {}

  bool waits(size_t stage) const { return stages_[stage].waits.load(std::memory_order_relaxed); }
  bool any_waits() const;
  /// `waited` is what `waits` said when these reads began. Thread-safe.
  void learn(size_t stage, bool waited, const ReadTally& seen);
  /// Starts the threads at the first call; null if the system refuses them.
  ThreadPool* pool();

 private:
  struct Reads {
    std::atomic<bool> waits = false;
    std::mutex mutex;
    ReadTally tally;
    int until_trial = 0, trial_gap = 1;  // In verdicts.
  };

  std::vector<Reads> stages_;
  std::once_flag started_;
  std::optional<ThreadPool> pool_;
};

/// The CPU time of the calling thread.
int64_t thread_nanoseconds();

}  // namespace feedline
