#include "kernels/signal/resample.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/convert.h"
#include "kernels/signal/vector_loops.h"
#include "kernels/signal/workspace.h"

namespace feedline::dsp {
namespace {

// The usual table then fits in the first-level cache, and its errors stay below -80 dB.
constexpr int kPhasesPerLobe = 128;

double windowed_sinc(double x, int lobes) {
  if (std::abs(x) >= lobes) return 0;
  // Exact zeros, so that samples which fall on input samples stay as they are.
  if (x == std::trunc(x)) return x == 0 ? 1 : 0;
  const double angle = std::numbers::pi * x;
  return std::sin(angle) / angle * (0.5 + 0.5 * std::cos(angle / lobes));
}

void pad_channel(const ResampleJob& job, int64_t channel, float* padded) {
  std::fill_n(padded, job.lead, 0.F);
  std::fill_n(padded + job.lead + job.from_length, job.taps - job.lead, 0.F);
  dispatch(job.from_type, [&]<class T>(std::type_identity<T>) {
    const auto* in = reinterpret_cast<const T*>(job.from);
    for (int64_t i = 0; i < job.from_length; ++i) {
      padded[job.lead + i] = static_cast<float>(convert<double>(in[i * job.channels + channel]) -
                                                job.from_range.middle);
    }
  });
}

}  // namespace

SincTable::SincTable(int lobes, double cutoff)
    : lead(static_cast<int>(std::ceil(lobes / cutoff)) - 1),
      taps((2 * (lead + 1) + kSincSums - 1) / kSincSums * kSincSums),
      phases(static_cast<int>(std::ceil(kPhasesPerLobe * cutoff))),
      rows(static_cast<size_t>(2) * phases * taps) {
  for (int tap = 0; tap < taps; ++tap) {
    const auto weight_at = [&](int phase) {
      const double distance = tap - lead - static_cast<double>(phase) / phases;
      return static_cast<float>(cutoff * windowed_sinc(distance * cutoff, lobes));
    };
    float weight = weight_at(0);
    for (int phase = 0; phase < phases; ++phase) {
      const float next = weight_at(phase + 1);
      rows[2 * phase * taps + tap] = weight;
      rows[(2 * phase + 1) * taps + tap] = next - weight;
      weight = next;
    }
  }
}

void run_job(const ResampleJob& job) {
  if (job.to_length == 0) return;
  const Workspace space(job.padded_length() + job.to_length);
  float* padded = space.floats();
  float* sums = padded + job.padded_length();
  for (int64_t channel = 0; channel < job.channels; ++channel) {
    pad_channel(job, channel, padded);
    vector_loops().resample(job, padded, sums);
    dispatch(job.to_type, [&]<class T>(std::type_identity<T>) {
      T* out = reinterpret_cast<T*>(job.to) + channel;
      const double gain = job.gain(), middle = job.to_range.middle;
      for (int64_t i = 0; i < job.to_length; ++i) {
        out[i * job.channels] = convert<T>(sums[i] * gain + middle);
      }
    });
  }
}

}  // namespace feedline::dsp
