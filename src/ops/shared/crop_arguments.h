#pragma once

#include "feedline/operator.h"
#include "ops/shared/region.h"

namespace feedline {

/// A window given by its size and its relative position, on the axes named D, H and W.
class CropArguments {
 public:
  explicit CropArguments(Operator* owner);

  /// Call from `configure`.
  void check(const NodeSetup& setup) const;
  Region region(const SampleContext& sample, const Shape& input, const Layout& layout) const;

 private:
  /// Depth, height and width; zero keeps the input's.
  std::array<float, 3> size(const SampleContext& sample) const;

  SampleArg<std::vector<float>> crop_;
  SampleArg<float> depth_, height_, width_;
  SampleArg<float> x_, y_, z_;
  Arg<std::string> rounding_;
};

}  // namespace feedline
