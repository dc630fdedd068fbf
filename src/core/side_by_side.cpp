#include "core/side_by_side.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace feedline {

void run_side_by_side(int64_t count, int64_t threads, const std::function<void(int64_t)>& work) {
  std::atomic<int64_t> next = 0;
  std::mutex mutex;
  int64_t first_failed = count;
  std::exception_ptr failure;
  const auto take_work = [&] {
    for (int64_t number = next++; number < count; number = next++) {
      try {
        work(number);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (number < first_failed) failure = std::current_exception();
        first_failed = std::min(first_failed, number);
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      while (std::ssize(helpers) + 1 < std::min(threads, count)) helpers.emplace_back(take_work);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    take_work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace feedline
