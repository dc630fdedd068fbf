// Bytes packed in 32-bit words: single instructions on the GPU, with their equals for host tests.
#pragma once

#include <cstdint>
#include <cstring>

#include "core/half.h"
#include "core/unroll.h"
#include "kernels/resample/weights.h"

namespace feedline::resample {

/// Loads an aligned word of memory that the kernel never writes.
FEEDLINE_HD uint32_t load_word(const void* address) {
#ifdef __CUDA_ARCH__
  return __ldg(static_cast<const uint32_t*>(address));
#else
  uint32_t word = 0;
  std::memcpy(&word, address, sizeof word);
  return word;
#endif
}

FEEDLINE_HD int32_t load_int(const int32_t* address) {
  return static_cast<int32_t>(load_word(address));
}

/// The word that starts `offset` bytes into `low`.
FEEDLINE_HD uint32_t straddling_word(uint32_t low, uint32_t high, int offset) {
#ifdef __CUDA_ARCH__
  return __funnelshift_r(low, high, 8 * offset);
#else
  return static_cast<uint32_t>(((uint64_t{high} << 32) | low) >> (8 * offset));
#endif
}

FEEDLINE_HD int byte_of(uint32_t word, int index) {
#ifdef __CUDA_ARCH__
  return static_cast<int>(__byte_perm(word, 0, 0x4440 + index));
#else
  return static_cast<int>((word >> (8 * index)) & 0xffU);
#endif
}

/// `to_pixel` of up to four sums, from the lowest byte up.
template <int kCount>
FEEDLINE_HD uint32_t pack_pixels(const int32_t (&sums)[kCount]) {
  uint32_t word = 0;
#ifdef __CUDA_ARCH__
  FEEDLINE_UNROLL
  for (int i = (kCount - 1) / 2 * 2; i >= 0; i -= 2) {
    const int32_t upper = i + 1 < kCount ? sums[i + 1] >> kWeightBits : 0;
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;"
        : "+r"(word)
        : "r"(upper), "r"(sums[i] >> kWeightBits));
  }
#else
  for (int i = 0; i < kCount; ++i) word |= static_cast<uint32_t>(to_pixel(sums[i])) << (8 * i);
#endif
  return word;
}

/// Four values that move in one instruction.
template <class T>
struct alignas(4 * sizeof(T)) Four {
  T values[4];
};

/// Stores the first `count` values, or all four if there are more.
template <class T>
FEEDLINE_HD void store_four(const Four<T>& four, int count, T* to) {
  if (count >= 4 && reinterpret_cast<uintptr_t>(to) % sizeof four == 0) {
    *reinterpret_cast<Four<T>*>(to) = four;
    return;
  }
  FEEDLINE_UNROLL
  for (int i = 0; i < 4; ++i) {
    if (i < count) to[i] = four.values[i];
  }
}

}  // namespace feedline::resample
