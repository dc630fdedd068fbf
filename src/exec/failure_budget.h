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

 private:
  double most_share_;
  int64_t seen_ = 0;
  int64_t failed_ = 0;
  bool is_epoch_lost_ = false;  // Nothing has succeeded since an epoch began.
};

}  // namespace feedline
