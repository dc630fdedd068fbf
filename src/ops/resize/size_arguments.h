#pragma once

#include "feedline/operator.h"
#include "ops/resize/size_rules.h"
#include "ops/resize/spatial_shape.h"

namespace feedline {

/// The arguments that choose the part of the input that is resized.
class RegionArguments {
 public:
  explicit RegionArguments(Operator* owner);

  /// Call from `configure`.
  void check() const;
  /// Sets the input's extents and region.
  PerAxis<AxisRequest> regions(const SampleContext& sample, const SpatialShape& shape) const;

 private:
  SampleArg<std::vector<float>> start_;
  SampleArg<std::vector<float>> end_;
  Arg<bool> relative_;
};

/// The arguments that give the output's size, and the region that it shows.
class SizeArguments {
 public:
  explicit SizeArguments(Operator* owner);

  /// Call from `configure`.
  void configure();
  /// The first `shape.rank` axes, with their filters left to the caller.
  PerAxis<ResampleAxis> axes(const SampleContext& sample, const SpatialShape& shape) const;

 private:
  PerAxis<float> requested_sizes(const SampleContext& sample, int rank) const;

  SampleArg<std::vector<float>> size_;
  SampleArg<float> x_;
  SampleArg<float> y_;
  SampleArg<float> z_;
  SampleArg<float> shorter_;
  SampleArg<float> longer_;
  Arg<std::string> mode_name_;
  Arg<std::vector<float>> max_size_;
  Arg<bool> subpixel_scale_;
  RegionArguments region_;
  ResizeMode mode_ = ResizeMode::standard;
};

}  // namespace feedline
