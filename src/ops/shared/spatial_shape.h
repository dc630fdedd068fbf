#pragma once

#include <array>

#include "feedline/batch.h"
#include "kernels/resample/tensor.h"

namespace feedline {

/// Far beyond real images, and small enough for the kernels' 32-bit positions.
inline constexpr int kMaxResizeExtent = 1 << 27;

/// A value for each spatial axis, outermost first.
template <class T>
using PerAxis = std::array<T, kMaxResampledAxes>;

/// A sample seen as frames or planes, then two or three spatial axes, then channels.
struct SpatialShape {
  Layout layout;       ///< The sample's, or the usual one for its rank.
  int first_axis = 0;  ///< Where the spatial axes start in the sample's shape.
  int rank = 0;
  PerAxis<int> extents{};
  int64_t outer = 1;
  int64_t channels = 1;

  /// Throws for a layout that cannot be resized.
  static SpatialShape of(const TensorDesc& sample);
  /// With the given axes as the spatial ones, of which there may be just one.
  static SpatialShape of_axes(const TensorDesc& sample, int first_axis, int rank);
};

/// Throws if the extent is above `kMaxResizeExtent`.
int resizable_extent(const Shape& shape, int axis);

}  // namespace feedline
