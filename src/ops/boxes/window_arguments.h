#pragma once

#include <optional>

#include "ops/boxes/boxes.h"

namespace feedline {

/// A candidate for a crop.
struct CropWindow {
  Box shares;  ///< In shares of the image.
  /// As the operator gives them: in pixels if the size is fixed, else in shares.
  std::array<float, Box::kMaxDimensions> anchor{0, 0, 0}, extent{1, 1, 1};
};

/// The arguments that shape the windows which `random_bbox_crop` tries.
class WindowArguments {
 public:
  /// Extents in the order x, y, z.
  using Extents = std::array<double, Box::kMaxDimensions>;
  /// What the arguments say about one sample.
  struct Sizes {
    int dimensions;
    Extents image{1, 1, 1}, window{1, 1, 1};
  };

  explicit WindowArguments(Operator* owner);

  /// Call from `configure`.
  void check() const;
  bool is_fixed() const { return crop_shape_.given(); }
  Sizes sizes(const SampleContext& sample, int dimensions) const;
  /// Nothing if the draw has an aspect ratio that is not allowed.
  std::optional<CropWindow> draw(const Sizes& sizes, RandomStream& random) const;

 private:
  Extents read(const SampleArg<std::vector<int>>& shape, const SampleContext& sample,
               int dimensions) const;
  bool fit_aspect_ratios(Extents& pixels, int dimensions) const;

  Arg<std::vector<double>> scaling_, aspect_ratio_;
  SampleArg<std::vector<int>> crop_shape_, input_shape_;
  Arg<Layout> shape_layout_;
};

}  // namespace feedline
