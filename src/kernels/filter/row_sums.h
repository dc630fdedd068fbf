// Weighted sums of rows of floats, for the best vector instructions that the CPU has.
#pragma once

#include <cstdint>

#include "kernels/filter/passes.h"

namespace feedline::filter {

/// The sums go on to the next multiple of this, in what they read and in what they write.
inline constexpr int kRowStep = 64;

struct RowSums {
  /// `centre` points into an array of rows, with `window.radius` of them on each side.
  void (*symmetric)(const float* const* centre, WindowView window, int64_t count, float* out);
  void (*general)(const float* const* rows, const float* weights, int64_t taps, int64_t count,
                  float* out);
};

RowSums row_sums();

}  // namespace feedline::filter
