#pragma once

#include <span>

#include "codecs/image.h"
#include "feedline/gpu_queue.h"
#include "feedline/shape.h"

namespace feedline {

/// Which pixels of a file are wanted, and in what form. A codec gives the *decoded* pixels, as the
/// file stores them. Where that is not yet the result, one copy *finishes* them: it turns them
/// upright, converts their type and appends an opaque alpha.
struct DecodePlan {
  ImageInfo info;
  Orientation orientation;
  Window window;  ///< Of the upright image.
  DecodeOptions options;
  DType dtype = DType::uint8;

  int channels() const {
    return decoded_channels(info, options) +
           (options.alpha && info.transparency == Transparency::none);
  }
  Shape upright_shape() const {
    if (orientation.transposes) return {info.width, info.height, channels()};
    return {info.height, info.width, channels()};
  }
  size_t pixels() const { return size_t{1} * window.width * window.height; }
  size_t bytes() const { return pixels() * channels() * size_of(dtype); }

  Window decoded_window() const {
    return stored_window(window, orientation, info.width, info.height);
  }
  size_t decoded_bytes() const {
    return pixels() * decoded_channels(info, options) * size_of(decoded_dtype(info, options));
  }
  bool needs_finishing() const {
    return orientation != Orientation{} || dtype != decoded_dtype(info, options) ||
           channels() != decoded_channels(info, options);
  }
};

struct Finishing {
  const DecodePlan* plan = nullptr;  ///< With some pixels.
  const uint8_t* decoded = nullptr;
  uint8_t* result = nullptr;
};

void finish_image(const Finishing& image);
void finish_images(std::span<const Finishing> images, GpuQueue& queue);

}  // namespace feedline
