// Decides when iterations start, and hands their results out in order.
#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <deque>

#include "exec/iteration.h"

namespace feedline {

/// `Pipeline` documents the public methods.
class Executor {
 public:
  explicit Executor(Blueprint blueprint);
  ~Executor();
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  const Blueprint& blueprint() const { return blueprint_; }
  /// Whether its threads were started by another process, of which this is a fork.
  bool is_orphaned() const;

  void push(FedSource& source, ProvidedBatch batch);
  void clear(FedSource& source);
  bool prefetch();
  bool wait_for(std::chrono::nanoseconds timeout);
  Outputs run();

  void use_epochs(LastBatch last_batch);
  std::optional<int64_t> epoch_steps(LastBatch last_batch) const;
  Cursor cursor() const;
  void seek(Cursor cursor);
  PipelineStats stats() const;

 private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;

  struct Input {
    int node;
    BatchSource* source;
  };

  Lock lock() const;
  bool wait_until(Lock& lock, Clock::time_point deadline);
  void start_crew();
  void fill_window(bool demanded);
  void begin_iteration();
  static void put_back(const Input& input, ProvidedBatch batch);
  void put_back_surplus(Frame& frame);
  std::optional<Error> check_sizes(const Frame& frame) const;
  void cancel(Lock& lock);
  [[noreturn]] void fail_nothing_fed() const;
  void learn_from(const Iteration& iteration);
  void describe_empty_batches(Outputs& outputs);
  void recycle(std::unique_ptr<Iteration> iteration);

  Blueprint blueprint_;
  std::vector<Input> inputs_;
  bool may_run_inline_ = true;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::unique_ptr<Iteration>> in_flight_;  // Oldest first, finished ones included.
  std::vector<std::unique_ptr<Iteration>> spare_;
  int64_t iterations_begun_ = 0;
  Cursor next_;        // Where the next iteration begins.
  Cursor handed_out_;  // Where the last one that was handed out ended.
  bool is_cancelling_ = false;
  bool consumer_waited_ = false;
  int extra_depth_ = 0;
  int64_t recent_nanoseconds_ = INT64_MAX;
  std::vector<TensorDesc> last_seen_;  // By output.
  PipelineStats stats_;

  std::atomic<pid_t> crew_process_ = 0;
  std::unique_ptr<Crew> crew_;
};

}  // namespace feedline
