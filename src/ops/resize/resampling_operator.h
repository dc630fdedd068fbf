#pragma once

#include "feedline/operator.h"
#include "ops/resize/filter_arguments.h"
#include "ops/shared/image_step.h"
#include "ops/shared/spatial_shape.h"

namespace feedline {

/// How one sample is resampled: a crop, and then an axis for each spatial dimension.
struct ResampleGeometry {
  /// The crop's extents are the axes' `input_extent`s.
  PerAxis<int> crop_start{};
  PerAxis<ResampleAxis> axes;
};

/// The family of operators that resample their first input. An operator supplies the geometry; the
/// family owns the filter and type arguments, both devices' kernels and the fusion.
class ResamplingOperator : public Operator, public ImageStep {
 public:
  void plan(const SampleContext& sample) const override;
  void run(const SampleContext& sample) const override;
  void launch(const BatchContext& batch) const override;

  ImageRole image_role() const override;
  void describe_edit(const SampleContext& sample, ImageEdit& edit) const override;

 protected:
  /// Which axes are resampled. By default the layout says.
  virtual SpatialShape spatial_shape(const SampleContext& sample) const {
    return SpatialShape::of(sample.input());
  }
  /// The axes' filters need not be set.
  virtual ResampleGeometry geometry(const SampleContext& sample,
                                    const SpatialShape& shape) const = 0;

  /// The input's shape, once the sample is planned.
  static const SpatialShape& planned_shape(const SampleContext& sample);

 private:
  FilterArguments filters_{this};
  Arg<DType> dtype_{this, "dtype",
                    "The output's type: the input's, which is the default, or float32, which is "
                    "neither rounded nor clamped."};
};

}  // namespace feedline
