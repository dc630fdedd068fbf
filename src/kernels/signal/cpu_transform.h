#pragma once

#define POCKETFFT_NO_MULTITHREADING
#include <pocketfft/pocketfft_hdronly.h>

#include <optional>

#include "kernels/signal/spectrum.h"

namespace feedline::dsp {

/// One of two. Both turn a frame, in place, into bin 0 and then each bin's two parts.
struct CpuTransform {
  /// Takes a frame in each lane of a vector.
  std::optional<pocketfft::detail::rfftp<float>> batched;
  /// For long frames, and sizes with a large prime factor.
  std::optional<pocketfft::detail::pocketfft_r<float>> single;
};

/// `Value` is a float, or a vector with a lane for each frame.
template <class Value>
inline void square_in_place(Value* values, int points) {
  values[0] *= values[0];
  for (int bin = 1; 2 * bin < points; ++bin) {
    values[bin] = values[2 * bin - 1] * values[2 * bin - 1] + values[2 * bin] * values[2 * bin];
  }
  if (points % 2 == 0) values[points / 2] = values[points - 1] * values[points - 1];
}

void transform_batched(const SpectrumJob& job);

}  // namespace feedline::dsp
