#pragma once

#include <cstdint>
#include <functional>

namespace feedline {

/// Calls `work` with each number below `count`, on up to `threads` threads, the caller's included.
/// For set-up that mostly waits for storage. No call starts once one has thrown; the exception of
/// the lowest number is thrown on, so it does not depend on timing.
void run_side_by_side(int64_t count, int64_t threads, const std::function<void(int64_t)>& work);

}  // namespace feedline
