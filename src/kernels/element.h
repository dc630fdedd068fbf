// One element of an array whose type is known only at run time.
#pragma once

#include "core/convert.h"
#include "core/dispatch.h"
#include "kernels/copy/unit.h"

namespace feedline {

template <class Real>
FEEDLINE_HD Real load_as(const std::byte* array, DType type, int64_t index) {
  if (type == DType::float32) return copy::load<float>(array + index * sizeof(float));
  return dispatch(type, [&]<class T>(std::type_identity<T>) {
    return convert<Real>(copy::load<T>(array + index * sizeof(T)));
  });
}

template <class Real>
FEEDLINE_HD void store_as(std::byte* array, DType type, int64_t index, Real value) {
  if (type == DType::float32) {
    return copy::store(array + index * sizeof(float), convert<float>(value));
  }
  dispatch(type, [&]<class T>(std::type_identity<T>) {
    copy::store(array + index * sizeof(T), convert<T>(value));
  });
}

}  // namespace feedline
