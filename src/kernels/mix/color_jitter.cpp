#include "kernels/mix/color_jitter.h"

#include <memory>

#include "kernels/mix/elements.h"

namespace feedline::mix {
namespace {

void run_step(const pixel::Run& run, int channels, ColorSteps::Step step) {
  switch (step.kind) {
    case ColorSteps::contrast:
      return pixel::run_levels({run, channels, pixel::LevelRule::contrast, step.factor});
    case ColorSteps::saturation:
      return pixel::run_job({run, pixel::BlendWithLuma{step.factor}});
    case ColorSteps::hue:
      return pixel::run_job({run, pixel::TurnHue{static_cast<int>(step.factor)}});
    default:
      return pixel::run_on_each_channel({run, pixel::BlendWithLevel{0, step.factor}}, channels);
  }
}

// The vector kernels make one pass for each step, to and fro between the output and a spare image.
void jitter_levels(const ColorJob& job) {
  const int64_t count = job.run.count;
  const auto spare = std::make_unique_for_overwrite<std::byte[]>(count * job.channels);
  const bool is_packed = job.run.from_strides.is_packed(job.channels);
  const pixel::Strides spare_strides = is_packed ? job.run.from_strides : pixel::Strides{1, count};
  pixel::Run run = job.run;
  const int passes = std::max(job.steps.count, 1);
  for (int i = 0; i < passes; ++i) {
    const bool is_to_output = (passes - i) % 2 == 1;
    run.to = is_to_output ? job.run.to : spare.get();
    run.to_strides = is_to_output ? job.run.to_strides : spare_strides;
    run_step(
        run, job.channels,
        i < job.steps.count ? job.steps.steps[i] : ColorSteps::Step{ColorSteps::brightness, 1});
    run.from = run.to;
    run.from_strides = run.to_strides;
  }
}

}  // namespace

void jitter_colors(const ColorJob& job) {
  with_type(job.run.from_type, [&]<class T>(std::type_identity<T>) {
    if constexpr (std::is_same_v<T, uint8_t>) {
      jitter_levels(job);
    } else {
      uint64_t sum = 0;
      if (const int at = job.steps.contrast_at(); at < job.steps.count) {
        for (int64_t i = 0; i < job.run.count; ++i) sum += luma_before_contrast<T>(job, i, at);
      }
      const float mean = FloatColors::mean(sum, job.run.count);
      for (int64_t i = 0; i < job.run.count; ++i) jitter_pixel<T>(job, i, mean);
    }
  });
}

}  // namespace feedline::mix
