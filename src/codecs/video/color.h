// From a decoded picture to upright, interleaved pixels. The arithmetic is in 16-bit integers, and
// both devices share it: samples have 15 bits, and results are in sixteenths of an 8-bit level.
#pragma once

#include <array>
#include <span>

#include "codecs/orientation.h"
#include "codecs/video/picture.h"
#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/host_device.h"

namespace feedline::video {

inline constexpr int kLevelBits = 4;
inline constexpr int16_t kWhite = 255 << kLevelBits;

struct PixelFormat {
  bool is_ycbcr = false;
  bool is_float = false;
  bool is_normalized = false;  ///< Floats end at 1, not at 255.

  size_t pixel_bytes() const { return is_float ? 3 * sizeof(float) : 3; }
};

/// One output channel from the three stored ones.
struct ColorMix {
  int16_t weights[3] = {};  ///< In 8192ths.
  int16_t offset = 0;
};

struct ColorJob {
  struct Channel {
    const std::byte* data = nullptr;  ///< Null reads as zeros.
    int64_t row_stride = 0;
    int step = 0;
    int shift_x = 0;
    int shift_y = 0;
  };

  Channel channels[3];
  int width = 0;  ///< As stored.
  int height = 0;
  bool is_wide = false;
  int headroom = 0;
  ColorMix mixes[3];
  Orientation orientation;
  PixelFormat format;
  std::byte* output = nullptr;
};

ColorJob picture_job(const Picture& picture, Orientation orientation, PixelFormat format,
                     std::byte* output);
ColorJob fill_job(int width, int height, std::array<uint8_t, 3> color, PixelFormat format,
                  std::byte* output);

void convert_color(const ColorJob& job);
FEEDLINE_CUDA_FUNCTION(void convert_colors(std::span<const ColorJob> jobs, GpuQueue& queue));

FEEDLINE_HD int16_t to_sample(uint16_t stored, int headroom) {
  return static_cast<int16_t>(static_cast<uint16_t>(stored << headroom) >> 1);
}

/// A chroma sample serves all the pixels that it covers.
FEEDLINE_HD int16_t sample_at(const ColorJob& job, int index, int x, int y) {
  const ColorJob::Channel& channel = job.channels[index];
  if (channel.data == nullptr) return 0;
  const std::byte* at = channel.data + (y >> channel.shift_y) * channel.row_stride +
                        int64_t{x >> channel.shift_x} * channel.step;
  return to_sample(
      job.is_wide ? *reinterpret_cast<const uint16_t*>(at) : static_cast<uint16_t>(*at),
      job.headroom);
}

FEEDLINE_HD int16_t high_product(int16_t a, int16_t b) { return static_cast<int16_t>(a * b >> 16); }

FEEDLINE_HD int16_t mixed(const ColorMix& mix, int16_t a, int16_t b, int16_t c) {
  const auto sum =
      static_cast<int16_t>(high_product(a, mix.weights[0]) + high_product(b, mix.weights[1]) +
                           high_product(c, mix.weights[2]) + mix.offset);
  const int16_t positive = sum < 0 ? int16_t{0} : sum;
  return positive > kWhite ? int16_t{kWhite} : positive;
}

FEEDLINE_HD uint8_t to_level(int16_t value) {
  return static_cast<uint8_t>(static_cast<int16_t>(value + (1 << (kLevelBits - 1))) >> kLevelBits);
}

FEEDLINE_HD float to_float(int16_t value, bool is_normalized) {
  return static_cast<float>(value) / (is_normalized ? float{kWhite} : float{1 << kLevelBits});
}

/// Which pixel of the output shows a stored one.
FEEDLINE_HD int64_t upright_pixel(const ColorJob& job, int x, int y) {
  if (job.orientation.reverses_x) x = job.width - 1 - x;
  if (job.orientation.reverses_y) y = job.height - 1 - y;
  return job.orientation.transposes ? int64_t{x} * job.height + y : int64_t{y} * job.width + x;
}

FEEDLINE_HD void convert_pixel(const ColorJob& job, int x, int y) {
  const int16_t a = sample_at(job, 0, x, y);
  const int16_t b = sample_at(job, 1, x, y);
  const int16_t c = sample_at(job, 2, x, y);
  const int64_t first = 3 * upright_pixel(job, x, y);
  for (int channel = 0; channel < 3; ++channel) {
    const int16_t value = mixed(job.mixes[channel], a, b, c);
    if (job.format.is_float) {
      reinterpret_cast<float*>(job.output)[first + channel] =
          to_float(value, job.format.is_normalized);
    } else {
      job.output[first + channel] = std::byte{to_level(value)};
    }
  }
}

}  // namespace feedline::video
