#include "exec/read_ahead.h"

#include <algorithm>
#include <ctime>

namespace feedline {
namespace {

// Some systems count a thread's CPU time in ticks of 10 ms, so a verdict needs many of them.
constexpr int64_t kNanosecondsForAVerdict = 400'000'000;
// So many threads make even cached reads look slow, and so does pinning memory at the start. The
// workers therefore try again, at first soon, unless the storage is plainly far away.
constexpr int kMostVerdictsBetweenTrials = 64;
constexpr int64_t kPlainlySlowNanoseconds = 2'000'000;
// A warm-up can look like slow storage, and its threads should not stay for the whole run.
constexpr std::chrono::seconds kReaderLinger{5};

}  // namespace

bool ReadAhead::any_waits() const {
  return std::ranges::any_of(stages_, [](const Reads& stage) { return stage.waits.load(); });
}

void ReadAhead::learn(size_t stage, bool waited, const ReadTally& seen) {
  Reads& own = stages_[stage];
  const std::lock_guard lock(own.mutex);
  if (waited != own.waits) return;
  ReadTally& tally = own.tally;
  tally.reads += seen.reads;
  tally.slow_reads += seen.slow_reads;
  tally.read_nanoseconds += seen.read_nanoseconds;
  tally.idle_nanoseconds += seen.idle_nanoseconds;
  if (tally.read_nanoseconds < kNanosecondsForAVerdict) return;
  // A large file is slow but not idle, and a thread that was preempted is idle but seldom slow.
  const bool is_waiting =
      8 * tally.slow_reads >= tally.reads && 2 * tally.idle_nanoseconds > tally.read_nanoseconds;
  if (!is_waiting) {
    own.waits = false;
    own.trial_gap = 1;
  } else if (!waited) {
    own.waits = pool() != nullptr;
    own.until_trial = own.trial_gap;
    own.trial_gap = std::min(2 * own.trial_gap, kMostVerdictsBetweenTrials);
  } else if (tally.read_nanoseconds < kPlainlySlowNanoseconds * tally.reads) {
    own.waits = --own.until_trial > 0;
  }
  tally = {};
}

ThreadPool* ReadAhead::pool() {
  std::call_once(started_, [this] {
    try {
      pool_.emplace(kThreads, "feedline-read", kReaderLinger);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the workers go on reading.
    }
  });
  return pool_ ? &*pool_ : nullptr;
}

int64_t thread_nanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

}  // namespace feedline
