#include "exec/order/group_order.h"

#include <algorithm>

#include "exec/order/epoch.h"
#include "feedline/random.h"

namespace feedline {
namespace {

// Two such sets may be in flight, and `RecordSource::groups` promises eight.
constexpr int64_t kGroupsMixed = 4;
constexpr size_t kEpochsKept = 4;

}  // namespace

GroupOrder::GroupOrder(std::span<const int64_t> starts, int64_t record_count)
    : starts_(starts.begin(), starts.end()) {
  starts_.push_back(record_count);
}

const std::vector<int64_t>& GroupOrder::dealt_starts(uint64_t deal) const {
  for (const auto& [key, starts] : recent_) {
    if (key == deal) return starts;
  }
  const int64_t count = std::ssize(starts_) - 1;
  std::vector<int64_t> dealt{0};
  for (int64_t place = 0; place < count; ++place) {
    const int64_t group = permute(place, count, deal);
    dealt.push_back(dealt.back() + starts_[group + 1] - starts_[group]);
  }
  if (recent_.size() == kEpochsKept) recent_.pop_front();
  return recent_.emplace_back(deal, std::move(dealt)).second;
}

int64_t GroupOrder::record(int64_t begin, int64_t size, int64_t index, uint64_t deal,
                           uint64_t mix) const {
  const std::lock_guard lock(mutex_);
  const std::vector<int64_t>& dealt = dealt_starts(deal);
  const int64_t count = std::ssize(dealt) - 1;
  const auto place_of = [&](int64_t at) {
    return std::ranges::upper_bound(dealt, at) - dealt.begin() - 1;
  };
  const int64_t first = place_of(begin + index) / kGroupsMixed * kGroupsMixed;
  const int64_t low = std::max(dealt[first], begin);
  const int64_t high = std::min(dealt[std::min(first + kGroupsMixed, count)], begin + size);
  const int64_t at = low + permute(begin + index - low, high - low, mix_key(mix, first));
  const int64_t place = place_of(at);
  return starts_[permute(place, count, deal)] + at - dealt[place];
}

}  // namespace feedline
