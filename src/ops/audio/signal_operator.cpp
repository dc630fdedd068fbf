#include "ops/audio/signal_operator.h"

#include <algorithm>

#include "core/fail.h"

namespace feedline {

AxisSplit::AxisSplit(const Shape& shape, int axis) : axis(axis < 0 ? axis + shape.rank() : axis) {
  if (this->axis < 0 || this->axis >= shape.rank()) {
    fail_argument("expected an input that has axis {}, got shape {}", axis, to_string(shape));
  }
  for (int i = 0; i < shape.rank(); ++i) {
    (i < this->axis ? outer : i > this->axis ? inner : extent) *= shape[i];
  }
}

void require_float32(const TensorDesc& input) {
  if (input.dtype != DType::float32) {
    fail_argument("expected float32, got {}", to_string(input.dtype));
  }
}

int64_t mono_length(const Shape& shape) {
  if (std::ranges::count_if(shape, [](int64_t extent) { return extent > 1; }) > 1) {
    fail_argument("expected one channel, got shape {}; decode with `downmix=True`",
                  to_string(shape));
  }
  return shape.volume();
}

void require_positive(const Arg<int>& argument) {
  if (*argument <= 0) fail_argument("expected a positive `{}`, got {}", argument.name(), *argument);
}

bool is_squared(const Arg<int>& power) {
  if (*power != 1 && *power != 2) fail_argument("expected a `power` of 1 or 2, got {}", *power);
  return *power == 2;
}

}  // namespace feedline
