#pragma once

#include "ops/decoders/decoding.h"
#include "ops/shared/region.h"

namespace feedline {

/// `decoders.image`, and the base of the decoders that choose a window.
class ImageDecoder : public DecodingOperator {
 public:
  explicit ImageDecoder(bool adjusts_orientation = false);

  void configure(const NodeSetup& setup) override;
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;

  /// What `plan` decided.
  const DecodePlan& planned(const SampleContext& sample) const { return decoding(sample).plan; }
  /// Whether every file gives 8 bits and at most 4 channels, which is what fused chains handle.
  bool gives_plain_images() const;

 protected:
  /// `image` is the whole upright image's HWC shape.
  virtual Window choose_window(const SampleContext& sample, const Shape& image) const;
  /// Throws unless the region lies inside the image and has all its channels.
  static Window to_window(const Region& region, const Shape& image);

 private:
  void launch_part(std::span<const SampleContext> samples, GpuQueue& queue) const final;
  void check_size(const ImageInfo& info) const;
  void check_indices(const ImageInfo& info) const;

  Arg<ImageType> output_type_{this, "output_type", ImageType::rgb,
                              "The colour space to decode to; ANY_DATA keeps the file's channels."};
  Arg<DType> dtype_{this, "dtype", DType::uint8,
                    "The type of the samples. White is an integer type's largest value, or 1.0."};
  Arg<bool> alpha_{this, "alpha", false,
                   "Whether to end each pixel with alpha, which is opaque if the file has none."};
  Arg<bool> palette_indices_{this, "palette_indices", false,
                             "For masks: gives one channel with a palette image's indices, or a "
                             "grey image's values, not scaled to `dtype`."};
  Arg<bool> allow_truncated_{this, "allow_truncated", false,
                             "Whether to decode what there is of a file that is cut short."};
  Arg<int64_t> max_pixels_{this, "max_pixels",
                           "Larger images are refused before any memory is taken for them. By "
                           "default the process's limit, which starts at 178,956,970."};
  Arg<bool> adjust_orientation_;
};

/// A decoder's twin under `experimental`, which by default turns images upright.
template <class Decoder>
struct Upright final : Decoder {
  Upright() : Decoder(true) {}
};

Schema upright_schema(Schema plain);

}  // namespace feedline

/// Registers a decoder and its twin.
#define FEEDLINE_IMAGE_DECODER(Class, ...) \
  FEEDLINE_OPERATOR(Class, __VA_ARGS__);   \
  using Upright##Class = Upright<Class>;   \
  FEEDLINE_OPERATOR(Upright##Class, upright_schema(__VA_ARGS__))
