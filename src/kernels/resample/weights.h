// Filters and their weights. Only +, -, * and / on doubles are used, so that all devices agree.
#pragma once

#include "kernels/resample/axis.h"

namespace feedline::resample {

/// 8-bit resampling uses weights with this many fractional bits.
inline constexpr int kWeightBits = 22;
inline constexpr int32_t kWeightHalf = 1 << (kWeightBits - 1);

/// The Taylor series of sin(r) / r from its `kTerm`th term on, in Horner's form.
template <int kTerm = 1>
FEEDLINE_HD double sine_series(double square) {
  if constexpr (kTerm > 11) {
    return 1;
  } else {
    constexpr double kRatio = 1.0 / (2 * kTerm * (2 * kTerm + 1));
    return 1 - square * kRatio * sine_series<kTerm + 1>(square);
  }
}

/// sin(pi x) / (pi x) for x in [0, 3], to about a unit in the last place.
FEEDLINE_HD double sinc(double x) {
  constexpr double kPi = 0x1.921fb54442d18p+1;
  constexpr double kPiRemainder = 0x1.1a62633145c07p-53;
  if (x == 0) return 1;
  const double angle = x * kPi;
  const int half_turns = static_cast<int>(std::floor(x + 0.5));
  const double rest = (angle - half_turns * kPi) - half_turns * kPiRemainder;
  const double sine = rest * sine_series(rest * rest);
  return (half_turns % 2 == 0 ? sine : -sine) / angle;
}

/// exp(-4 x^2) for x in [0, 1], to about seven digits.
FEEDLINE_HD double bell(double x) {
  const double y = x * x * (4.0 / 256);
  double value = 1 - y * (1 - y * 0.5 * (1 - y * (1.0 / 3) * (1 - y * 0.25)));
  for (int i = 0; i < 8; ++i) value *= value;
  return value;
}

FEEDLINE_HD double filter_value(InterpType filter, double offset) {
  const double x = std::fabs(offset);
  switch (filter) {
    case InterpType::cubic:  // Catmull-Rom.
      if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
      return x < 2 ? (((x - 5) * x + 8) * x - 4) * -0.5 : 0;
    case InterpType::lanczos3:
      return x < 3 ? sinc(x) * sinc(x / 3) : 0;
    case InterpType::gaussian:  // Cut off early, so that rounding never decides about a tap.
      return x < 1 - 1e-6 ? bell(x) : 0;
    default:
      return x < 1 ? 1 - x : 0;
  }
}

/// The taps of one produced output.
class Taps {
 public:
  /// `memo`, with room for `max_taps + 1` values, saves evaluating the filter twice.
  FEEDLINE_HD Taps(const ResampleAxis& axis, int index, double* memo = nullptr)
      : memo_(memo),
        inverse_stretch_(1 / filter_stretch(axis)),
        mirror_at_(axis.mirror_input ? axis.input_extent - 1 : -1),
        filter_(axis.filter) {
    auto [centre, inputs] = footprint(axis, index);
    centre_ = centre;
    if (inputs.size() > 1) {
      for (int input = inputs.begin; input < inputs.end; ++input) {
        const double value = value_at(input);
        if (memo != nullptr) memo[input - inputs.begin] = value;
        sum_ += value;
      }
      // Rounding may add a tap at the very end of the filter, where it weighs nothing.
      if (inputs.size() > max_taps(axis)) --inputs.end;
    }
    inputs_ = stored_range(axis, inputs);
  }

  /// As they are stored; at most `max_taps`.
  FEEDLINE_HD IndexRange inputs() const { return inputs_; }

  /// Zero outside `inputs()`.
  FEEDLINE_HD double weight(int input) const {
    if (input < inputs_.begin || input >= inputs_.end) return 0;
    if (inputs_.size() == 1) return 1;
    const bool mirrored = mirror_at_ >= 0;
    if (memo_ != nullptr)
      return memo_[mirrored ? inputs_.end - 1 - input : input - inputs_.begin] / sum_;
    return value_at(mirrored ? mirror_at_ - input : input) / sum_;
  }

  FEEDLINE_HD int32_t fixed_weight(int input) const {
    const double scaled = weight(input) * (1 << kWeightBits);
    return static_cast<int32_t>(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
  }

 private:
  FEEDLINE_HD double value_at(int input) const {
    return filter_value(filter_, (input - centre_ + 0.5) * inverse_stretch_);
  }

  const double* memo_;
  double centre_ = 0;
  double inverse_stretch_;
  double sum_ = 0;
  IndexRange inputs_;
  int mirror_at_;
  InterpType filter_;
};

/// The 8-bit value of `kWeightHalf` plus a sum of pixels times fixed weights.
FEEDLINE_HD int to_pixel(int32_t sum) {
  const int value = sum >> kWeightBits;
  const int capped = value > 255 ? 255 : value;
  return capped < 0 ? 0 : capped;
}

}  // namespace feedline::resample
