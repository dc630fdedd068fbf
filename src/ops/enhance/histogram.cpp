// Changes of levels that follow each frame's own histogram.
#include "kernels/pixel/levels.h"
#include "ops/color/frame_operator.h"

namespace feedline {
namespace {

using pixel::LevelRule;
using pixel::LevelsJob;

class LevelsOperator
    : public FrameOperator<float, LevelsJob, pixel::run_levels, pixel::launch_levels> {
 protected:
  explicit LevelsOperator(LevelRule rule) : rule_(rule) {}

 private:
  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const override {
    require_gray_or_rgb(sample.input(), shape);
    return sample.input();
  }

  float settings_for(const SampleFrame&) const override { return 1; }

  void add_jobs(const SampleFrame& frame, const float& factor,
                std::vector<LevelsJob>& jobs) const final {
    const FrameShape& shape = frame.shape;
    // Only contrast needs the channels together, but packed pixels are faster so.
    const bool is_joint =
        shape.channels == 3 && (rule_ == LevelRule::contrast || !shape.has_planar_channels);
    const pixel::Run run = frame.pixels();
    for (int64_t c = 0; c < (is_joint ? 1 : shape.channels); ++c) {
      jobs.push_back({run, is_joint ? 3 : 1, rule_, factor});
      jobs.back().run.from += c * run.from_strides.channel;
      jobs.back().run.to += c * run.to_strides.channel;
    }
  }

  LevelRule rule_;
};

class EnhanceContrast : public LevelsOperator {
 public:
  EnhanceContrast() : LevelsOperator(LevelRule::contrast) {}

 private:
  float settings_for(const SampleFrame& frame) const override { return frame(factor_); }

  SampleArg<float> factor_{this, "factor", required, "0 gives flat grey, and 1 changes nothing."};
};

struct Autocontrast : LevelsOperator {
  Autocontrast() : LevelsOperator(LevelRule::stretch) {}
};

struct EnhanceEqualize : LevelsOperator {
  EnhanceEqualize() : LevelsOperator(LevelRule::equalize_by_step) {}
};

struct Equalize : LevelsOperator {
  Equalize() : LevelsOperator(LevelRule::equalize_by_rank) {}

  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const override {
    require_uint8(sample.input());
    return {DType::uint8, sample.input().shape, shape.layout};
  }
};

constexpr const char* kContrastDoc =
    R"(Blends with the mean luma, exactly as Pillow's `ImageEnhance.Contrast`.

Takes uint8 images that are grey or RGB. Each frame has its own mean.)";

constexpr const char* kAutocontrastDoc =
    R"(Stretches each channel to 0..255, exactly as Pillow's `ImageOps.autocontrast`.

Takes uint8 images that are grey or RGB. Each frame is stretched on its own.)";

constexpr const char* kPillowEqualizeDoc =
    R"(Flattens each channel's histogram, exactly as Pillow's `ImageOps.equalize`.

Takes uint8 images that are grey or RGB. Each frame has its own histograms.)";

constexpr const char* kEqualizeDoc = R"(Flattens the histogram of each channel of each uint8 frame.

A level becomes 255 times the share of pixels that are no brighter, not counting those of the darkest
level. A flat channel stays as it is. `enhance.equalize` gives Pillow's results instead.)";

FEEDLINE_OPERATOR(EnhanceContrast, Schema("enhance.contrast", kContrastDoc).cpu().gpu());
FEEDLINE_OPERATOR(Autocontrast, Schema("enhance.autocontrast", kAutocontrastDoc).cpu().gpu());
FEEDLINE_OPERATOR(EnhanceEqualize, Schema("enhance.equalize", kPillowEqualizeDoc).cpu().gpu());
FEEDLINE_OPERATOR(Equalize, Schema("experimental.equalize", kEqualizeDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
