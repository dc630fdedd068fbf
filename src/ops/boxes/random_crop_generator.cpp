#include "core/fail.h"
#include "ops/shared/random_crop_arguments.h"
#include "ops/shared/vector_output.h"

namespace feedline {
namespace {

constexpr const char* kCropGeneratorDoc =
    R"(Draws the window of `random_resized_crop` for an image's shape.

The input holds (height, width), and perhaps channels. The outputs are the window's (y, x) and its
(height, width), as int32, for `slice` or `decoders.image_slice` with `axes=[0, 1]`.)";

class RandomCropGenerator : public Operator {
  void configure(const NodeSetup&) override { crop_.check(); }
  int output_count() const override { return 2; }

  void run(const SampleContext& sample) const override {
    const auto shape = read_tensor<std::vector<int>>(sample.input(), "shape");
    if (shape.size() < 2 || shape[0] < 0 || shape[1] < 0) {
      fail_argument("expected a shape that starts with a height and a width, got {}",
                    to_string(Value(shape)));
    }
    const Window window = crop_.draw(sample, shape[1], shape[0]);
    output_vector<int32_t>(sample, std::array{window.y, window.x});
    output_vector<int32_t>(sample, std::array{window.height, window.width}, 1);
  }

  RandomCropArguments crop_{this};
};

FEEDLINE_OPERATOR(RandomCropGenerator,
                  Schema("random_crop_generator", kCropGeneratorDoc).cpu().computed().random());

}  // namespace
}  // namespace feedline
