#include "codecs/video/color.h"

#include <cmath>

namespace feedline::video {
namespace {

// In 8-bit levels: three weights and a constant, for each output channel.
using Affine = std::array<std::array<double, 4>, 3>;

constexpr double kNeutral = 128;

Affine to_ycbcr(const ColorCoding& coding, double full_gain) {
  if (coding.model == ColorModel::rgb) {
    const double g = full_gain;
    return {{{0.299 * g, 0.587 * g, 0.114 * g, 0},
             {-0.168736 * g, -0.331264 * g, 0.5 * g, kNeutral},
             {0.5 * g, -0.418688 * g, -0.081312 * g, kNeutral}}};
  }
  if (coding.model == ColorModel::grey) {
    return {{{1, 0, 0, 0}, {0, 0, 0, kNeutral}, {0, 0, 0, kNeutral}}};
  }
  return {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

Affine to_rgb(const ColorCoding& coding, double full_gain) {
  if (coding.model == ColorModel::rgb) {
    return {{{full_gain, 0, 0, 0}, {0, full_gain, 0, 0}, {0, 0, full_gain, 0}}};
  }
  const double luma = coding.is_full_range ? full_gain : 255.0 / 219;
  const double black = coding.is_full_range ? 0 : 16;
  double chroma = coding.is_full_range ? full_gain : 255.0 / 224;
  if (coding.model == ColorModel::grey) chroma = 0;
  const double red = 2 * (1 - coding.red_weight) * chroma;
  const double blue = 2 * (1 - coding.blue_weight) * chroma;
  const double green_weight = 1 - coding.red_weight - coding.blue_weight;
  Affine affine{
      {{luma, 0, red},
       {luma, -blue * coding.blue_weight / green_weight, -red * coding.red_weight / green_weight},
       {luma, blue, 0}}};
  for (auto& row : affine) row[3] = -black * luma - kNeutral * (row[1] + row[2]);
  return affine;
}

ColorMix quantized(const std::array<double, 4>& row) {
  constexpr int kOne = 8192;
  ColorMix mix;
  double offset = row[3] * (1 << kLevelBits);
  for (int i = 0; i < 3; ++i) {
    mix.weights[i] = static_cast<int16_t>(std::lround(row[i] * kOne));
    if (mix.weights[i] % kOne != 0) offset += 0.5;  // What its product loses on average.
  }
  mix.offset = static_cast<int16_t>(std::lround(offset));
  return mix;
}

}  // namespace

ColorJob picture_job(const Picture& picture, Orientation orientation, PixelFormat format,
                     std::byte* output) {
  const ColorCoding& coding = picture.coding;
  ColorJob job{.width = picture.width,
               .height = picture.height,
               .is_wide = coding.depth > 8,
               .headroom = picture.headroom,
               .orientation = orientation,
               .format = format,
               .output = output};
  const double full_gain = 255.0 * (1 << (coding.depth - 8)) / ((1 << coding.depth) - 1);
  const Affine affine = (format.is_ycbcr ? to_ycbcr : to_rgb)(coding, full_gain);
  for (int i = 0; i < 3; ++i) {
    const auto& [plane, offset, step] = picture.channels[i];
    job.channels[i] = {picture.planes[plane].data + offset, picture.planes[plane].row_stride, step,
                       i > 0 ? picture.chroma_shift_x : 0, i > 0 ? picture.chroma_shift_y : 0};
    job.mixes[i] = quantized(affine[i]);
  }
  return job;
}

ColorJob fill_job(int width, int height, std::array<uint8_t, 3> color, PixelFormat format,
                  std::byte* output) {
  ColorJob job{.width = width, .height = height, .format = format, .output = output};
  for (int i = 0; i < 3; ++i) job.mixes[i].offset = static_cast<int16_t>(color[i] << kLevelBits);
  return job;
}

}  // namespace feedline::video
