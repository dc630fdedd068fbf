#include "core/cancellation.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "core/fail.h"

namespace feedline {
namespace {

thread_local CancellationScope* innermost_scope = nullptr;

}  // namespace

CancellationScope::CancellationScope(std::atomic<bool>* flag, const std::function<bool()>* ask)
    : flag_(flag), ask_(ask), outer_(std::exchange(innermost_scope, this)) {}

CancellationScope::~CancellationScope() { innermost_scope = outer_; }

std::atomic<bool>* CancellationScope::current_flag() {
  return innermost_scope != nullptr ? innermost_scope->flag_ : nullptr;
}

bool is_cancelled() noexcept {
  using Clock = std::chrono::steady_clock;
  CancellationScope* const scope = innermost_scope;
  if (scope == nullptr || scope->flag_ == nullptr) return false;
  if (scope->flag_->load(std::memory_order_relaxed)) return true;
  if (scope->ask_ == nullptr || Clock::now() < scope->next_ask_) return false;
  // Asking may wait for Python's lock, so quick work is spared it.
  const bool is_first = scope->next_ask_ == Clock::time_point();
  if (!is_first && (*scope->ask_)()) *scope->flag_ = true;
  scope->next_ask_ = Clock::now() + kCancellationInterval;
  return *scope->flag_;
}

void throw_if_cancelled() {
  if (is_cancelled()) fail(ErrorKind::internal, "the work was cancelled");
}

void sleep_cancellably(std::chrono::duration<double> time) {
  for (; time.count() > 0; time -= kCancellationInterval) {
    std::this_thread::sleep_for(std::min<decltype(time)>(time, kCancellationInterval));
    throw_if_cancelled();
  }
}

}  // namespace feedline
