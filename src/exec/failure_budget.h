#pragma once

#include <optional>

#include "exec/order/timeline.h"

namespace feedline {

/// Decides when so many samples have failed that the data set, not a file, must be at fault.
class FailureBudget {
 public:
  explicit FailureBudget(double most_share) : most_share_(most_share) {}

  /// Counts an iteration as it is handed out, and returns the error that is to stop the run.
  std::optional<Error> judge(const Slots& slots, int failed,
                             const std::vector<SkippedSample>& skipped);

  /// The recent samples that were good. A resumed run is credited with them, or it would stop in a
  /// bad stretch that an unbroken one gets through. The failures may have been mended since.
  int64_t successes() const { return seen_ - failed_; }
  void resume(int64_t successes) {
    *this = FailureBudget(most_share_);
    seen_ = successes;
  }

 private:
  double most_share_;
  int64_t seen_ = 0;
  int64_t failed_ = 0;
  bool is_epoch_lost_ = false;  // Nothing has succeeded since an epoch began.
};

}  // namespace feedline
