// Vector code that samples images of bytes.
#pragma once

#include "kernels/warp/warp.h"

namespace feedline::warp {

/// The positions of consecutive output pixels. Entries beyond the count are read, to no effect.
struct Run {
  static constexpr int kLength = 256;
  alignas(64) float xs[kLength] = {};
  alignas(64) float ys[kLength] = {};
  alignas(64) float zs[kLength] = {};
};

/// Each pixel is read as one 32-bit word, and positions must be exact as floats.
inline bool suits_byte_sampler(const Job& job) {
  const Input& input = job.input;
  return job.is_image_of_bytes() && input.channels <= 4 &&
         input.size.pixels() * input.channels >= 4 &&
         std::max(input.size.width, input.size.height) < (1 << 23);
}

void sample_bytes(const Input& input, const Run& run, int count, std::byte* output);

}  // namespace feedline::warp
