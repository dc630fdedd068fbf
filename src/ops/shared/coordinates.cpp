#include "ops/shared/coordinates.h"

#include <cmath>

#include "core/fail.h"

namespace feedline {

Coordinates Coordinates::from_arguments(const SampleContext& sample,
                                        const SampleArg<std::vector<int64_t>>& absolute,
                                        const SampleArg<std::vector<float>>& relative) {
  const auto widened = [](const auto& list) {
    return std::vector<double>(list.begin(), list.end());
  };
  if (absolute.given()) return {absolute.name(), widened(absolute(sample)), false};
  if (relative.given()) return {relative.name(), widened(relative(sample)), true, true};
  return {};
}

Region region_from(const Coordinates& start, const Coordinates& shape, const Coordinates& end,
                   std::vector<int> sliced, const Shape& input) {
  if (sliced.empty()) {
    for (int axis = 0; axis < input.rank(); ++axis) sliced.push_back(axis);
  }
  for (const Coordinates* list : {&start, &shape, &end}) {
    if (list->given() && list->values.size() != 1 && list->values.size() != sliced.size()) {
      fail_argument("expected `{}` to have one value for each of {} axes, got {}", list->name,
                    sliced.size(), list->values.size());
    }
  }

  Region region = whole_region(input);
  for (size_t i = 0; i < sliced.size(); ++i) {
    const int axis = sliced[i];
    const auto extent = static_cast<double>(input[axis]);
    const double from = start.given() ? start.absolute(i, extent) : 0;
    double to = end.given() ? end.absolute(i, extent) : extent;
    if (shape.given()) {
      to = start.relative && shape.relative ? (start[i] + shape[i]) * extent
                                            : from + shape.absolute(i, extent);
    }
    if (shape.given() ? shape[i] < 0 : to < from) {
      fail_argument("expected a window that ends after it starts, got {} to {} on axis {}", from,
                    to, axis);
    }
    region.anchor[axis] = to_coordinate(std::round(from), "the window's start");
    region.extent[axis] = std::max<int64_t>(
        to_coordinate(std::round(to), "the window's end") - region.anchor[axis], 0);
  }
  return region;
}

}  // namespace feedline
