// How an operator describes its work on an image, so that a chain of them becomes one decoder call
// and one resampling kernel. A fused operator still plans as usual; only its `run` or `launch` is
// replaced, by work that must give the same bytes.
#pragma once

#include "feedline/context.h"
#include "kernels/resample/image.h"

namespace feedline {

/// What one operator does to an 8-bit HWC image of 1 to 4 channels, in the order of the fields.
struct ImageEdit {
  /// Starts as the whole input, and lies inside it. A later resampling sees nothing outside it.
  Window crop;
  /// For `ImageRole::resample`: both axes, in the crop's coordinates, with no `mirror_input`.
  ResampleAxis x, y;
  bool flip_x = false;
  bool flip_y = false;
  /// For `ImageRole::normalize`: every field but `data`.
  ImageOutput output;
};

enum class ImageRole : int8_t {
  none,       ///< With these arguments it cannot fuse: it may pad, say, or change the type.
  view,       ///< Crops or flips. The result is again an 8-bit HWC image.
  resample,   ///< May also resize. The result is again an 8-bit HWC image.
  normalize,  ///< Crops, flips and normalizes, and so ends a chain.
};

/// A second base class for operators whose first input is the image.
class ImageStep {
 public:
  virtual ~ImageStep() = default;
  /// Decided from the constant arguments, for an input that is known to be an 8-bit HWC image.
  virtual ImageRole image_role() const = 0;
  /// Called after `plan`, with the operator's own context, and so with its `state`.
  virtual void describe_edit(const SampleContext& sample, ImageEdit& edit) const = 0;
};

}  // namespace feedline
