#include "codecs/video/index.h"

#include <algorithm>

namespace feedline::video {

FrameTimes::FrameTimes(const std::vector<int64_t>& ticks, int64_t tick_numerator,
                       int64_t tick_denominator, double lone_duration)
    : count_(static_cast<int>(ticks.size())),
      numerator_(static_cast<double>(tick_numerator)),
      denominator_(static_cast<double>(tick_denominator)),
      duration_(lone_duration) {
  if (count_ < 2) return;
  ticks_.reserve(count_);
  // In doubles, since a damaged file's ticks may be too far apart to subtract.
  for (const int64_t tick : ticks) {
    ticks_.push_back(static_cast<double>(tick) - static_cast<double>(ticks[0]));
  }
  period_ = ticks_[1];
  duration_ = 2 * at(count_ - 1) - at(count_ - 2);
  const auto is_uneven = [this](double a, double b) { return b - a != period_; };
  if (std::ranges::adjacent_find(ticks_, is_uneven) == ticks_.end()) ticks_ = std::vector<double>();
}

double FrameTimes::at(int frame) const {
  return (ticks_.empty() ? frame * period_ : ticks_[frame]) * numerator_ / denominator_;
}

double FrameTimes::position_of(double seconds) const {
  // A time that was written with six decimals still names its frame.
  constexpr double kSlack = 1e-6;
  if (seconds >= duration_ - kSlack) return count_;
  int frame = 0;
  for (int after = count_; after - frame > 1;) {
    const int middle = frame + (after - frame) / 2;
    (at(middle) <= seconds + kSlack ? frame : after) = middle;
  }
  if (seconds <= at(frame) + kSlack) return frame;
  const double next = frame + 1 < count_ ? at(frame + 1) : duration_;
  return frame + (seconds - at(frame)) / (next - at(frame));
}

int VideoIndex::key_of(int frame) const {
  const auto after = std::ranges::upper_bound(keys, frame, {}, &KeyPacket::first_frame);
  return static_cast<int>(after - keys.begin()) - 1;
}

}  // namespace feedline::video
