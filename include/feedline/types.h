// Element types and the other enumerations of the API. The numbers are DALI's, and are stored in
// serialized pipelines.
#pragma once

#include <cstdint>
#include <string_view>

#include "feedline/host_device.h"

namespace feedline {

enum class DType : int8_t {
  uint8 = 0,
  uint16 = 1,
  uint32 = 2,
  uint64 = 3,
  int8 = 4,
  int16 = 5,
  int32 = 6,
  int64 = 7,
  float16 = 8,
  float32 = 9,
  float64 = 10,
  boolean = 11,
  bfloat16 = 32,  ///< DALI has none, and uses the next numbers for the types of arguments.
};
inline constexpr DType kDTypes[] = {DType::uint8,   DType::uint16,  DType::uint32,  DType::uint64,
                                    DType::int8,    DType::int16,   DType::int32,   DType::int64,
                                    DType::float16, DType::float32, DType::float64, DType::boolean,
                                    DType::bfloat16};

constexpr bool is_dtype(int code) {
  return (code >= 0 && code <= static_cast<int>(DType::boolean)) ||
         code == static_cast<int>(DType::bfloat16);
}

enum class ImageType : int8_t { rgb = 0, bgr = 1, gray = 2, ycbcr = 3, any = 4 };
inline constexpr int kImageTypeCount = 5;

enum class InterpType : int8_t {
  nearest = 0,
  linear = 1,
  cubic = 2,
  lanczos3 = 3,
  triangular = 4,
  gaussian = 5,
};
inline constexpr int kInterpTypeCount = 6;

/// Where a batch lives or an operator runs. Decoders' "mixed" is `gpu`.
enum class Device : int8_t { cpu = 0, gpu = 1 };

FEEDLINE_HD constexpr int size_of(DType type) {
  switch (type) {
    case DType::uint16:
    case DType::int16:
    case DType::float16:
    case DType::bfloat16:
      return 2;
    case DType::uint32:
    case DType::int32:
    case DType::float32:
      return 4;
    case DType::uint64:
    case DType::int64:
    case DType::float64:
      return 8;
    default:
      return 1;
  }
}

FEEDLINE_HD constexpr bool is_floating(DType type) {
  return type == DType::float16 || type == DType::bfloat16 || type == DType::float32 ||
         type == DType::float64;
}

/// NumPy's name for the type.
std::string_view to_string(DType type);
std::string_view to_string(Device device);

}  // namespace feedline
