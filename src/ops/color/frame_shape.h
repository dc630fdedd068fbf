#pragma once

#include "feedline/operator.h"
#include "kernels/pixel/job.h"

namespace feedline {

/// A sample seen as frames, each with up to three spatial axes and channels first or last.
/// A plane is one frame, or one channel of one frame if the channels come first.
struct FrameShape {
  Layout layout;
  int first_axis = 0;  ///< Where the spatial axes start in the sample's shape.
  int rank = 0;
  int depth = 1, height = 1, width = 1;  ///< The spatial axes are the last `rank` of these.
  int64_t frames = 1;
  int64_t channels = 1;
  bool has_planar_channels = false;

  /// With no layout, every axis is spatial. Throws if a frame has 2^31 elements or more.
  static FrameShape of(const TensorDesc& sample);
  /// With no layout, the sample is HW, HWC, FHWC or FDHWC.
  static FrameShape of_images(const TensorDesc& sample);

  int64_t pixels() const { return int64_t{depth} * height * width; }
  bool is_empty() const { return frames * pixels() * channels == 0; }
  int planes_in_frame() const { return has_planar_channels ? static_cast<int>(channels) : 1; }
  int plane_channels() const { return has_planar_channels ? 1 : static_cast<int>(channels); }
  int64_t plane_size() const { return pixels() * plane_channels(); }
};

/// One frame of a sample. Calling it reads an argument.
struct SampleFrame {
  const SampleContext& sample;
  const FrameShape& shape;
  int64_t index;

  template <class T>
  T operator()(const SampleArg<T>& argument) const {
    return argument.at_frame(sample, index, shape.frames);
  }

  /// How many planes of the sample lie before one of this frame's.
  int64_t plane(int number) const;
  /// Calls `use` with the offset, in elements, of each 2D slice of each of the frame's planes.
  template <class Use>
  void for_each_slice(const Use& use) const {
    for (int number = 0; number < shape.planes_in_frame(); ++number) {
      for (int z = 0; z < shape.depth; ++z) {
        use((plane(number) * shape.depth + z) * (shape.plane_size() / shape.depth));
      }
    }
  }
  /// The frame's pixels, on their way to the output.
  pixel::Run pixels() const;
};

void require_uint8(const TensorDesc& input);
/// What Pillow's modes L and RGB hold.
void require_gray_or_rgb(const TensorDesc& input, const FrameShape& shape);
void require_channels(const TensorDesc& input, const FrameShape& shape, int channels);

}  // namespace feedline
