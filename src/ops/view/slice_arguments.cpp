#include "ops/view/slice_arguments.h"

#include <cmath>

#include "core/fail.h"
#include "ops/view/axes.h"

namespace feedline {
namespace {

// One number for each sliced axis, or one for all, however the user gave them.
struct Coordinates {
  std::string_view name;  // Empty if the user gave none.
  std::vector<double> values;
  bool relative = false;
  // DALI scales named arguments in float and inputs in double, which decides how halves round.
  bool in_float = false;

  bool given() const { return !name.empty(); }
  double operator[](size_t i) const { return values[values.size() == 1 ? 0 : i]; }
  double absolute(size_t i, double extent) const {
    if (!relative) return (*this)[i];
    return in_float ? static_cast<float>((*this)[i]) * static_cast<float>(extent)
                    : (*this)[i] * extent;
  }
};

Coordinates from_arguments(const SampleContext& sample,
                           const SampleArg<std::vector<int64_t>>& absolute,
                           const SampleArg<std::vector<float>>& relative) {
  const auto widened = [](const auto& list) {
    return std::vector<double>(list.begin(), list.end());
  };
  if (absolute.given()) return {absolute.name(), widened(absolute(sample)), false};
  if (relative.given()) return {relative.name(), widened(relative(sample)), true, true};
  return {};
}

Coordinates from_input(const Tensor& input, std::string_view name, bool normalized) {
  return {name, read_tensor<std::vector<double>>(input, name),
          normalized && is_floating(input.dtype)};
}

}  // namespace

SliceArguments::SliceArguments(Operator* owner)
    : axes_(owner, "axes", {1, 0},
            "The axes that the coordinates refer to, in their order; negative ones count from the "
            "last. An empty list means all axes."),
      axis_names_(owner, "axis_names", "WH", "The same axes as letters of the layout."),
      start_(owner, "start", "The first index on each axis."),
      rel_start_(owner, "rel_start", "`start` as a share of the input's extent."),
      end_(owner, "end", "One past the last index on each axis."),
      rel_end_(owner, "rel_end", "`end` as a share of the input's extent."),
      shape_(owner, "shape", "The window's extent on each axis."),
      rel_shape_(owner, "rel_shape", "`shape` as a share of the input's extent."),
      normalized_anchor_(owner, "normalized_anchor", true,
                         "Whether a floating-point second input, the start, holds shares of the "
                         "input's extents. Integers are always indices."),
      normalized_shape_(owner, "normalized_shape", true,
                        "The same for the third input, the shape.") {}

void SliceArguments::check(const NodeSetup& setup) const {
  const int starts = start_.given() + rel_start_.given();
  const int ends = end_.given() + rel_end_.given() + shape_.given() + rel_shape_.given();
  if (starts > 1) fail_argument("expected either `start` or `rel_start`, got both");
  if (ends > 1) {
    fail_argument("expected at most one of `end`, `rel_end`, `shape` and `rel_shape`, got {}",
                  ends);
  }
  if (axes_.given() && axis_names_.given()) {
    fail_argument("expected either `axes` or `axis_names`, got both");
  }
  if (setup.input_count == 1 && starts + ends == 0) {
    fail_argument(
        "expected a window, in arguments such as `start` and `shape` or in two more inputs, got "
        "none");
  }
  if (setup.input_count == 2) {
    fail_argument("expected inputs for both the anchor and the shape, got only the anchor");
  }
  if (setup.input_count == 3 && starts + ends > 0) {
    fail_argument("expected the window either in inputs or in named arguments, got both");
  }
}

std::vector<int> SliceArguments::axes(const SampleContext& sample, int rank,
                                      const Layout& layout) const {
  const bool by_name = axis_names_.given() || (!axes_.given() && !layout.empty());
  std::vector<int> axes =
      by_name ? named_axes(*axis_names_, layout) : checked_axes(axes_(sample), rank);
  if (axes.empty()) {
    for (int axis = 0; axis < rank; ++axis) axes.push_back(axis);
  }
  return axes;
}

Region SliceArguments::region(const SampleContext& sample, const Shape& input,
                              const Layout& layout) const {
  const bool positional = sample.input_count() == 3;
  const Coordinates start = positional ? from_input(sample.input(1), "anchor", *normalized_anchor_)
                                       : from_arguments(sample, start_, rel_start_);
  const Coordinates shape = positional ? from_input(sample.input(2), "shape", *normalized_shape_)
                                       : from_arguments(sample, shape_, rel_shape_);
  const Coordinates end = from_arguments(sample, end_, rel_end_);
  const std::vector<int> sliced = axes(sample, input.rank(), layout);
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
