#include "bindings/closing.h"

#include <pthread.h>

#include <atomic>
#include <thread>

#include "bindings/python_ref.h"
#include "core/cancellation.h"

namespace feedline::python {
namespace {

constexpr std::chrono::milliseconds kClosingPatience{500}, kClosingPoll{1};

// A forked child has none of the threads that were closing pipelines.
std::atomic<int> closing_count = [] {
  pthread_atfork(nullptr, nullptr, [] { closing_count = 0; });
  return 0;
}();

struct Closing {
  std::shared_ptr<Pipeline> pipeline;
  bool awaits_calls;

  void finish() {
    while (awaits_calls && pipeline.use_count() > 1) sleep_cancellably(kClosingPoll);
    pipeline->cancel();
    pipeline.reset();
    --closing_count;
  }

  bool finishes_soon() {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + kClosingPatience;
    const std::function<bool()> is_late = [&] { return Clock::now() > deadline; };
    std::atomic<bool> gave_up = false;
    const CancellationScope scope(&gave_up, &is_late);
    try {
      finish();
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }
};

}  // namespace

void close_pipeline(std::shared_ptr<Pipeline> pipeline, bool awaits_calls) {
  auto closing = std::make_unique<Closing>(Closing{std::move(pipeline), awaits_calls});
  ++closing_count;
  without_gil([&] {
    if (closing->finishes_soon()) return;
    // If there is no thread to be had, the pipeline is left as it is: stopped, but never freed.
    Closing* const slow = closing.release();
    try {
      std::thread([slow] { std::unique_ptr<Closing>(slow)->finish(); }).detach();
    } catch (const std::exception&) {
      --closing_count;
    }
  });
}

void await_closing() {
  interruptibly([] {
    while (closing_count > 0) sleep_cancellably(kClosingPoll);
  });
}

}  // namespace feedline::python
