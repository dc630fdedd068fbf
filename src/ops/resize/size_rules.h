// From the sizes that a user asks for to an output's extents. Sizes are fractional until the end;
// 0 leaves one open, and a negative one flips its axis.
#pragma once

#include <span>

#include "kernels/resample/axis.h"

namespace feedline {

enum class ResizeMode : int8_t { standard, stretch, not_larger, not_smaller };

enum class SizeRounding : int8_t { nearest, down, up };

/// What is known of one spatial axis. These are floats because their rounding decides the extent
/// of an output that lies halfway between two.
struct AxisRequest {
  int input_extent = 0;
  float start = 0;  ///< The region of the input. It is flipped if it ends before it starts.
  float end = 0;
  float size = 0;
  float max_size = 0;  ///< No limit unless positive.
};

/// Fills in the open sizes, and applies the mode and the limits. With no size at all, the region
/// keeps its own, whatever the limits.
void settle_sizes(ResizeMode mode, std::span<AxisRequest> axes);

/// Rounds a settled size. With `keep_scale`, the region grows or shrinks to make up for the
/// rounding, about the point that lies `alignment` of the way along the output. The filter is left
/// to the caller.
ResampleAxis to_resample_axis(const AxisRequest& request, bool keep_scale,
                              SizeRounding rounding = SizeRounding::nearest,
                              double alignment = 0.5);

}  // namespace feedline
