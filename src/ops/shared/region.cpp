#include "ops/shared/region.h"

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

int64_t end_of(const Region& region, int axis) { return region.anchor[axis] + region.extent[axis]; }

bool overlap(const Region& a, const Region& b) {
  for (int axis = 0; axis < a.extent.rank(); ++axis) {
    if (std::max(a.anchor[axis], b.anchor[axis]) >= std::min(end_of(a, axis), end_of(b, axis))) {
      return false;
    }
  }
  return true;
}

// Outer axes are cut first, which keeps rows long.
void add_surroundings(const Region& hole, Region rest, std::vector<Region>& parts) {
  for (int axis = 0; axis < rest.extent.rank(); ++axis) {
    const int64_t begin = std::max(rest.anchor[axis], hole.anchor[axis]);
    const int64_t end = std::min(end_of(rest, axis), end_of(hole, axis));
    Region before = rest, after = rest;
    before.extent[axis] = begin - rest.anchor[axis];
    after.anchor[axis] = end;
    after.extent[axis] = end_of(rest, axis) - end;
    if (before.extent[axis] > 0) parts.push_back(before);
    if (after.extent[axis] > 0) parts.push_back(after);
    rest.anchor[axis] = begin;
    rest.extent[axis] = end - begin;
  }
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

void cut_out(const Region& hole, std::vector<Region>& regions) {
  for (size_t i = regions.size(); i-- > 0;) {
    const Region region = regions[i];
    if (!overlap(region, hole)) continue;
    regions[i] = regions.back();
    regions.pop_back();
    add_surroundings(hole, region, regions);
  }
}

int64_t to_coordinate(double value, std::string_view what) {
  if (!(std::abs(value) <= 0x1p40)) {
    fail_argument("expected {} between -2^40 and 2^40, got {}", what, value);
  }
  return static_cast<int64_t>(value);
}

}  // namespace feedline
