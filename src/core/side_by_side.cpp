#include "core/side_by_side.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <vector>

#include "core/helper_thread.h"

namespace feedline {

void run_side_by_side(int64_t count, int64_t threads, const std::function<void(int64_t)>& work) {
  std::atomic<int64_t> next = 0;
  std::mutex mutex;
  int64_t first_failed = count;
  std::exception_ptr failure;
  const auto take_work = [&] {
    for (int64_t number = next++; number < count; number = next++) {
      try {
        throw_if_cancelled();
        work(number);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (number < first_failed) failure = std::current_exception();
        first_failed = std::min(first_failed, number);
      }
    }
  };
  std::vector<std::future<void>> helpers(std::max<int64_t>(std::min(threads, count) - 1, 0));
  for (auto& helper : helpers) helper = start_helper(take_work);
  take_work();
  for (auto& helper : helpers) await_helper(helper);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace feedline
