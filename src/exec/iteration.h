// Drives one frame through the schedule. No thread waits between stages: whichever thread ends a
// stage goes on to the next.
#pragma once

#include <functional>

#include "exec/frame.h"
#include "exec/read_ahead.h"
#include "exec/thread_pool.h"
#include "exec/turnstile.h"

namespace feedline {

/// The threads, and what iterations have learned about their own cost.
struct Crew {
  explicit Crew(const Blueprint& blueprint);

  /// By stage: the time that one sample took lately, or 0 before the first.
  std::vector<std::atomic<int64_t>> sample_nanoseconds;
  Turnstile callbacks;
  ThreadPool workers;
  /// Sleeps on the GPU's events, so that no worker has to.
  ThreadPool gpu_waiter;
  ReadAhead read_ahead;
};

class Iteration final : public Task {
 public:
  using OnDone = std::function<void(Iteration&)>;

  Iteration(const Blueprint& blueprint, Crew& crew, OnDone on_done)
      : frame(blueprint), crew_(crew), on_done_(std::move(on_done)) {}

  /// Makes it ready to be posted to the workers, or run by any thread.
  void begin(Slots slots, int64_t number);
  void run_task() noexcept override;
  int64_t number() const { return number_; }

  Frame frame;
  // The results, once `on_done` has been called; `frame.error` is set if there are none.
  Outputs outputs;
  int failed_count = 0;
  int64_t gpu_wait_nanoseconds = 0;
  size_t gpu_scratch_bytes = 0;

  // For the executor, under its lock.
  bool is_started = false;
  bool is_done = false;

 private:
  enum class Role : int8_t { advance, help, wait_for_gpu };

  const Stage& stage() const { return frame.blueprint.schedule.stages[stage_]; }
  void advance(bool on_waiter);
  /// These return false once another thread has taken the iteration over.
  bool take_turn();
  bool start_samples();
  bool start_reading();
  bool take_samples(bool may_recruit);
  bool leave_samples();
  void open_samples(size_t end_step, int grain, int participants);
  void recruit(ThreadPool& pool, int threads);
  void hand_over(Role role, ThreadPool& pool);
  void end_turn();
  void run_serial();
  void for_each_node(const std::function<void(NodeRun&)>& work);
  void raise_first_failure();
  void finish();

  Crew& crew_;
  OnDone on_done_;
  int64_t number_ = 0;
  size_t stage_ = 0;
  Role role_ = Role::advance;
  size_t first_step_ = 0, end_step_ = 0;  // Reading threads do only a chain's first steps.
  int grain_ = 1;
  bool reads_apart_ = false;
  bool times_reads_ = false;
  bool owes_turn_ = false;
  std::chrono::steady_clock::time_point waiting_since_;

  alignas(64) std::atomic<int> next_sample_ = 0;
  std::atomic<int> participants_ = 0;
  std::atomic<int64_t> stage_nanoseconds_ = 0;
  std::atomic<bool> has_readers_ = false;
};

}  // namespace feedline
