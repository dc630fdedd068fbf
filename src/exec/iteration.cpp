#include "exec/iteration.h"

#include <utility>

#include "core/cancellation.h"
#include "device/runtime.h"
#include "exec/collect.h"
#include "exec/node_steps.h"

namespace feedline {
namespace {

using Clock = std::chrono::steady_clock;

// Waking a thread costs several microseconds, so each must have this much to do.
constexpr int64_t kNanosecondsWorthAThread = 100'000;
constexpr int64_t kNanosecondsForAGrain = 200'000;
constexpr int64_t kIterationsBetweenTimings = 16;
// So many long reads in a row come from a server. One alone may have waited for memory.
constexpr int64_t kLongReadNanoseconds = 2'000'000, kTellingLongReads = 3;

int64_t nanoseconds(Clock::duration duration) { return std::chrono::nanoseconds(duration).count(); }

}  // namespace

Crew::Crew(const Blueprint& blueprint)
    : sample_nanoseconds(blueprint.schedule.stages.size()),
      workers(blueprint.options.num_threads, "feedline"),
      gpu_waiter(blueprint.uses_gpu ? 1 : 0, "feedline-gpu"),
      read_ahead(blueprint.schedule.stages.size()) {}

void Iteration::begin(Slots slots, int64_t number) {
  frame.begin(std::move(slots));
  number_ = number;
  stage_ = first_step_ = 0;
  role_ = Role::advance;
  owes_turn_ = frame.blueprint.schedule.ordered_end > 0;
  gpu_wait_nanoseconds = 0;
  is_started = is_done = false;
}

void Iteration::run_task() noexcept {
  const CancellationScope scope(frame.stop_flag());
  const Role role = role_;
  if (role == Role::help && !take_samples(false)) return;
  if (role == Role::wait_for_gpu) {
    try {
      const cuda::TraceRange range(stage().name.c_str());
      frame.gpu().activate();
      frame.gpu().wait();
    } catch (...) {
      frame.fail(to_error(std::current_exception()));
    }
    gpu_wait_nanoseconds += nanoseconds(Clock::now() - waiting_since_);
    ++stage_;
  }
  advance(role == Role::wait_for_gpu);
}

void Iteration::advance(bool on_waiter) {
  while (true) {
    if (first_step_ == 0) raise_first_failure();
    if (stage_ == frame.blueprint.schedule.ordered_end) end_turn();
    if (frame.is_stopped() || stage_ == frame.blueprint.schedule.stages.size()) return finish();
    if (stage().kind == Stage::wait) {
      waiting_since_ = Clock::now();
      return hand_over(Role::wait_for_gpu, crew_.gpu_waiter);
    }
    // Other iterations need the waiter, so it does only what is brief.
    if (on_waiter && stage().kind != Stage::verify) return hand_over(Role::advance, crew_.workers);
    if (!take_turn()) return;
    if (stage().kind != Stage::samples) {
      run_serial();
    } else if (!start_samples()) {
      return;
    }
  }
}

void Iteration::hand_over(Role role, ThreadPool& pool) {
  role_ = role;
  pool.post(*this, number_);
}

bool Iteration::take_turn() {
  if (!owes_turn_ || stage_ != frame.blueprint.schedule.ordered_begin) return true;
  role_ = Role::advance;
  return crew_.callbacks.enter(number_, *this);
}

void Iteration::end_turn() {
  if (std::exchange(owes_turn_, false)) crew_.callbacks.leave(number_, crew_.workers);
}

void Iteration::open_samples(size_t end_step, int grain, int participants) {
  role_ = Role::help;
  end_step_ = end_step;
  grain_ = grain;
  next_sample_.store(0, std::memory_order_relaxed);
  stage_nanoseconds_.store(0, std::memory_order_relaxed);
  participants_.store(participants, std::memory_order_relaxed);
}

bool Iteration::start_reading() {
  const int threads = std::min(frame.size(), ReadAhead::kThreads);
  open_samples(stage().reading_steps, 1, threads);
  times_reads_ = has_readers_ = true;
  crew_.read_ahead.pool()->post(*this, number_, threads);
  return false;
}

bool Iteration::start_samples() {
  const bool reads = first_step_ < stage().reading_steps && frame.size() > 0;
  reads_apart_ = reads && crew_.read_ahead.waits(stage_);
  if (reads_apart_) return start_reading();
  const int64_t cost = crew_.sample_nanoseconds[stage_].load(std::memory_order_relaxed);
  const int64_t worthwhile = cost * frame.size() / kNanosecondsWorthAThread;
  const int most = std::max(std::min(crew_.workers.size(), frame.size()) - 1, 0);
  const int helpers = cost == 0 ? most : static_cast<int>(std::min<int64_t>(worthwhile, most));
  // Neighbouring samples share cache lines, so a thread takes several quick ones at a time.
  const int64_t fair_grain = std::max(frame.size() / (4 * (most + 1)), 1);
  const int64_t grain =
      cost == 0 ? 1 : std::clamp<int64_t>(kNanosecondsForAGrain / cost, 1, fair_grain);
  open_samples(stage().steps.size(), static_cast<int>(grain), helpers + 1);
  // The CPU clock costs a system call, so reads that seem quick are only now and then timed.
  const bool is_due = worthwhile > 0 && number_ % kIterationsBetweenTimings == 0;
  times_reads_ = reads && (cost == 0 || cost > ReadTally::kSlowNanoseconds || is_due);
  if (helpers > 0) crew_.workers.post(*this, number_, helpers);
  return take_samples(helpers == 0 && most > 0);
}

void Iteration::recruit(ThreadPool& pool, int threads) {
  participants_.fetch_add(threads, std::memory_order_relaxed);
  pool.post(*this, number_, threads);
}

bool Iteration::take_samples(bool may_recruit) {
  const Stage& chain = stage();
  const cuda::TraceRange range(chain.name.c_str());
  // Not thread-local storage: a step may run another pipeline on this thread.
  std::vector<int64_t> spent;
  try {
    spent.resize(chain.steps.size());
  } catch (const std::bad_alloc&) {
    frame.fail(to_error(std::current_exception()));
    return leave_samples();
  }
  const int64_t busy_before = times_reads_ ? thread_nanoseconds() : 0;
  const auto start = Clock::now();
  auto before = start;
  const auto idle = [&] {
    return nanoseconds(before - start) - (thread_nanoseconds() - busy_before);
  };
  int64_t reads = 0, slow_reads = 0, long_reads = 0, reading = 0;
  int first = 0;
  while ((first = next_sample_.fetch_add(grain_, std::memory_order_relaxed)) < frame.size()) {
    const int end = std::min(first + grain_, frame.size());
    for (int sample = first; sample < end && !frame.is_stopped(); ++sample) {
      // Another core wrote these last. They arrive while the first step, often a read, is at work.
      for (const int node : chain.nodes) frame.nodes[node].prefetch(sample);
      const auto began = before;
      for (size_t i = first_step_; i < end_step_; ++i) {
        run_step(frame, chain.steps[i], sample);
        const auto after = Clock::now();
        spent[i] += nanoseconds(after - std::exchange(before, after));
        if (i + 1 != chain.reading_steps) continue;
        ++reads;
        const int64_t took = nanoseconds(after - began);
        reading += took;
        slow_reads += static_cast<int>(took > ReadTally::kSlowNanoseconds);
        long_reads += static_cast<int>(took > kLongReadNanoseconds);
      }
    }
    if (may_recruit && nanoseconds(before - start) > 2 * kNanosecondsWorthAThread) {
      may_recruit = false;  // The stage is slower than it used to be.
      recruit(crew_.workers, crew_.workers.size() - 1);
    }
    // The rest of this batch would take seconds.
    if (times_reads_ && long_reads == reads && reads == kTellingLongReads && 2 * idle() > reading &&
        crew_.read_ahead.pool() != nullptr && !has_readers_.exchange(true)) {
      recruit(*crew_.read_ahead.pool(), ReadAhead::kThreads);
    }
  }
  for (size_t i = first_step_; i < end_step_; ++i) {
    frame.nodes[chain.steps[i].node].nanoseconds.fetch_add(spent[i], std::memory_order_relaxed);
  }
  stage_nanoseconds_.fetch_add(nanoseconds(before - start), std::memory_order_relaxed);
  if (times_reads_ && reads > 0)
    crew_.read_ahead.learn(stage_, reads_apart_, {reads, slow_reads, reading, idle()});
  return leave_samples();
}

// The last thread to leave ends the steps.
bool Iteration::leave_samples() {
  int leaving = 1;
  if (participants_.load(std::memory_order_acquire) > 1) {
    leaving += crew_.workers.revoke(*this);
    if (has_readers_) leaving += crew_.read_ahead.pool()->revoke(*this);
  }
  if (participants_.fetch_sub(leaving, std::memory_order_acq_rel) != leaving) return false;
  first_step_ = end_step_ % stage().steps.size();
  if (first_step_ == 0) {
    if (frame.size() > 0) {
      crew_.sample_nanoseconds[stage_].store(1 + stage_nanoseconds_ / frame.size(),
                                             std::memory_order_relaxed);
    }
    ++stage_;
  }
  if (!has_readers_.load(std::memory_order_relaxed)) return true;
  has_readers_ = false;
  hand_over(Role::advance, crew_.workers);  // This may be a reading thread.
  return false;
}

void Iteration::for_each_node(const std::function<void(NodeRun&)>& work) {
  for (const int index : stage().nodes) {
    NodeRun& run = frame.nodes[index];
    const auto start = Clock::now();
    try {
      if (!frame.is_stopped()) work(run);
    } catch (...) {
      run.fail_iteration(std::current_exception());
    }
    run.nanoseconds += nanoseconds(Clock::now() - start);
  }
}

void Iteration::run_serial() {
  constexpr size_t kStagesOfARedo = 3;  // verify, recover, redo
  const cuda::TraceRange range(stage().name.c_str());
  switch (stage().kind) {
    case Stage::verify: {
      bool is_right = true;
      for_each_node([&](NodeRun& run) { is_right &= run.node.op->verify(BatchContext(run)); });
      stage_ += is_right ? kStagesOfARedo : 1;
      break;
    }
    case Stage::survey:
      for_each_node(survey_batch);
      ++stage_;
      break;
    case Stage::redo:
      for_each_node([](NodeRun& run) {
        run.is_redo = true;
        launch_batch(run);
      });
      stage_ -= kStagesOfARedo;
      break;
    default:
      for_each_node(stage().kind == Stage::allocate ? allocate_batch : launch_batch);
      ++stage_;
  }
}

// Always the lowest slot, so that the error does not depend on which thread came first.
void Iteration::raise_first_failure() {
  if (!frame.has_failures() || frame.blueprint.options.on_error != OnError::raise) return;
  const auto first = std::ranges::find_if(frame.failures, [](auto& f) { return f != nullptr; });
  frame.fail((*first)->error);
}

void Iteration::finish() {
  end_turn();
  try {
    if (!frame.is_stopped()) outputs = collect_outputs(frame);
  } catch (...) {
    frame.fail(to_error(std::current_exception()));
  }
  try {
    if (frame.queue) {
      gpu_scratch_bytes = frame.queue->scratch_bytes();
      frame.queue->activate();
      frame.queue->finish();
    }
  } catch (...) {
    frame.fail(to_error(std::current_exception()));
  }
  failed_count = frame.failed_count();
  frame.clear();
  on_done_(*this);
}

}  // namespace feedline
