#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "feedline/host_device.h"

namespace feedline {

/// An IEEE binary16 value. Conversions round to nearest even and agree on every device.
struct Half {
  uint16_t bits;
};

FEEDLINE_HD float to_float(Half half) {
#ifdef __CUDA_ARCH__
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(half.bits));
  return value;
#else
  const uint32_t magnitude = half.bits & 0x7fffU;
  uint32_t bits = magnitude << 13;
  float value = 0;
  if (magnitude >= 0x7c00U) {
    bits |= 0x7f800000U;
    std::memcpy(&value, &bits, sizeof value);
  } else {
    std::memcpy(&value, &bits, sizeof value);
    value *= 0x1p112F;  // Moves the exponent's bias, and normalizes subnormals.
  }
  return (half.bits & 0x8000U) != 0 ? -value : value;
#endif
}

FEEDLINE_HD Half to_half(float value) {
#ifdef __CUDA_ARCH__
  Half half;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half.bits) : "f"(value));
  return half;
#else
  uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  const uint32_t sign = (bits >> 16) & 0x8000U;
  bits &= 0x7fffffffU;
  if (bits > 0x7f800000U) return {0x7fff};
  if (bits >= 0x47800000U) return {static_cast<uint16_t>(sign | 0x7c00U)};
  if (bits < 0x38800000U) {
    // Adding one half leaves exactly a subnormal's precision, so the addition does the rounding.
    const float shifted = (value < 0 ? -value : value) + 0.5F;
    std::memcpy(&bits, &shifted, sizeof bits);
    return {static_cast<uint16_t>(sign | (bits - 0x3f000000U))};
  }
  bits += 0xfffU + ((bits >> 13) & 1U);
  return {static_cast<uint16_t>(sign | ((bits - 0x38000000U) >> 13))};
#endif
}

/// The upper half of a float.
struct BFloat16 {
  uint16_t bits;
};

FEEDLINE_HD float to_float(BFloat16 half) {
  const uint32_t bits = uint32_t{half.bits} << 16;
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

FEEDLINE_HD BFloat16 to_bfloat16(float value) {
#ifdef __CUDA_ARCH__
  BFloat16 half;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(half.bits) : "f"(value));
  return half;
#else
  uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  if ((bits & 0x7fffffffU) > 0x7f800000U) return {0x7fff};
  return {static_cast<uint16_t>((bits + 0x7fffU + ((bits >> 16) & 1U)) >> 16)};
#endif
}

/// The types that only store, and compute through `to_float`.
template <class T>
inline constexpr bool kIsShortFloat = std::is_same_v<T, Half> || std::is_same_v<T, BFloat16>;

}  // namespace feedline
