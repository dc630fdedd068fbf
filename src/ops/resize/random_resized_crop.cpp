#include "core/fail.h"
#include "ops/resize/resampling_operator.h"
#include "ops/shared/random_crop_arguments.h"

namespace feedline {
namespace {

class RandomResizedCrop : public ResamplingOperator {
 public:
  void configure(const NodeSetup&) override {
    crop_.check();
    if (size_->empty() || size_->size() > 2) {
      fail_argument("expected `size` to have 1 or 2 values, got {}", size_->size());
    }
    for (const int extent : *size_) {
      if (extent < 0 || extent > kMaxResizeExtent) {
        fail_argument("expected `size` from 0 to {}, got {}", kMaxResizeExtent, extent);
      }
    }
  }

 private:
  ResampleGeometry geometry(const SampleContext& sample, const SpatialShape& shape) const override {
    if (shape.rank != 2) {
      fail_argument("expected images or sequences of images, got layout \"{}\"",
                    shape.layout.view());
    }
    const int height = shape.extents[0], width = shape.extents[1];
    if (height == 0 || width == 0) {
      fail_data("expected an image with pixels, got shape {}", to_string(sample.input().shape));
    }
    const Window window = crop_.draw(sample, width, height);
    return {{window.y, window.x},
            {ResampleAxis::resize(window.height, size_->front(), InterpType::linear),
             ResampleAxis::resize(window.width, size_->back(), InterpType::linear)}};
  }

  Arg<std::vector<int>> size_{this, "size", required,
                              "The output's (height, width), or one number for both."};
  RandomCropArguments crop_{this};
};

FEEDLINE_OPERATOR(RandomResizedCrop,
                  Schema("random_resized_crop", R"(Resizes a random part of each image to one size.

The crop is drawn as torchvision's RandomResizedCrop draws it, and is cut out first, so no pixel
outside it has any effect. All frames of a sequence share one crop. Layouts, types and pixels are
those of `resize`, except that volumes are refused.)")
                      .cpu()
                      .gpu()
                      .random());

}  // namespace
}  // namespace feedline
