// Wide loads and stores for samples that are aligned only to their elements.
#pragma once

#include "kernels/copy/unit.h"

namespace feedline::pixel {

/// Reads from any address, and touches only the aligned units that hold the bytes asked for.
template <int kCount>
__device__ __forceinline__ void load_units(const std::byte* from, copy::Unit (&units)[kCount]) {
  const int offset = copy::misalignment(from);
  const auto* aligned = reinterpret_cast<const uint4*>(from - offset);
  const auto unit_at = [aligned](int index) {
    const uint4 words = __ldg(aligned + index);
    return copy::Unit{{words.x, words.y, words.z, words.w}};
  };
#pragma unroll
  for (int i = 0; i < kCount; ++i) units[i] = unit_at(i);
  if (offset == 0) return;
  const copy::Unit last = unit_at(kCount);
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    units[i] = copy::join_units(units[i], i + 1 < kCount ? units[i + 1] : last, offset);
  }
}

/// To an aligned address.
__device__ __forceinline__ void store_unit(std::byte* to, const copy::Unit& unit) {
  __stwb(reinterpret_cast<uint4*>(to),
         make_uint4(unit.words[0], unit.words[1], unit.words[2], unit.words[3]));
}

}  // namespace feedline::pixel
