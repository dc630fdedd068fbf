#pragma once

#include <array>

#include "feedline/batch.h"

namespace feedline {

/// In bytes.
inline std::array<int64_t, kMaxRank> dense_strides(const Shape& shape, DType type) {
  std::array<int64_t, kMaxRank> strides{};
  int64_t stride = size_of(type);
  for (int axis = shape.rank() - 1; axis >= 0; --axis) {
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

}  // namespace feedline
