#pragma once

#include "core/window.h"
#include "ops/shared/image_step.h"

namespace feedline {

/// The sum of a chain of edits: a window of the source, and one resampling of it.
class ImageRecipe {
 public:
  ImageRecipe() = default;
  /// Adds the edits of `steps`, which produce the last inputs of `sample`.
  ImageRecipe(int width, int height, int channels, const SampleContext& sample,
              std::span<const ImageStep* const> steps);

  /// The part of the source that the result depends on.
  Window needed() const { return needed_; }
  /// Whether the result is just `needed()`.
  bool only_crops() const { return only_crops_; }
  /// `pixels` is the corner of `needed()`.
  ImageResampleJob job(const uint8_t* pixels, int64_t row_stride, void* output) const;

 private:
  ImageResampleJob job_;
  Window needed_;
  bool only_crops_ = true;
};

}  // namespace feedline
