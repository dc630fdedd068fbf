#include "ops/shared/shape_output.h"

#include <utility>

#include "core/dispatch.h"
#include "core/fail.h"

namespace feedline {

void check_shape_type(DType type) {
  if (type == DType::boolean || (is_floating(type) && size_of(type) == 2)) {
    fail_argument("expected `dtype` to be an integer type, float32 or float64, got {}",
                  to_string(type));
  }
}

void write_shape(const Shape& shape, const Tensor& output) {
  dispatch(output.dtype, [&]<class T>(std::type_identity<T>) {
    if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
      for (int axis = 0; axis < shape.rank(); ++axis) {
        if constexpr (std::is_integral_v<T>) {
          if (!std::in_range<T>(shape[axis])) {
            fail_argument("expected a `dtype` that holds the shape {}, got {}", to_string(shape),
                          to_string(output.dtype));
          }
        }
        output.as<T>()[axis] = static_cast<T>(shape[axis]);
      }
    }
  });
}

}  // namespace feedline
