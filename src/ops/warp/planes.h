#pragma once

#include "feedline/arguments.h"
#include "kernels/warp/warp.h"
#include "ops/shared/spatial_shape.h"

namespace feedline {

/// A sample as a stack of images or volumes with interleaved channels. There is a plane for each
/// frame, and for each channel if channels come first.
class Planes {
 public:
  explicit Planes(const TensorDesc& sample);

  const Layout& layout() const { return spatial_.layout; }
  bool is_volume() const { return spatial_.rank == 3; }
  const warp::Extents& size() const { return size_; }
  /// Within a plane.
  int interleaved_channels() const { return static_cast<int>(spatial_.channels); }
  int64_t count() const { return spatial_.outer; }
  int64_t frames() const { return outer_extent('F'); }
  int64_t channels() const { return outer_extent('C') * spatial_.channels; }
  int64_t frame_of(int64_t plane) const { return outer_index('F', plane); }
  int64_t first_channel_of(int64_t plane) const { return outer_index('C', plane); }

  /// The sample, with planes of another size and type.
  TensorDesc resized(const warp::Extents& size, DType type) const;
  /// Rounds a `size` argument, which lists the outermost axis first.
  warp::Extents read_size(const std::vector<float>& size) const;
  /// Throws for a volume.
  void require_images() const;
  /// Throws if there would be output pixels, but nothing to take them from.
  void check_has_source(const warp::Extents& output, bool has_fill) const;

 private:
  int64_t outer_extent(char letter) const;
  int64_t outer_index(char letter, int64_t plane) const;

  Shape shape_;
  SpatialShape spatial_;
  warp::Extents size_;
};

/// Whether a warp interpolates. Throws unless it is to be linear or take the nearest pixel.
bool is_linear_warp(const Arg<InterpType>& interp);

}  // namespace feedline
