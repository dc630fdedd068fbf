#pragma once

#include "feedline/operator.h"
#include "ops/resize/size_rules.h"
#include "ops/shared/spatial_shape.h"

namespace feedline {

/// The values for `count` axes; one number stands for all. Throws if one is NaN or absurdly large.
std::array<float, kMaxRank> read_per_axis(const SampleArg<std::vector<float>>& argument,
                                          const SampleContext& sample, int count);

/// The arguments that choose the part of the input that is resized, and fit it to a size.
class FitArguments {
 public:
  explicit FitArguments(Operator* owner);

  /// Call from `configure`.
  void configure();
  /// For an argument that implies a mode. Throws if the user chose one too.
  void imply_mode(ResizeMode mode, std::string_view argument);
  /// Completes requests that have their `input_extent` and `size`.
  void settle(const SampleContext& sample, std::span<AxisRequest> requests) const;
  bool keeps_scale() const { return *subpixel_scale_; }

 private:
  Arg<std::string> mode_name_;
  Arg<std::vector<float>> max_size_;
  Arg<bool> subpixel_scale_;
  SampleArg<std::vector<float>> start_;
  SampleArg<std::vector<float>> end_;
  Arg<bool> relative_;
  ResizeMode mode_ = ResizeMode::standard;
};

/// The arguments that give an image's or a volume's size, and the region that it shows.
class SizeArguments {
 public:
  explicit SizeArguments(Operator* owner);

  /// Call from `configure`.
  void configure();
  /// The first `shape.rank` axes, with their filters left to the caller.
  PerAxis<ResampleAxis> axes(const SampleContext& sample, const SpatialShape& shape) const;

 private:
  std::array<float, kMaxRank> requested_sizes(const SampleContext& sample, int rank) const;

  SampleArg<std::vector<float>> size_;
  SampleArg<float> x_;
  SampleArg<float> y_;
  SampleArg<float> z_;
  SampleArg<float> shorter_;
  SampleArg<float> longer_;
  FitArguments fit_;
};

}  // namespace feedline
