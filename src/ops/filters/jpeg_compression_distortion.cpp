#include <algorithm>

#include "codecs/jpeg/distortion/distortion.h"
#include "ops/color/frame_operator.h"

namespace feedline {
namespace {

constexpr const char* kDistortionDoc = R"(Gives uint8 RGB images the artefacts of JPEG compression.

The result is exactly what Pillow loads after saving each frame with that quality.)";

class JpegDistortion : public FrameOperator<int, jpeg::DistortionJob, jpeg::run_distortion,
                                            jpeg::launch_distortions> {
  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const override {
    require_uint8(sample.input());
    require_channels(sample.input(), shape, 3);
    return {DType::uint8, sample.input().shape, shape.layout};
  }

  int settings_for(const SampleFrame& frame) const override {
    return std::clamp(frame(quality_), 1, 100);
  }

  void add_jobs(const SampleFrame& frame, const int& quality,
                std::vector<jpeg::DistortionJob>& jobs) const override {
    pixel::Run run = frame.pixels();
    run.count /= frame.shape.depth;
    for (int z = 0; z < frame.shape.depth; ++z) {
      jobs.push_back({run, frame.shape.height, frame.shape.width, quality});
      run.from += run.count * run.from_strides.pixel;
      run.to += run.count * run.to_strides.pixel;
    }
  }

  SampleArg<int> quality_{this, "quality", 50, "From 1, the worst, to 100. Others are clamped."};
};

FEEDLINE_OPERATOR(JpegDistortion,
                  Schema("jpeg_compression_distortion", kDistortionDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
