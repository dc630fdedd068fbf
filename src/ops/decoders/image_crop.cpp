#include "ops/decoders/image_decoder.h"
#include "ops/shared/crop_arguments.h"

namespace feedline {
namespace {

class ImageCrop : public ImageDecoder {
 public:
  using ImageDecoder::ImageDecoder;

  void configure(const NodeSetup& setup) override {
    ImageDecoder::configure(setup);
    crop_.check(setup);
  }

 private:
  Window choose_window(const SampleContext& sample, const Shape& image) const override {
    return to_window(crop_.region(sample, image, "HWC"), image);
  }

  CropArguments crop_{this};
};

FEEDLINE_IMAGE_DECODER(ImageCrop, DecodingOperator::schema("decoders.image_crop",
                                                           "`decoders.image` followed by `crop`."));

}  // namespace
}  // namespace feedline
