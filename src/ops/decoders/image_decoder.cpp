#include "ops/decoders/image_decoder.h"

#include "core/fail.h"
#include "core/limits.h"

namespace feedline {

ImageDecoder::ImageDecoder(bool adjusts_orientation)
    : adjust_orientation_{this, "adjust_orientation", adjusts_orientation,
                          "Whether to turn the image upright, as its EXIF data says. A crop then "
                          "refers to the upright image."} {}

void ImageDecoder::configure(const NodeSetup&) {
  if (max_pixels_.value_or(1) < 1) {
    fail_argument("expected `max_pixels` of 1 or more, got {}", *max_pixels_);
  }
  if (*dtype_ == DType::boolean) fail_argument("expected a numeric `dtype`, got bool");
  const bool has_colors =
      output_type_.given() && *output_type_ != ImageType::gray && *output_type_ != ImageType::any;
  if (*palette_indices_ && (has_colors || *alpha_)) {
    fail_argument("expected one channel with `palette_indices`, got {}",
                  has_colors ? "an `output_type` with colours" : "`alpha`");
  }
}

bool ImageDecoder::gives_plain_images() const {
  return *dtype_ == DType::uint8 && (*output_type_ != ImageType::any || *palette_indices_);
}

void ImageDecoder::check_size(const ImageInfo& info) const {
  const int64_t pixels = int64_t{info.width} * info.height;
  // A pixel of many channels counts once for each four of them.
  const int weight = (info.channels + 3) / 4;
  const int64_t most = max_pixels_.value_or(limit_of(Limit::pixels)) / weight;
  if (pixels <= most) return;
  fail_data("expected an image of at most {} pixels, got {}x{} ({}){}; {}", most, info.width,
            info.height, pixels, weight > 1 ? fmt::format(" with {} channels", info.channels) : "",
            max_pixels_.given() ? "raise the argument `max_pixels` to allow it"
                                : how_to_raise(Limit::pixels));
}

void ImageDecoder::check_indices(const ImageInfo& info) const {
  if (!info.has_palette && !info.is_gray()) {
    fail_data("expected a palette or grey image for `palette_indices`, got {} channels of colour",
              info.channels);
  }
  if (*dtype_ != info.dtype && size_of(*dtype_) <= size_of(info.dtype)) {
    fail_data("expected a `dtype` that holds the image's {} values, got {}", to_string(info.dtype),
              to_string(*dtype_));
  }
}

void ImageDecoder::plan(const SampleContext& sample) const {
  const Bytes file = encoded_bytes(sample.input());
  DecodePlan& plan = decoding(sample).plan;
  plan.info = probe_image(file);
  check_size(plan.info);
  if (*palette_indices_) check_indices(plan.info);
  plan.orientation = find_orientation(file, plan.info, *adjust_orientation_);
  plan.dtype = *dtype_;
  plan.options = {.type = *palette_indices_ ? ImageType::gray : *output_type_,
                  .wide = *dtype_ != DType::uint8,
                  .alpha = *alpha_,
                  .indices = *palette_indices_,
                  .allow_truncated = *allow_truncated_};
  plan.window = choose_window(sample, plan.upright_shape());
  sample.plan_output({plan.dtype, {plan.window.height, plan.window.width, plan.channels()}, "HWC"});
}

void ImageDecoder::run(const SampleContext& sample) const {
  decode_on_cpu(sample, sample.output().as<uint8_t>());
}

void ImageDecoder::launch_part(std::span<const SampleContext> samples, GpuQueue& queue) const {
  for (const SampleContext& sample : samples) {
    decoding(sample).on_gpu = sample.output().as<uint8_t>();
  }
  launch_decoding(samples, queue);
}

Window ImageDecoder::choose_window(const SampleContext&, const Shape& image) const {
  return {0, 0, static_cast<int>(image[1]), static_cast<int>(image[0])};
}

Window ImageDecoder::to_window(const Region& region, const Shape& image) {
  check_inside(region, image);
  if (region.extent[2] != image[2]) {
    fail_argument("expected a window with all {} channels, got {}; use `slice` after decoding",
                  image[2], region.extent[2]);
  }
  return {static_cast<int>(region.anchor[1]), static_cast<int>(region.anchor[0]),
          static_cast<int>(region.extent[1]), static_cast<int>(region.extent[0])};
}

Schema upright_schema(Schema plain) {
  plain.doc = fmt::format("`{}`, with `adjust_orientation` on by default.", plain.name);
  plain.name = "experimental." + plain.name;
  return plain;
}

namespace {

FEEDLINE_IMAGE_DECODER(
    ImageDecoder, DecodingOperator::schema(
                      "decoders.image",
                      "Decodes image files to HWC arrays, with Pillow's pixels.\n\n"
                      "The format is told from the contents: JPEG, PNG, WebP, TIFF, BMP, GIF, PNM, "
                      "JPEG 2000 or AVIF. With `device=\"mixed\"` the images "
                      "are made on the GPU; the bytes are the same either way. A crop that follows "
                      "is pushed into the decoder, which then computes only the pixels needed."));

}  // namespace
}  // namespace feedline
