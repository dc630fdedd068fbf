// The GPU moves memory fastest in aligned units of 16 bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "feedline/host_device.h"

namespace feedline {

inline constexpr int kUnitBytes = 16;

struct alignas(kUnitBytes) Unit {
  uint32_t words[4];
};

/// How far past a unit boundary an address lies.
FEEDLINE_HD int misalignment(const void* address) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(address) % kUnitBytes);
}

/// Reads an aligned value that no running kernel writes.
template <class T>
FEEDLINE_HD T load_aligned(const std::byte* address) {
#ifdef __CUDA_ARCH__
  return *reinterpret_cast<const T*>(address);
#else
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
#endif
}

template <class T>
FEEDLINE_HD void store_aligned(std::byte* address, const T& value) {
#ifdef __CUDA_ARCH__
  *reinterpret_cast<T*>(address) = value;
#else
  std::memcpy(address, &value, sizeof value);
#endif
}

/// The 16 bytes at any address. Reads the whole of the one or two units that hold them.
FEEDLINE_HD Unit load_across_units(const std::byte* address) {
  const int offset = misalignment(address);
  const Unit low = load_aligned<Unit>(address - offset);
  const Unit high = offset == 0 ? low : load_aligned<Unit>(address - offset + kUnitBytes);
  // Selects, not an indexed array, which would leave the registers.
  const uint32_t all[8] = {low.words[0],  low.words[1],  low.words[2],  low.words[3],
                           high.words[0], high.words[1], high.words[2], high.words[3]};
  uint32_t six[6], five[5];
  for (int i = 0; i < 6; ++i) six[i] = (offset & 8) != 0 ? all[i + 2] : all[i];
  for (int i = 0; i < 5; ++i) five[i] = (offset & 4) != 0 ? six[i + 1] : six[i];
  Unit unit;
  for (int i = 0; i < 4; ++i) {
    unit.words[i] =
        static_cast<uint32_t>((uint64_t{five[i + 1]} << 32 | five[i]) >> offset % 4 * 8);
  }
  return unit;
}

}  // namespace feedline
