#pragma once

#include <algorithm>
#include <span>
#include <type_traits>

#include "feedline/context.h"

namespace feedline {

/// For `computed` operators: makes an output of one axis. `T` is int32_t, int64_t or float.
template <class T>
void output_vector(const SampleContext& sample, std::span<const T> values, int output = 0) {
  constexpr DType kType = std::is_same_v<T, float> ? DType::float32
                          : sizeof(T) == 4         ? DType::int32
                                                   : DType::int64;
  const Tensor& tensor = sample.allocate_output({kType, {std::ssize(values)}}, output);
  std::ranges::copy(values, tensor.as<T>());
}

}  // namespace feedline
