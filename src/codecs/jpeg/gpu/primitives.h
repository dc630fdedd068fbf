// Single GPU instructions, with their equivalents for running the stages on the host.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>

#include "codecs/jpeg/arithmetic.h"
#include "core/unroll.h"
#include "feedline/host_device.h"

namespace feedline::jpeg::gpu {

struct alignas(16) Quad {
  uint32_t words[4];
};

template <class T>
FEEDLINE_HD constexpr T divide_up(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

// Unlike std::min and std::max, these take no reference, so device code can pass constants.
template <class T>
FEEDLINE_HD constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
FEEDLINE_HD constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

/// `address` is aligned for T.
template <class T>
FEEDLINE_HD T load(const void* address) {
#ifdef __CUDA_ARCH__
  return *static_cast<const T*>(address);
#else
  assert(reinterpret_cast<uintptr_t>(address) % alignof(T) == 0);
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
#endif
}

template <class T>
FEEDLINE_HD void store(void* address, const T& value) {
#ifdef __CUDA_ARCH__
  *static_cast<T*>(address) = value;
#else
  assert(reinterpret_cast<uintptr_t>(address) % alignof(T) == 0);
  std::memcpy(address, &value, sizeof(T));
#endif
}

/// The 32 bits that start `offset % 32` bits below the top of high:low.
FEEDLINE_HD uint32_t bits_at(uint32_t high, uint32_t low, uint32_t offset) {
#ifdef __CUDA_ARCH__
  return __funnelshift_l(low, high, offset);
#else
  return (uint64_t{high} << 32 | low) << (offset & 31) >> 32;
#endif
}

/// The 32 bits after the first `used`, with zeros where they run out.
FEEDLINE_HD uint32_t window_of(uint64_t bits, uint32_t used) {
#ifdef __CUDA_ARCH__
  uint64_t shifted;  // The instruction is defined for any distance.
  asm("shl.b64 %0, %1, %2;" : "=l"(shifted) : "l"(bits), "r"(used));
  return shifted >> 32;
#else
  return used < 64 ? bits << used >> 32 : 0;
#endif
}

/// The 4 bytes that start `offset % 4` bytes into the little-endian pair `low`, `high`.
FEEDLINE_HD uint32_t bytes_at(uint32_t low, uint32_t high, uint32_t offset) {
#ifdef __CUDA_ARCH__
  return __funnelshift_r(low, high, 8 * offset);
#else
  return (uint64_t{high} << 32 | low) >> 8 * (offset & 3);
#endif
}

FEEDLINE_HD uint32_t byte_of(uint32_t word, int index) {
#ifdef __CUDA_ARCH__
  return __byte_perm(word, 0, 0x4440 + index);
#else
  return word >> 8 * index & 0xFF;
#endif
}

/// `address` is in global memory that this launch does not write.
FEEDLINE_HD uint32_t load_constant_word(const void* address) {
#ifdef __CUDA_ARCH__
  return __ldg(static_cast<const uint32_t*>(address));
#else
  return load<uint32_t>(address);
#endif
}

FEEDLINE_HD int count_bits(uint64_t mask) {
#ifdef __CUDA_ARCH__
  return __popcll(mask);
#else
  return std::popcount(mask);
#endif
}

FEEDLINE_HD int lowest_bit(uint64_t mask) {
#ifdef __CUDA_ARCH__
  return __ffsll(mask) - 1;
#else
  return std::countr_zero(mask);
#endif
}

/// Clamps four values to bytes and packs them, the first lowest.
FEEDLINE_HD uint32_t pack_bytes(const int* values) {
#ifdef __CUDA_ARCH__
  uint32_t upper, all;
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, 0;" : "=r"(upper) : "r"(values[3]), "r"(values[2]));
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;"
      : "=r"(all)
      : "r"(values[1]), "r"(values[0]), "r"(upper));
  return all;
#else
  uint32_t all = 0;
  for (int i = 0; i < 4; ++i) all |= static_cast<uint32_t>(clamp_to_byte(values[i])) << 8 * i;
  return all;
#endif
}

FEEDLINE_HD uint64_t pack_eight_bytes(const int* values) {
  return uint64_t{pack_bytes(values + 4)} << 32 | pack_bytes(values);
}

FEEDLINE_HD uint32_t atomic_add(uint32_t& target, uint32_t value) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&target, value);
#else
  target += value;
  return target - value;
#endif
}

FEEDLINE_HD void atomic_min(uint32_t& target, uint32_t value) {
#ifdef __CUDA_ARCH__
  atomicMin(&target, value);
#else
  target = lesser(target, value);
#endif
}

FEEDLINE_HD void atomic_or(uint32_t& target, uint32_t value) {
#ifdef __CUDA_ARCH__
  atomicOr(&target, value);
#else
  target |= value;
#endif
}

/// One thread's part of copying a whole structure.
template <int kThreads, class T>
FEEDLINE_HD void copy_share(int thread, T& to, const T& from) {
  static_assert(alignof(T) >= sizeof(Quad));
  FEEDLINE_UNROLL
  for (uint32_t first = 0; first < sizeof(T); first += kThreads * sizeof(Quad)) {
    const uint32_t at = first + thread * sizeof(Quad);
    if (at >= sizeof(T)) break;
    store(reinterpret_cast<char*>(&to) + at, load<Quad>(reinterpret_cast<const char*>(&from) + at));
  }
}

}  // namespace feedline::jpeg::gpu
