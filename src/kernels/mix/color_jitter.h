// Changes of brightness, contrast, saturation and hue in any order. Bytes get Pillow's arithmetic,
// and floats, which run from 0 to 1, torchvision's. Both devices give the same values.
#pragma once

#include "kernels/pixel/levels.h"

namespace feedline::mix {

struct ColorSteps {
  enum Kind : int8_t { brightness, contrast, saturation, hue };
  struct Step {
    Kind kind;
    float factor;  ///< For the hue of bytes, a whole number of 256ths of a turn.
  };

  Step steps[4];
  int count = 0;

  /// Contrast needs the mean luma that the steps before it give. `count` if there is none.
  FEEDLINE_HD int contrast_at() const {
    int at = 0;
    while (at < count && steps[at].kind != contrast) ++at;
    return at;
  }
};

struct ColorJob {
  pixel::Run run;
  int channels;  ///< 3, or 1 with no saturation or hue.
  ColorSteps steps;
};

struct LevelColors {
  using Value = int;

  FEEDLINE_HD static int luma(const int* rgb) { return pixel::luma_of(rgb[0], rgb[1], rgb[2]); }
  FEEDLINE_HD static uint64_t units(int luma) { return luma; }
  FEEDLINE_HD static int mean(uint64_t sum, int64_t count) { return pixel::mean_level(sum, count); }

  FEEDLINE_HD static void apply(ColorSteps::Step step, int mean, int* rgb) {
    const int before[3] = {rgb[0], rgb[1], rgb[2]};
    if (step.kind == ColorSteps::hue)
      return pixel::TurnHue{static_cast<int>(step.factor)}(before, rgb);
    const int base = step.kind == ColorSteps::saturation ? luma(before)
                     : step.kind == ColorSteps::contrast ? mean
                                                         : 0;
    for (int c = 0; c < 3; ++c) rgb[c] = pixel::blend_levels(base, before[c], step.factor) & 255;
  }
};

struct FloatColors {
  using Value = float;
  /// Sums of integers do not depend on their order.
  static constexpr float kUnit = 0x1p24F;

  FEEDLINE_HD static float luma(const float* rgb) {
    return 0.2989F * rgb[0] + 0.587F * rgb[1] + 0.114F * rgb[2];
  }
  FEEDLINE_HD static uint64_t units(float luma) { return convert<int64_t>(luma * kUnit); }
  FEEDLINE_HD static float mean(uint64_t sum, int64_t count) {
    return static_cast<float>(static_cast<double>(static_cast<int64_t>(sum)) / count / kUnit);
  }
  FEEDLINE_HD static float to_unit_range(float value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
  }

  FEEDLINE_HD static void turn_hue(float turn, float* rgb) {
    const float red = rgb[0], green = rgb[1], blue = rgb[2];
    const float value = std::max(red, std::max(green, blue));
    const float chroma = value - std::min(red, std::min(green, blue));
    if (!(chroma > 0)) return;
    const float sixths = red == value     ? (green - blue) / chroma
                         : green == value ? 2 + (blue - red) / chroma
                                          : 4 + (red - green) / chroma;
    for (int c = 0; c < 3; ++c) {
      float angle = sixths + 6 * turn + static_cast<float>(5 - 2 * c);
      angle -= 6 * std::floor(angle / 6);
      rgb[c] = to_unit_range(value - chroma * to_unit_range(std::min(angle, 4 - angle)));
    }
  }

  FEEDLINE_HD static void apply(ColorSteps::Step step, float mean, float* rgb) {
    if (step.kind == ColorSteps::hue) return turn_hue(step.factor, rgb);
    const float base = step.kind == ColorSteps::saturation ? luma(rgb)
                       : step.kind == ColorSteps::contrast ? mean
                                                           : 0;
    for (int c = 0; c < 3; ++c) rgb[c] = to_unit_range(base + step.factor * (rgb[c] - base));
  }
};

template <class T>
using ColorsOf = std::conditional_t<std::is_same_v<T, uint8_t>, LevelColors, FloatColors>;

/// A pixel after the first `count` steps. Grey is repeated.
template <class T, class Value>
FEEDLINE_HD void jittered(const ColorJob& job, int64_t index, int count, Value mean, Value* rgb) {
  const T* from = reinterpret_cast<const T*>(job.run.from) + index * job.run.from_strides.pixel;
  const int64_t step = job.channels == 1 ? 0 : job.run.from_strides.channel;
  for (int c = 0; c < 3; ++c) rgb[c] = convert<Value>(from[c * step]);
  for (int i = 0; i < count; ++i) ColorsOf<T>::apply(job.steps.steps[i], mean, rgb);
}

template <class T>
FEEDLINE_HD uint64_t luma_before_contrast(const ColorJob& job, int64_t index, int contrast_at) {
  using Value = typename ColorsOf<T>::Value;
  Value rgb[3];
  jittered<T>(job, index, contrast_at, Value{}, rgb);
  return ColorsOf<T>::units(job.channels == 1 ? rgb[0] : ColorsOf<T>::luma(rgb));
}

template <class T, class Value>
FEEDLINE_HD void jitter_pixel(const ColorJob& job, int64_t index, Value mean) {
  Value rgb[3];
  jittered<T>(job, index, job.steps.count, mean, rgb);
  T* to = reinterpret_cast<T*>(job.run.to) + index * job.run.to_strides.pixel;
  const int64_t step = job.channels == 1 ? 0 : job.run.to_strides.channel;
  for (int c = 0; c < 3; ++c) to[c * step] = convert<T>(rgb[c]);
}

void jitter_colors(const ColorJob& job);
/// Two launches: the means, and the pixels.
FEEDLINE_CUDA_FUNCTION(void launch_color_jitter(std::span<const ColorJob> jobs, GpuQueue& queue));

}  // namespace feedline::mix
