#pragma once

#include "ops/decoders/decoding.h"
#include "ops/view/region.h"

namespace feedline {

/// `decoders.image`, and the base of the decoders that choose a window.
class ImageDecoder : public DecodingOperator {
 public:
  void configure(const NodeSetup& setup) override;
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;

  /// What `plan` decided.
  const DecodePlan& planned(const SampleContext& sample) const { return decoding(sample).plan; }

 protected:
  /// `image` is the whole image's HWC shape.
  virtual Window choose_window(const SampleContext& sample, const Shape& image) const;
  /// Throws unless the region lies inside the image and has all its channels.
  static Window to_window(const Region& region, const Shape& image);

 private:
  void launch_part(std::span<const SampleContext> samples, GpuQueue& queue) const final;

  // Pillow refuses images from the same size on.
  static constexpr int64_t kDefaultMaxPixels = 178'956'970;

  Arg<ImageType> output_type_{this, "output_type", ImageType::rgb,
                              "The colour space to decode to; ANY_DATA keeps the file's channels."};
  Arg<int64_t> max_pixels_{this, "max_pixels", kDefaultMaxPixels,
                           "Larger images are refused before any memory is taken for them."};
};

}  // namespace feedline
