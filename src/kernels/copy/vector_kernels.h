// The copy engine's inner loops on the CPU, for the best vector instructions that it has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/convert.h"
#include "core/dispatch.h"
#include "kernels/copy/unit.h"

namespace feedline::copy {

/// Reads 16 bytes, reorders them, writes 16 bytes, and moves on.
struct Shuffle {
  uint8_t order[kUnitBytes];
  ptrdiff_t from_step;
  ptrdiff_t to_step;
};

/// A `ChannelNormalization` for each element of a run.
struct NormalizationRun {
  const float* mean;
  const float* factor;
  const float* shift;
};

struct VectorKernels {
  void (*shuffle)(const std::byte* from, const Shuffle& shuffle, int64_t steps, std::byte* to);
  /// To float, and through `normalize` unless that is null.
  void (*widen)(const std::byte* from, DType type, const NormalizationRun* normalization,
                int64_t count, std::byte* to);
  /// From float.
  void (*narrow)(const std::byte* from, DType type, int64_t count, std::byte* to);
};

VectorKernels vector_kernels();

template <class To, class From>
void convert_each(const std::byte* from, int64_t count, std::byte* to) {
  for (int64_t i = 0; i < count; ++i) {
    store(to + i * sizeof(To), convert<To>(load<From>(from + i * sizeof(From))));
  }
}

/// Converts any type to `Held`, with plain loops.
template <class Held>
void widen_each(const std::byte* from, DType type, int64_t count, std::byte* to) {
  dispatch(type, [&]<class T>(std::type_identity<T>) { convert_each<Held, T>(from, count, to); });
}

template <class Held>
void narrow_each(const std::byte* from, DType type, int64_t count, std::byte* to) {
  dispatch(type, [&]<class T>(std::type_identity<T>) { convert_each<T, Held>(from, count, to); });
}

}  // namespace feedline::copy
