// Decides when iterations start, and hands their results out in order.
#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <deque>

#include "exec/failure_budget.h"
#include "exec/iteration.h"
#include "exec/pacing.h"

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
  void cancel();
  void share_order(Share share);

  void use_epochs(LastBatch last_batch);
  std::optional<int64_t> epoch_steps(LastBatch last_batch) const;
  Cursor cursor() const;
  int last_size() const;
  void seek(const Cursor& cursor);
  Checkpoint checkpoint() const;
  void restore(const Checkpoint& stored);
  PipelineStats stats() const;

 private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;

  struct Input {
    int node;
    BatchSource* source;
  };

  static std::vector<Input> find_inputs(const Program& program);
  Lock lock() const;
  bool wait_until(Lock& lock, Clock::time_point deadline);
  void start_crew();
  void fill_window(bool demanded);
  bool can_begin(bool demanded);
  void post_iterations();
  void begin_iteration();
  static void put_back(const Input& input, ProvidedBatch batch);
  void put_back_surplus(Frame& frame);
  std::optional<Error> check_sizes(const Frame& frame) const;
  /// Throws, with the lock released, if the caller's own work is cancelled while it waits.
  void cancel(Lock& lock);
  bool try_cancel(Lock& lock, Clock::time_point deadline);
  const Input* starved_input() const;
  const Iteration* find_lender(Lock& lock);
  void make_up_for_loss(Lock& lock, Outputs& outputs, int size);
  void learn_from(const Iteration& iteration);
  void describe_empty_batches(Outputs& outputs);
  void recycle(std::unique_ptr<Iteration> iteration);

  Blueprint blueprint_;
  std::vector<Input> inputs_;
  mutable std::once_flag readers_signed_;
  mutable std::vector<ReaderSignature> reader_signatures_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::unique_ptr<Iteration>> in_flight_;  // Oldest first, finished ones included.
  std::vector<std::unique_ptr<Iteration>> spare_;
  int64_t iterations_begun_ = 0;
  Cursor next_;        // Where the next iteration begins.
  Cursor handed_out_;  // Where the last one that was handed out ended.
  int last_size_ = 0;
  bool is_cancelling_ = false;
  bool is_halted_ = false;  // A cancellation stopped the iterations, but gave up waiting for them.
  bool consumer_waited_ = false;
  bool awaits_any_ = false;  // Not only the oldest iteration.
  Pacing pacing_;
  FailureBudget failures_;
  std::vector<TensorDesc> last_seen_;  // By output.
  PipelineStats stats_;

  std::atomic<pid_t> crew_process_ = 0;
  std::unique_ptr<Crew> crew_;
};

}  // namespace feedline
