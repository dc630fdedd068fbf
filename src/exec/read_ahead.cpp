#include "exec/read_ahead.h"

#include <algorithm>
#include <ctime>

#include "feedline/error.h"

namespace feedline {

bool ReadAhead::any_waits() const {
  return std::ranges::any_of(waits_, [](const auto& waits) { return waits.load(); });
}

void ReadAhead::learn(size_t stage, ReadTally& tally) {
  if (tally.reads > 0) waits_[stage].store(tally.shows_waiting() && pool() != nullptr);
  tally.reads = tally.slow_reads = tally.read_nanoseconds = tally.idle_nanoseconds = 0;
}

ThreadPool* ReadAhead::pool() {
  std::call_once(started_, [this] {
    try {
      pool_.emplace(kThreads, "feedline-read");
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the workers go on reading.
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
