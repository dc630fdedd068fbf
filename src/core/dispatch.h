#pragma once

#include <type_traits>

#include "core/half.h"
#include "feedline/types.h"

namespace feedline {

/// Calls `body(std::type_identity<T>{})` with the C++ type of `type`. Keep `body` small: it is
/// compiled for each type.
template <class Body>
FEEDLINE_HD auto dispatch(DType type, const Body& body) {
  switch (type) {
    case DType::uint16:
      return body(std::type_identity<uint16_t>{});
    case DType::uint32:
      return body(std::type_identity<uint32_t>{});
    case DType::uint64:
      return body(std::type_identity<uint64_t>{});
    case DType::int8:
      return body(std::type_identity<int8_t>{});
    case DType::int16:
      return body(std::type_identity<int16_t>{});
    case DType::int32:
      return body(std::type_identity<int32_t>{});
    case DType::int64:
      return body(std::type_identity<int64_t>{});
    case DType::float16:
      return body(std::type_identity<Half>{});
    case DType::bfloat16:
      return body(std::type_identity<BFloat16>{});
    case DType::float32:
      return body(std::type_identity<float>{});
    case DType::float64:
      return body(std::type_identity<double>{});
    case DType::boolean:
      return body(std::type_identity<bool>{});
    default:
      return body(std::type_identity<uint8_t>{});
  }
}

}  // namespace feedline
