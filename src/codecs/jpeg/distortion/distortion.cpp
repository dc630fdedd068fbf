#include <algorithm>
#include <cstring>

#include "codecs/jpeg/cpu/idct.h"
#include "codecs/jpeg/cpu/rows.h"
#include "codecs/jpeg/cpu/scratch.h"
#include "codecs/jpeg/distortion/steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/distortion/distortion.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::distortion::HWY_NAMESPACE {
namespace {

constexpr int kBlocks = 32;

HWY_FLATTEN void round_trip_strip(uint8_t* samples, int64_t stride, int count,
                                  const Quantizer* quantizers) {
  for (int x = 0; x < count; x += 8 * kBlocks) round_trip<kBlocks>(samples + x, stride, quantizers);
}

void downsample_row(const uint8_t* upper, const uint8_t* lower, int count,
                    uint8_t* HWY_RESTRICT out) {
  for (ptrdiff_t x = 0; x < count; ++x) {
    out[x] = downsample(upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1],
                        static_cast<int>(x));
  }
}

}  // namespace
}  // namespace feedline::jpeg::distortion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg {
namespace distortion {
namespace {

HWY_EXPORT(round_trip_strip);
HWY_EXPORT(downsample_row);

// `full` has room for two rows of three planes.
void fill_planes(const Samples& samples, uint8_t* full) {
  const auto& [run, height, width, quality] = samples.job;
  const int64_t stride = samples.luma_stride;
  const int padded = 16 * samples.mcu_columns();
  for (int y = 0; y < 2 * samples.chroma_height(); ++y) {
    uint8_t* row = full + y % 2 * 3 * stride;
    const int64_t first = int64_t{std::min(y, height - 1)} * width;
    pixel::run_job({{run.from + first * run.from_strides.pixel,
                     reinterpret_cast<std::byte*>(row),
                     width,
                     run.from_strides,
                     {1, stride}},
                    rgb_to_ycbcr()});
    for (int plane = 0; plane < 3; ++plane) {
      uint8_t* end = row + plane * stride + width;
      std::fill_n(end, padded - width, end[-1]);
    }
    std::copy_n(row, padded, samples.luma(y));
    for (int plane = 0; plane < 2 && y % 2 == 1; ++plane) {
      HWY_DYNAMIC_DISPATCH(downsample_row)
      (full + (1 + plane) * stride, row + (1 + plane) * stride, padded / 2,
       samples.chroma(plane, y / 2));
    }
  }
  for (int y = 2 * samples.chroma_height(); y < 16 * samples.mcu_rows(); ++y) {
    std::copy_n(samples.luma(y - 1), padded, samples.luma(y));
    std::copy_n(samples.chroma(y % 2, y / 2 - 1), padded / 2, samples.chroma(y % 2, y / 2));
  }
}

void write_pixels(const Samples& samples, uint8_t* full) {
  const auto& [run, height, width, quality] = samples.job;
  const int count = samples.chroma_width();
  if (!cpu::has_vector_kernels() || !run.to_strides.is_packed(3) ||
      upsampling_for(2, 2, count) != Upsampling::both) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) samples.write_pixel(y, x);
    }
    return;
  }
  for (int y = 0; y < 16 * samples.mcu_rows(); ++y) {
    uint8_t* row = samples.chroma(0, y);
    row[-1] = row[0];
    row[count] = row[count - 1];
  }
  uint8_t* const colors[2] = {full, full + 2 * samples.luma_stride};
  for (int y = 0; y < height; ++y) {
    for (int plane = 0; plane < 2; ++plane) {
      cpu::upsample_row(Upsampling::both, samples.chroma(plane, y / 2),
                        samples.chroma(plane, samples.neighbour_row(y)), y % 2, count,
                        colors[plane]);
    }
    cpu::ycbcr_row_to_rgb(samples.luma(y), colors[0], colors[1], width,
                          reinterpret_cast<uint8_t*>(run.to) + int64_t{y} * width * 3);
  }
}

void distort(const DistortionJob& job) {
  const auto stride_for = [](int count) {
    constexpr int64_t kStrip = 8 * HWY_NAMESPACE::kBlocks;
    return (count + kStrip - 1) / kStrip * kStrip + cpu::kRowPadding;
  };
  Samples samples{job, nullptr, stride_for(job.width), stride_for(plane_extent(job.width, 2))};
  thread_local cpu::Scratch<uint8_t> scratch;
  samples.memory = scratch.take(samples.bytes() + 6 * samples.luma_stride);
  uint8_t* const full = samples.memory + samples.bytes();

  fill_planes(samples, full);
  const Quantizers quantizers = quantizers_for(job.quality);
  const auto& strip = HWY_DYNAMIC_DISPATCH(round_trip_strip);
  for (int y = 0; y < 16 * samples.mcu_rows(); y += 8) {
    strip(samples.luma(y), samples.luma_stride, job.width, quantizers.data());
    strip(samples.chroma(0, y), samples.chroma_stride, samples.chroma_width(), &quantizers[64]);
  }
  write_pixels(samples, full);
}

}  // namespace

Quantizers quantizers_for(int quality) {
  // Tables K.1 and K.2 of ITU-T T.81. The rest of the second is 99.
  constexpr uint8_t kLuma[64] = {16,  11,  10,  16,  24, 40, 51,  61,  12,  12,  14,  19,  26,
                                 58,  60,  55,  14,  13, 16, 24,  40,  57,  69,  56,  14,  17,
                                 22,  29,  51,  87,  80, 62, 18,  22,  37,  56,  68,  109, 103,
                                 77,  24,  35,  55,  64, 81, 104, 113, 92,  49,  64,  78,  87,
                                 103, 121, 120, 101, 72, 92, 95,  98,  112, 100, 103, 99};
  constexpr uint8_t kChroma[4][4] = {
      {17, 18, 24, 47}, {18, 21, 26, 66}, {24, 26, 56, 99}, {47, 66, 99, 99}};
  const int percent = quality < 50 ? 5000 / quality : 200 - 2 * quality;
  const auto scaled = [percent](int base) {
    const int step = std::clamp((base * percent + 50) / 100, 1, 255);
    return Quantizer{step, 1 / static_cast<float>(8 * step)};
  };
  Quantizers quantizers;
  for (int i = 0; i < 64; ++i) {
    quantizers[i] = scaled(kLuma[i]);
    quantizers[64 + i] = scaled(i / 8 < 4 && i % 8 < 4 ? kChroma[i / 8][i % 8] : 99);
  }
  return quantizers;
}

}  // namespace distortion

void run_distortion(const DistortionJob& job) { distortion::distort(job); }

}  // namespace feedline::jpeg
#endif
