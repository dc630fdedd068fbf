#include "ops/decoders/image_decoder.h"
#include "ops/shared/slice_arguments.h"

namespace feedline {
namespace {

class ImageSlice : public ImageDecoder {
 public:
  using ImageDecoder::ImageDecoder;

  void configure(const NodeSetup& setup) override {
    ImageDecoder::configure(setup);
    slice_.check(setup);
  }

 private:
  Window choose_window(const SampleContext& sample, const Shape& image) const override {
    return to_window(slice_.region(sample, image, "HWC"), image);
  }

  SliceArguments slice_{this};
};

FEEDLINE_IMAGE_DECODER(ImageSlice,
                       DecodingOperator::schema(
                           "decoders.image_slice",
                           "`decoders.image` followed by `slice`, of the height and the width.\n\n"
                           "The window's start and shape may also be given as two more inputs.")
                           .inputs(1, 3, {InputUse::encoded, InputUse::parameter}));

}  // namespace
}  // namespace feedline
