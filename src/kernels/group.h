// Four neighbouring elements, which a GPU thread moves with one instruction.
#pragma once

#include "core/unroll.h"
#include "kernels/copy/unit.h"

namespace feedline {

inline constexpr int kGroupLength = 4;

template <class Bits>
struct alignas(sizeof(Bits) < 4 ? kGroupLength * sizeof(Bits) : copy::kUnitBytes) Group {
  using Word = std::conditional_t<sizeof(Bits) == 8, uint64_t, uint32_t>;
  static constexpr int kPerWord = sizeof(Word) / sizeof(Bits);

  FEEDLINE_HD static bool is_aligned(const std::byte* address) {
    return reinterpret_cast<uintptr_t>(address) % alignof(Group) == 0;
  }

  FEEDLINE_HD Bits get(int i) const {
    return static_cast<Bits>(words[i / kPerWord] >> i % kPerWord * sizeof(Bits) * 8);
  }

  /// Sets an element that is still zero.
  FEEDLINE_HD void add(int i, Bits value) {
    words[i / kPerWord] |= Word{value} << i % kPerWord * sizeof(Bits) * 8;
  }

  Word words[kGroupLength / kPerWord];
};

/// How many elements before `address` the aligned group that holds it begins.
FEEDLINE_HD int group_lead(const std::byte* address, int element_size) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(address) / element_size % kGroupLength);
}

#ifdef __CUDACC__
/// All threads of a block together ask for some memory to be brought into the cache.
__device__ inline void prefetch_tile(const std::byte* from, int bytes) {
  constexpr int kCacheLine = 128;
#pragma unroll 1
  for (int offset = threadIdx.x * kCacheLine; offset < bytes; offset += blockDim.x * kCacheLine) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(from + offset));
  }
}
#endif

}  // namespace feedline
