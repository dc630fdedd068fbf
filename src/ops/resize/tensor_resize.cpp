#include "ops/resize/resampling_operator.h"
#include "ops/resize/size_arguments.h"
#include "ops/shared/axes.h"
#include "ops/shared/region.h"
#include "ops/shared/shares.h"

namespace feedline {
namespace {

constexpr const char* kTensorResizeDoc = R"(Resizes chosen axes of any array.

Give `sizes` or `scales`. They and the other lists have one value, or one for each chosen axis, and
`mode` relates only those axes. The axes that change must lie within three neighbouring ones. Types
and filters are those of `resize`.)";

using AllAxes = std::array<ResampleAxis, kMaxRank>;

bool changes(const ResampleAxis& axis) {
  return axis.count != axis.input_extent || axis.origin != 0 || axis.scale != 1;
}

// The axes that change, and a neighbour of a single one: the image kernel takes two.
SpatialShape changing_part(const TensorDesc& input, const AllAxes& axes) {
  const int rank = input.shape.rank();
  int begin = 0, end = rank;
  while (end > 1 && !changes(axes[end - 1])) --end;
  while (begin < end - 1 && !changes(axes[begin])) ++begin;
  if (end - begin > kMaxResampledAxes) {
    fail_argument("expected to resize at most {} neighbouring axes, got axes {} to {}",
                  kMaxResampledAxes, begin, end - 1);
  }
  if (end - begin == 1 && rank > 1) {
    if (begin > 0 && end >= rank - 1) {
      --begin;
    } else {
      ++end;
    }
  }
  return SpatialShape::of_axes(input, begin, end - begin);
}

class TensorResize : public ResamplingOperator {
  void configure(const NodeSetup&) override {
    if (sizes_.given() == scales_.given()) {
      fail_argument("expected either `sizes` or `scales`, got {}",
                    sizes_.given() ? "both" : "neither");
    }
    fit_.configure();
    if (*rounding_name_ == "truncate") {
      rounding_ = SizeRounding::down;
    } else if (*rounding_name_ == "ceil") {
      rounding_ = SizeRounding::up;
    } else if (*rounding_name_ != "round") {
      fail_argument(R"(expected `size_rounding` to be "round", "truncate" or "ceil", got "{}")",
                    *rounding_name_);
    }
  }

  ImageRole image_role() const override { return ImageRole::none; }

  SpatialShape spatial_shape(const SampleContext& sample) const override {
    return changing_part(sample.input(), all_axes(sample));
  }

  ResampleGeometry geometry(const SampleContext& sample, const SpatialShape& shape) const override {
    ResampleGeometry result;
    std::copy_n(all_axes(sample).begin() + shape.first_axis, shape.rank, result.axes.begin());
    return result;
  }

  AllAxes all_axes(const SampleContext& sample) const {
    const TensorDesc& input = sample.input();
    if (input.shape.rank() == 0) fail_argument("expected an array with axes, got a scalar");
    AllAxes all;
    for (int axis = 0; axis < input.shape.rank(); ++axis) {
      all[axis] = ResampleAxis::identity(resizable_extent(input.shape, axis));
    }
    const std::vector<int> axes = chosen_axes(*axes_, *axis_names_, input);
    const auto count = static_cast<int>(axes.size());
    const auto sizes = read_per_axis(sizes_.given() ? sizes_ : scales_, sample, count);
    const auto alignments = read_per_axis(alignment_, sample, count);
    std::array<AxisRequest, kMaxRank> requests;
    for (int i = 0; i < count; ++i) {
      const int extent = all[axes[i]].input_extent;
      requests[i] = {.input_extent = extent,
                     .size = sizes[i] * (sizes_.given() ? 1 : static_cast<float>(extent))};
    }
    fit_.settle(sample, std::span(requests).first(count));
    for (int i = 0; i < count; ++i) {
      all[axes[i]] = to_resample_axis(requests[i], fit_.keeps_scale(), rounding_,
                                      checked_share(alignments[i], alignment_.name()));
    }
    return all;
  }

  SampleArg<std::vector<float>> sizes_{
      this, "sizes",
      "The output's extents. `mode` decides one of 0, and a negative one flips its axis."};
  SampleArg<std::vector<float>> scales_{this, "scales",
                                        "The same as multiples of the input's extents."};
  Arg<std::vector<int>> axes_{this, "axes", "The chosen axes; by default all of them."};
  Arg<Layout> axis_names_{this, "axis_names", "The same axes as letters of the layout."};
  SampleArg<std::vector<float>> alignment_{this,
                                           "alignment",
                                           {0.5F},
                                           "The point of the region that stays in place when a "
                                           "size is rounded, from 0 (start) to 1 (end)."};
  Arg<std::string> rounding_name_{
      this, "size_rounding", "round",
      R"(How a fractional size becomes an extent: "round", "truncate" or "ceil".)"};
  FitArguments fit_{this};
  SizeRounding rounding_ = SizeRounding::nearest;
};

FEEDLINE_OPERATOR(TensorResize, Schema("experimental.tensor_resize", kTensorResizeDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
