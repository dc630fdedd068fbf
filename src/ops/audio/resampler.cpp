#include "ops/audio/resampler.h"

#include <cmath>

#include "core/fail.h"

namespace feedline {

Resampler::Resampler(Operator* owner)
    : quality_(owner, "quality", 50,
               "The length of the resampling filter: 0, 50 and 100 give it 3, 16 and 64 lobes on "
               "each side."),
      antialias_(owner, "antialias", false,
                 "Whether lowering the rate removes the frequencies that the new rate cannot "
                 "hold. Otherwise they fold back, as in DALI.") {}

void Resampler::check() const {
  if (!(*quality_ >= 0 && *quality_ <= 100)) {
    fail_argument("expected a `quality` from 0 to 100, got {}", *quality_);
  }
}

int64_t Resampler::output_length(int64_t length, double from_rate, double to_rate) {
  if (!(from_rate > 0 && to_rate >= 0) || std::isinf(from_rate)) {
    fail_argument("expected positive rates, got a change from {} to {}", from_rate, to_rate);
  }
  const double result = std::ceil(static_cast<double>(length) * to_rate / from_rate);
  if (!(result < 0x1p31)) {
    fail_argument("expected fewer than 2^31 samples, got {} from {} at a change from {} to {}",
                  result, length, from_rate, to_rate);
  }
  return static_cast<int64_t>(result);
}

Resampler::Filter Resampler::filter(double step) const {
  constexpr double kMostFilteredStep = 4096;
  if (*antialias_ && step > kMostFilteredStep) {
    fail_argument("expected the rate to fall by a factor of at most {} with `antialias`, got {}",
                  kMostFilteredStep, step);
  }
  const double cutoff = *antialias_ && step > 1 ? 1 / step : 1;
  return filters_.get(cutoff, [&] {
    // The parabola through the three documented points.
    const double lobes = (0.007 * *quality_ - 0.09) * *quality_ + 3;
    return dsp::SincTable(static_cast<int>(std::lround(lobes)), cutoff);
  });
}

dsp::ResampleJob Resampler::job(const Tensor& from, const Tensor& to, double step,
                                const dsp::SincTable& filter) {
  return {.from = from.data,
          .to = to.data,
          .from_type = from.dtype,
          .to_type = to.dtype,
          .from_length = from.shape[0],
          .to_length = to.shape[0],
          .channels = from.shape.rank() == 2 ? from.shape[1] : 1,
          .step = step,
          .from_range = dsp::SampleRange::of(from.dtype),
          .to_range = dsp::SampleRange::of(to.dtype),
          .lead = filter.lead,
          .taps = filter.taps,
          .phases = filter.phases,
          .rows = filter.rows};
}

}  // namespace feedline
