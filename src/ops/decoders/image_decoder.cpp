#include "ops/decoders/image_decoder.h"

#include "core/fail.h"

namespace feedline {

void ImageDecoder::configure(const NodeSetup&) {
  if (*max_pixels_ < 1) fail_argument("expected `max_pixels` of 1 or more, got {}", *max_pixels_);
}

void ImageDecoder::plan(const SampleContext& sample) const {
  DecodePlan& plan = decoding(sample).plan;
  plan.info = probe_image(encoded_bytes(sample.input()));
  plan.type = *output_type_;
  const int64_t pixels = int64_t{plan.info.width} * plan.info.height;
  if (pixels > *max_pixels_) {
    fail_data(
        "expected an image of at most {} pixels, got {}x{} ({}); raise `max_pixels` to allow it",
        *max_pixels_, plan.info.width, plan.info.height, pixels);
  }
  plan.window = choose_window(sample, {plan.info.height, plan.info.width, plan.channels()});
  sample.plan_output(
      {DType::uint8, {plan.window.height, plan.window.width, plan.channels()}, "HWC"});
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

namespace {

FEEDLINE_OPERATOR(ImageDecoder,
                  DecodingOperator::schema(
                      "decoders.image",
                      "Decodes JPEG and PNG files to 8-bit HWC images, with Pillow's pixels.\n\n"
                      "The format is told from the contents. With `device=\"mixed\"` the images "
                      "are made on the GPU; the bytes are the same either way. A crop that follows "
                      "is pushed into the decoder, which then computes only the pixels needed."));

}  // namespace
}  // namespace feedline
