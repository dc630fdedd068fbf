// Reading and writing elements, and the aligned 16-byte units in which a GPU is fastest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "feedline/host_device.h"

namespace feedline::copy {

inline constexpr int kUnitBytes = 16;
inline constexpr int kBlockThreads = 256;

struct alignas(kUnitBytes) Unit {
  uint32_t words[4];
};

/// The unsigned type of the same size.
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, uint8_t, uint16_t>,
                       std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;

/// Between a type and its `BitsOf`. Any byte is a valid bool.
template <class To, class From>
FEEDLINE_HD To same_bits(From value) {
  static_assert(sizeof(To) == sizeof(From));
  if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
    return static_cast<To>(value);
  } else {
    To result;
    memcpy(&result, &value, sizeof result);
    return result;
  }
}

/// The binary logarithm of 1, 2, 4 or 8.
FEEDLINE_HD constexpr int shift_of_size(int size) { return size == 8 ? 3 : size / 2; }

/// Calls `body(std::type_identity<Bits>{})` with the unsigned type of an element's size.
template <class Body>
FEEDLINE_HD void dispatch_size(int size, const Body& body) {
  if (size == 1) return body(std::type_identity<uint8_t>{});
  if (size == 2) return body(std::type_identity<uint16_t>{});
  if (size == 4) return body(std::type_identity<uint32_t>{});
  body(std::type_identity<uint64_t>{});
}

/// How far past a unit boundary an address lies.
FEEDLINE_HD int misalignment(const void* address) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(address) % kUnitBytes);
}

/// On a GPU the address must be aligned, and in global memory. Any byte is a valid bool.
template <class T>
FEEDLINE_HD T load(const std::byte* address) {
  if constexpr (std::is_same_v<T, bool>) {
    return load<uint8_t>(address) != 0;
  } else {
#ifdef __CUDA_ARCH__
    __builtin_assume(__isGlobal(address));
    return *reinterpret_cast<const T*>(address);
#else
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
#endif
  }
}

template <class T>
FEEDLINE_HD void store(std::byte* address, const T& value) {
#ifdef __CUDA_ARCH__
  __builtin_assume(__isGlobal(address));
  *reinterpret_cast<T*>(address) = value;
#else
  std::memcpy(address, &value, sizeof value);
#endif
}

/// The 16 bytes that start `offset` bytes into `low`.
FEEDLINE_HD Unit join_units(const Unit& low, const Unit& high, int offset) {
  // Selects, since an array with a variable index would leave the registers.
  const uint32_t all[8] = {low.words[0],  low.words[1],  low.words[2],  low.words[3],
                           high.words[0], high.words[1], high.words[2], high.words[3]};
  uint32_t six[6], five[5];
  for (int i = 0; i < 6; ++i) six[i] = (offset & 8) != 0 ? all[i + 2] : all[i];
  for (int i = 0; i < 5; ++i) five[i] = (offset & 4) != 0 ? six[i + 1] : six[i];
  Unit unit;
  for (int i = 0; i < 4; ++i) {
    const uint64_t pair = uint64_t{five[i + 1]} << 32 | five[i];
    unit.words[i] = static_cast<uint32_t>(pair >> (offset & 3) * 8);
  }
  return unit;
}

}  // namespace feedline::copy
