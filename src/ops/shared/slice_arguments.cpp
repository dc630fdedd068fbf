#include "ops/shared/slice_arguments.h"

#include "core/fail.h"
#include "ops/shared/axes.h"
#include "ops/shared/coordinates.h"

namespace feedline {
namespace {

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
  return by_name ? named_axes(*axis_names_, layout) : checked_axes(axes_(sample), rank);
}

Region SliceArguments::region(const SampleContext& sample, const Shape& input,
                              const Layout& layout) const {
  const bool positional = sample.input_count() == 3;
  const Coordinates start = positional ? from_input(sample.input(1), "anchor", *normalized_anchor_)
                                       : Coordinates::from_arguments(sample, start_, rel_start_);
  const Coordinates shape = positional ? from_input(sample.input(2), "shape", *normalized_shape_)
                                       : Coordinates::from_arguments(sample, shape_, rel_shape_);
  const Coordinates end = Coordinates::from_arguments(sample, end_, rel_end_);
  const std::vector<int> sliced = axes(sample, input.rank(), layout);
  return region_from(start, shape, end, sliced, input);
}

}  // namespace feedline
