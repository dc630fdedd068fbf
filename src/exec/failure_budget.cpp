#include "exec/failure_budget.h"

#include <fmt/core.h>

namespace feedline {
namespace {

constexpr int64_t kLeastJudged = 100;
// Older samples count ever less, so a disk that vanishes late in a run is noticed soon.
constexpr int64_t kMostRemembered = 20'000;

}  // namespace

std::optional<Error> FailureBudget::judge(const Slots& slots, int failed,
                                          const std::vector<SkippedSample>& skipped) {
  if (seen_ > kMostRemembered) {
    seen_ /= 2;
    failed_ /= 2;
  }
  seen_ += slots.count;
  failed_ += failed;
  is_epoch_lost_ = (is_epoch_lost_ || slots.begin.offset == 0) && failed == slots.count;
  if (skipped.empty() || most_share_ >= 1) return std::nullopt;

  std::string fault;
  if (seen_ >= kLeastJudged &&
      static_cast<double>(failed_) > most_share_ * static_cast<double>(seen_)) {
    fault = fmt::format("expected at most {:.4g}% of the samples to fail, got {} of {}",
                        100 * most_share_, failed_, seen_);
  } else if (is_epoch_lost_ && slots.end.offset == 0) {
    fault = "expected an epoch with a good sample, but all of them failed";
  } else {
    return std::nullopt;
  }
  return Error(ErrorKind::bad_data,
               fmt::format("{}; `max_failure_share` sets the limit. The last failure:\n{}", fault,
                           skipped.back().reason));
}

}  // namespace feedline
