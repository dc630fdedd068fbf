// The CPU converts a row at a time, in plain loops that are vectorized for each target.
#include <cstring>
#include <vector>

#include "codecs/video/color.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/video/color_rows.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::video::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Rows have room for whole blocks, so that the loops over them need no tails.
constexpr int kBlock = 64;
// Rows that are turned together, so that each cache line of the output is filled at once.
constexpr int kStrip = 32;

template <class Stored>
HWY_INLINE void unpack_dense(const Stored* HWY_RESTRICT from, int width, bool is_halved,
                             int headroom, int16_t* HWY_RESTRICT to) {
  if (is_halved) {
    for (ptrdiff_t x = 0; x < (width + 1) / 2; ++x) {
      to[2 * x] = to[2 * x + 1] = to_sample(from[x], headroom);
    }
  } else {
    for (int x = 0; x < width; ++x) to[x] = to_sample(from[x], headroom);
  }
}

void unpack(const ColorJob& job, int index, int y, int16_t* to) {
  const ColorJob::Channel& channel = job.channels[index];
  const std::byte* row = channel.data + (y >> channel.shift_y) * channel.row_stride;
  if (channel.step != (job.is_wide ? 2 : 1) || channel.shift_x > 1) {
    for (int x = 0; x < job.width; ++x) to[x] = sample_at(job, index, x, y);
  } else if (job.is_wide) {
    unpack_dense(reinterpret_cast<const uint16_t*>(row), job.width, channel.shift_x == 1,
                 job.headroom, to);
  } else {
    unpack_dense(reinterpret_cast<const uint8_t*>(row), job.width, channel.shift_x == 1, 8, to);
  }
}

HWY_INLINE void mix_row(const ColorJob& job, const int16_t* samples, ptrdiff_t stride,
                        uint8_t* to) {
  const hn::CappedTag<uint8_t, kBlock> bytes;
  const std::array<ColorMix, 3> mixes{job.mixes[0], job.mixes[1], job.mixes[2]};
  for (ptrdiff_t first = 0; first < job.width; first += kBlock) {
    const int16_t* from = samples + first;
    HWY_ALIGN uint8_t levels[3][kBlock];
    for (int channel = 0; channel < 3; ++channel) {
      for (int x = 0; x < kBlock; ++x) {
        levels[channel][x] =
            to_level(mixed(mixes[channel], from[x], from[stride + x], from[2 * stride + x]));
      }
    }
    uint8_t last[3 * kBlock];
    const bool is_whole = first + kBlock <= job.width;
    uint8_t* pixels = is_whole ? to + 3 * first : last;
    for (size_t x = 0; x < kBlock; x += hn::Lanes(bytes)) {
      hn::StoreInterleaved3(hn::Load(bytes, levels[0] + x), hn::Load(bytes, levels[1] + x),
                            hn::Load(bytes, levels[2] + x), bytes, pixels + 3 * x);
    }
    if (!is_whole) std::memcpy(to + 3 * first, last, 3 * (job.width - first));
  }
}

HWY_INLINE void mix_row(const ColorJob& job, const int16_t* samples, ptrdiff_t stride,
                        float* HWY_RESTRICT to) {
  const ColorJob own = job;
  for (ptrdiff_t x = 0; x < own.width; ++x) {
    for (int channel = 0; channel < 3; ++channel) {
      const int16_t value =
          mixed(own.mixes[channel], samples[x], samples[stride + x], samples[2 * stride + x]);
      to[3 * x + channel] = to_float(value, own.format.is_normalized);
    }
  }
}

template <class T>
void turn_strip(const ColorJob& job, const T* strip, int top, int rows) {
  const int64_t origin = upright_pixel(job, 0, top);
  const int64_t across = upright_pixel(job, 1, top) - origin;
  const int64_t down = upright_pixel(job, 0, top + 1) - origin;
  const int64_t width = job.width;
  T* const to = reinterpret_cast<T*>(job.output) + 3 * origin;
  for (int64_t x = 0; x < width; ++x) {
    for (int64_t y = 0; y < rows; ++y) {
      std::memcpy(to + 3 * (x * across + y * down), strip + 3 * (y * width + x), 3 * sizeof(T));
    }
  }
}

template <class T>
void convert_rows(const ColorJob& job) {
  const ptrdiff_t stride = job.width + kBlock, row_size = ptrdiff_t{3} * job.width;
  const bool is_turned = job.orientation != Orientation{};
  std::vector<int16_t> samples(3 * stride);
  std::vector<T> strip(is_turned ? kStrip * row_size : 0);
  for (int y = 0; y < job.height; ++y) {
    for (int index = 0; index < 3; ++index) {
      const ColorJob::Channel& channel = job.channels[index];
      if (channel.data != nullptr && y % (1 << channel.shift_y) == 0) {
        unpack(job, index, y, &samples[index * stride]);
      }
    }
    const int row = y % kStrip;
    mix_row(job, samples.data(), stride,
            is_turned ? &strip[row * row_size] : reinterpret_cast<T*>(job.output) + y * row_size);
    if (is_turned && (row == kStrip - 1 || y == job.height - 1)) {
      turn_strip(job, strip.data(), y - row, row + 1);
    }
  }
}

void convert_on_target(const ColorJob& job) {
  (job.format.is_float ? convert_rows<float> : convert_rows<uint8_t>)(job);
}

}  // namespace
}  // namespace feedline::video::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::video {

HWY_EXPORT(convert_on_target);

void convert_color(const ColorJob& job) { HWY_DYNAMIC_DISPATCH(convert_on_target)(job); }

}  // namespace feedline::video
#endif
