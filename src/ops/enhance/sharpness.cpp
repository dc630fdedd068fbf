#include "kernels/filter/sharpen.h"
#include "ops/color/frame_operator.h"

namespace feedline {
namespace {

constexpr const char* kSharpnessDoc =
    R"(Blends with a smoothed image, exactly as Pillow's `ImageEnhance.Sharpness`.

Takes uint8 images that are grey or RGB. Each slice of a volume is an image.)";

class Sharpness : public FrameOperator<float, filter::SharpenJob, filter::run_sharpen,
                                       filter::launch_sharpens> {
  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const override {
    require_gray_or_rgb(sample.input(), shape);
    return sample.input();
  }

  float settings_for(const SampleFrame& frame) const override { return frame(factor_); }

  void add_jobs(const SampleFrame& frame, const float& factor,
                std::vector<filter::SharpenJob>& jobs) const override {
    const FrameShape& shape = frame.shape;
    const filter::SharpenJob first{frame.sample.input().as<uint8_t>(),
                                   frame.sample.output().as<uint8_t>(),
                                   shape.height,
                                   shape.width,
                                   shape.plane_channels(),
                                   factor};
    frame.for_each_slice([&](int64_t offset) {
      jobs.push_back(first);
      jobs.back().from += offset;
      jobs.back().to += offset;
    });
  }

  SampleArg<float> factor_{this, "factor", required, "0 smooths, 1 changes nothing, 2 sharpens."};
};

FEEDLINE_OPERATOR(Sharpness, Schema("enhance.sharpness", kSharpnessDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
