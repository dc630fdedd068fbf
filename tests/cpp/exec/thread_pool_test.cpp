#include "exec/thread_pool.h"

#include <gtest/gtest.h>

#include <atomic>
#include <functional>

namespace feedline {
namespace {

std::atomic<int> counted_threads = 0;

// Each thread that comes stays until all are there.
struct Meeting final : Task {
  void run_task() noexcept override {
    struct Counted {
      Counted() { ++counted_threads; }
      ~Counted() { --counted_threads; }
    };
    thread_local const Counted counted;
    std::unique_lock lock(mutex);
    if (--missing == 0) complete.notify_all();
    complete.wait_for(lock, std::chrono::minutes(1), [this] { return missing <= 0; });
    ++ended;
  }

  std::mutex mutex;
  std::condition_variable complete;
  int missing = 8;
  std::atomic<int> ended = 0;
};

bool comes_true(const std::function<bool()>& condition) {
  for (int i = 0; i < 60'000 && !condition(); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return condition();
}

TEST(ThreadPool, LingeringThreadsComeOnDemandAndLeaveWhenIdle) {
  Meeting meetings[3];
  ThreadPool pool(8, "test", std::chrono::milliseconds(5));
  for (Meeting& meeting : meetings) {
    pool.post(meeting, 0, 3);
    pool.post(meeting, 0, 5);
    ASSERT_TRUE(comes_true([&] { return meeting.ended == 8; }));
    EXPECT_TRUE(comes_true([] { return counted_threads == 1; }));
  }
}

}  // namespace
}  // namespace feedline
