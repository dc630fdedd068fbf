// Lets long work give up early: a read whose iteration was dropped, or a build after Ctrl-C.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

namespace feedline {

/// How long a wait may go without asking `is_cancelled`.
inline constexpr std::chrono::milliseconds kCancellationInterval{50};

/// While one lives, the work of its thread is cancelled once `flag` is set. The innermost counts.
class CancellationScope {
 public:
  /// `ask` is called now and then, on this thread, and sets the flag by returning true.
  explicit CancellationScope(std::atomic<bool>* flag, const std::function<bool()>* ask = nullptr);
  ~CancellationScope();
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;

  /// This thread's, for the threads that help it; or null.
  static std::atomic<bool>* current_flag();

 private:
  friend bool is_cancelled() noexcept;

  std::atomic<bool>* flag_;
  const std::function<bool()>* ask_;
  CancellationScope* outer_;
  std::chrono::steady_clock::time_point next_ask_;
};

/// It may run the caller's signal handlers, so hold no lock that those could want.
bool is_cancelled() noexcept;
/// The error is never one that `on_error` skips.
void throw_if_cancelled();
/// Throws if the work is cancelled meanwhile.
void sleep_cancellably(std::chrono::duration<double> time);

}  // namespace feedline
