#include "ops/view/region.h"

#include <cmath>

#include "core/fail.h"

namespace feedline {
namespace {

// -1 if there is none.
int first_axis_outside(const Region& region, const Shape& input) {
  for (int axis = 0; axis < input.rank(); ++axis) {
    if (region.anchor[axis] < 0 || region.anchor[axis] + region.extent[axis] > input[axis]) {
      return axis;
    }
  }
  return -1;
}

}  // namespace

Region whole_region(const Shape& input) {
  Region region{input, input};
  for (int axis = 0; axis < input.rank(); ++axis) region.anchor[axis] = 0;
  return region;
}

bool is_inside(const Region& region, const Shape& input) {
  return first_axis_outside(region, input) < 0;
}

void check_inside(const Region& region, const Shape& input) {
  const int axis = first_axis_outside(region, input);
  if (axis < 0) return;
  fail_data(
      "expected a window inside the input of shape {}, got [{}, {}) on axis {}, which is "
      "out of bounds",
      to_string(input), region.anchor[axis], region.anchor[axis] + region.extent[axis], axis);
}

Region trimmed(Region region, const Shape& input) {
  for (int axis = 0; axis < input.rank(); ++axis) {
    const int64_t end = region.anchor[axis] + region.extent[axis];
    region.anchor[axis] = std::clamp<int64_t>(region.anchor[axis], 0, input[axis]);
    region.extent[axis] = std::clamp<int64_t>(end, 0, input[axis]) - region.anchor[axis];
  }
  return region;
}

int64_t to_coordinate(double value, std::string_view what) {
  if (!(std::abs(value) <= 0x1p40)) {
    fail_argument("expected {} between -2^40 and 2^40, got {}", what, value);
  }
  return static_cast<int64_t>(value);
}

}  // namespace feedline
