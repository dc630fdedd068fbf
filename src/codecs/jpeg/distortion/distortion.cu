#include <vector>

#include "codecs/jpeg/distortion/steps.h"
#include "kernels/filter/elements.cuh"

namespace feedline::jpeg {
namespace distortion {
namespace {

// An element is a chroma sample and its four pixels. Padding repeats the last pixel across, but the
// last row of each plane down.
struct FillPlanes : Samples {
  FEEDLINE_HD int rows() const { return 8 * mcu_rows(); }
  FEEDLINE_HD int columns() const { return 8 * mcu_columns(); }

  __device__ void operator()(int y, int x) const {
    const auto [step, channel_step] = job.run.from_strides;
    const int source_y = min(y, chroma_height() - 1);
    int colors[4][3];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int index =
          min(2 * source_y + i / 2, job.height - 1) * job.width + min(2 * x + i % 2, job.width - 1);
      const auto* in = reinterpret_cast<const uint8_t*>(job.run.from) + index * step;
      const int rgb[3] = {__ldg(in), __ldg(in + channel_step), __ldg(in + 2 * channel_step)};
      rgb_to_ycbcr()(rgb, colors[i]);
    }
    const int upper = colors[0][0] | colors[1][0] << 8, lower = colors[2][0] | colors[3][0] << 8;
    reinterpret_cast<uint16_t*>(luma(2 * y))[x] = y == source_y ? upper : lower;
    reinterpret_cast<uint16_t*>(luma(2 * y + 1))[x] = lower;
    for (int c = 1; c < 3; ++c) {
      chroma(c - 1, y)[x] =
          downsample(colors[0][c] + colors[1][c] + colors[2][c] + colors[3][c], x);
    }
  }
};

// An element is a block. A row has those of luma, and then half as many of chroma.
struct RoundTrip : Samples {
  const Quantizer* quantizers;

  FEEDLINE_HD int rows() const { return 2 * mcu_rows(); }
  FEEDLINE_HD int columns() const { return 3 * mcu_columns(); }

  __device__ void operator()(int y, int x) const {
    const int chroma_x = x - 2 * mcu_columns();
    const bool is_luma = chroma_x < 0;
    auto* const corner = reinterpret_cast<uint2*>(is_luma ? luma(8 * y) : chroma(0, 8 * y)) +
                         (is_luma ? x : chroma_x);
    const int64_t stride = (is_luma ? luma_stride : chroma_stride) / sizeof(uint2);
    uint8_t block[64];
#pragma unroll
    for (int row = 0; row < 8; ++row) {
      const uint2 words = corner[row * stride];
#pragma unroll
      for (int i = 0; i < 8; ++i) block[8 * row + i] = (i < 4 ? words.x : words.y) >> i % 4 * 8;
    }
    round_trip<1>(block, 8, quantizers + (is_luma ? 0 : 64));
    const auto word = [](const uint8_t* four) {
      return four[0] | four[1] << 8 | four[2] << 16 | uint32_t{four[3]} << 24;
    };
#pragma unroll
    for (int row = 0; row < 8; ++row) {
      corner[row * stride] = {word(block + 8 * row), word(block + 8 * row + 4)};
    }
  }
};

struct WritePixels : Samples {
  FEEDLINE_HD int rows() const { return job.height; }
  FEEDLINE_HD int columns() const { return job.width; }
  __device__ void operator()(int y, int x) const { write_pixel(y, x); }
};

}  // namespace
}  // namespace distortion

void launch_distortions(std::span<const DistortionJob> jobs, GpuQueue& queue) {
  using namespace distortion;
  std::vector<Quantizers> tables;
  int table_of_quality[101] = {};  // From 1.
  for (const DistortionJob& job : jobs) {
    if (table_of_quality[job.quality] != 0) continue;
    tables.push_back(quantizers_for(job.quality));
    table_of_quality[job.quality] = static_cast<int>(tables.size());
  }
  const Quantizers* on_gpu = queue.upload<Quantizers>(tables);

  std::vector<FillPlanes> fills;
  std::vector<RoundTrip> round_trips;
  std::vector<WritePixels> writes;
  for (const DistortionJob& job : jobs) {
    const int64_t mcus = plane_extent(job.width, 16);
    Samples samples{job, nullptr, 16 * mcus, 8 * mcus};
    samples.memory = queue.scratch<uint8_t>(samples.bytes());
    fills.push_back({samples});
    round_trips.push_back(
        {samples, reinterpret_cast<const Quantizer*>(on_gpu + table_of_quality[job.quality] - 1)});
    writes.push_back({samples});
  }
  filter::launch_elements<32, FillPlanes>(fills, queue, "JPEG planes");
  filter::launch_elements<8, RoundTrip>(round_trips, queue, "JPEG round trip");
  filter::launch_elements<64, WritePixels>(writes, queue, "JPEG pixels");
}

}  // namespace feedline::jpeg
