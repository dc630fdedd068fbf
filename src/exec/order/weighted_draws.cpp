#include "exec/order/weighted_draws.h"

#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/fail.h"
#include "feedline/random.h"

namespace feedline {
namespace {

// Scales each class to the same total.
void balance(std::vector<double>& weights, const RecordSource& source) {
  std::unordered_map<int64_t, double> totals;
  for (int64_t record = 0; record < std::ssize(weights); ++record) {
    totals[source.label(record)] += weights[record];
  }
  for (int64_t record = 0; record < std::ssize(weights); ++record) {
    if (weights[record] > 0) weights[record] /= totals[source.label(record)];
  }
}

}  // namespace

WeightedDraws::WeightedDraws(const RecordSource& source, int64_t draw_count)
    : draw_count_(draw_count), record_count_(source.record_count()) {
  const Sampling sampling = source.sampling();
  if (sampling.weights.empty() && !sampling.class_balanced) return;
  ends_.assign(sampling.weights.begin(), sampling.weights.end());
  if (ends_.empty()) ends_.resize(record_count_, 1);
  if (std::ssize(ends_) != record_count_) {
    fail_argument("expected one of `weights` for each of {} samples, got {}", record_count_,
                  ends_.size());
  }
  if (sampling.class_balanced) balance(ends_, source);
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
}

int64_t WeightedDraws::record(int64_t draw, uint64_t key) const {
  const double length = ends_.empty() ? static_cast<double>(record_count_) : ends_.back();
  const double share = (static_cast<double>(draw) + RandomStream::to_unit(mix_key(key, draw))) /
                       static_cast<double>(draw_count_);
  const double point = std::min(share * length, std::nextafter(length, 0.0));
  if (ends_.empty()) return static_cast<int64_t>(point);
  return std::ranges::upper_bound(ends_, point) - ends_.begin();
}

}  // namespace feedline
