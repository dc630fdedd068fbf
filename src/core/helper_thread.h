// Short-lived threads, for work that mostly waits. They are cancelled with the thread that started
// them, which does the work itself where the system refuses a thread.
#pragma once

#include <future>
#include <system_error>

#include "core/cancellation.h"

namespace feedline {

/// The future must not outlive the caller's `CancellationScope`.
template <class Work>
auto start_helper(const Work& work) {
  const auto help = [work, flag = CancellationScope::current_flag()] {
    const CancellationScope scope(flag);
    return work();
  };
  try {
    return std::async(std::launch::async, help);
  } catch (const std::system_error&) {
    return std::async(std::launch::deferred, work);
  }
}

/// `get`, during which a cancellation is noticed and so reaches the helper.
template <class T>
T await_helper(std::future<T>& future) {
  while (future.wait_for(kCancellationInterval) == std::future_status::timeout && !is_cancelled()) {
  }
  return future.get();
}

}  // namespace feedline
