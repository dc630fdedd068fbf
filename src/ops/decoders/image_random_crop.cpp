#include "ops/decoders/image_decoder.h"
#include "ops/shared/random_crop_arguments.h"

namespace feedline {
namespace {

class ImageRandomCrop : public ImageDecoder {
 public:
  using ImageDecoder::ImageDecoder;

  void configure(const NodeSetup& setup) override {
    ImageDecoder::configure(setup);
    crop_.check();
  }

 private:
  Window choose_window(const SampleContext& sample, const Shape& image) const override {
    return crop_.draw(sample, static_cast<int>(image[1]), static_cast<int>(image[0]));
  }

  RandomCropArguments crop_{this};
};

FEEDLINE_IMAGE_DECODER(ImageRandomCrop,
                       DecodingOperator::schema("decoders.image_random_crop",
                                                "Decodes a window of random area, aspect ratio and "
                                                "place, drawn as `random_resized_crop` draws it.")
                           .random());

}  // namespace
}  // namespace feedline
