#include <algorithm>

#include "kernels/copy/tiles.cuh"
#include "kernels/warp/pillow.h"
#include "kernels/warp/sampler.h"

namespace feedline::warp {
namespace {

// Square tiles, and warps of 16 by 2 pixels, read few cache lines whatever the angle.
constexpr int kTileSide = 32;
constexpr int kThreadsAcross = 16;
static_assert(kThreadsAcross * kThreadsAcross == kTileThreads);

FEEDLINE_HD uint32_t tiles_along(int extent) { return (extent + kTileSide - 1) / kTileSide; }

// A thread has a pixel in each quarter of its tile.
struct ThreadPixels {
  static constexpr int kCount = 4;
  int left, top, z;

  __device__ ThreadPixels(uint32_t tile, Extents size) {
    const uint32_t across = tiles_along(size.width), down = tiles_along(size.height);
    const uint32_t band = tile / across;
    z = size.depth == 1 ? 0 : band / down;
    left = (tile - band * across) * kTileSide + threadIdx.x % kThreadsAcross;
    top = (band - z * down) * kTileSide + threadIdx.x / kThreadsAcross;
  }
  __device__ int x(int i) const { return left + i % 2 * kThreadsAcross; }
  __device__ int y(int i) const { return top + i / 2 * kThreadsAcross; }
};

template <class Body>
__device__ __forceinline__ void for_each_pixel(uint32_t tile, Extents size, const Body& body) {
  const ThreadPixels pixels(tile, size);
#pragma unroll 1
  for (int i = 0; i < ThreadPixels::kCount; ++i) {
    const int x = pixels.x(i), y = pixels.y(i);
    if (x < size.width && y < size.height) body(x, y, pixels.z);
  }
}

__global__ void __launch_bounds__(kTileThreads) warp_any(TiledJobs<Job> jobs) {
  const auto tile = jobs.find();
  const Job& job = tile.job;
  const Extents size = job.size;
  for_each_pixel(tile.index, size, [&](int x, int y, int z) {
    const Point point = map_pixel(job.map, x, y, z);
    const int64_t pixel = (int64_t{z} * size.height + y) * size.width + x;
    with_elements(job.input.type,
                  [&]<class Elements>(Elements) { sample<Elements>(job, point, pixel); });
  });
}

// Two neighbouring RGB pixels, each in a word. Reads only aligned words that hold some of them.
__device__ uint2 load_pair(const std::byte* address) {
  const auto skew = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address) % 4);
  const auto* words = reinterpret_cast<const uint32_t*>(address - skew);
  const uint32_t first = __ldg(words), second = __ldg(words + 1);
  const uint32_t third = skew == 3 ? __ldg(words + 2) : 0;
  const uint32_t low = __funnelshift_r(first, second, 8 * skew);
  return {low, __funnelshift_r(low, __funnelshift_r(second, third, 8 * skew), 24)};
}

// As the low bits of 2^23, which is faster than a conversion.
__device__ float byte_as_float(uint32_t word, int index) {
  return __uint_as_float(__byte_perm(word, 0x4b000000, 0x7440 + index)) - 0x1p23F;
}

__device__ uint32_t load_border_pixel(const Input& input, int column, int row) {
  const int x = min(max(column, 0), input.size.width - 1);
  const int y = min(max(row, 0), input.size.height - 1);
  if (input.has_fill && (x != column || y != row))
    return static_cast<uint32_t>(input.fill) * 0x010101;
  const auto* pixel = reinterpret_cast<const uint8_t*>(input.data) + (y * input.size.width + x) * 3;
  return __ldg(pixel) | __ldg(pixel + 1) << 8 | __ldg(pixel + 2) << 16;
}

bool is_linear_affine_rgb(const Job& job) {
  return job.is_image_of_bytes() && job.input.channels == 3 && job.input.is_linear &&
         std::min(job.input.size.width, job.input.size.height) >= 2 &&
         std::holds_alternative<AffineMap>(job.map);
}

__global__ void __launch_bounds__(kTileThreads) warp_linear_affine_rgb(TiledJobs<Job> jobs) {
  const auto tile = jobs.find();
  const Input input = tile.job.input;
  const AffineMap map = *std::get_if<AffineMap>(&tile.job.map);
  const Extents size = tile.job.size;
  std::byte* const output = tile.job.output;
  const int width = input.size.width, height = input.size.height;
  const ThreadPixels pixels(tile.index, {size.width, size.height});

  // All loads are under way before any is needed. Those that the border spoils are done again.
  float2 from[ThreadPixels::kCount];
  uint2 tops[ThreadPixels::kCount], lows[ThreadPixels::kCount];
#pragma unroll
  for (int i = 0; i < ThreadPixels::kCount; ++i) {
    const Point point = map(pixels.x(i), pixels.y(i), 0);
    from[i] = {fminf(fmaxf(point.x - 0.5F, -2), width + 1.F),
               fminf(fmaxf(point.y - 0.5F, -2), height + 1.F)};
    const int column = min(max(__float2int_rd(from[i].x), 0), width - 2);
    const int row = min(max(__float2int_rd(from[i].y), 0), height - 2);
    const std::byte* first = input.data + (row * width + column) * 3;
    tops[i] = load_pair(first);
    lows[i] = load_pair(first + width * 3);
  }
#pragma unroll
  for (int i = 0; i < ThreadPixels::kCount; ++i) {
    if (pixels.x(i) >= size.width || pixels.y(i) >= size.height) continue;
    const int column = __float2int_rd(from[i].x), row = __float2int_rd(from[i].y);
    uint2 top = tops[i], low = lows[i];
    if (column < 0 || column >= width - 1 || row < 0 || row >= height - 1) {
      top = {load_border_pixel(input, column, row), load_border_pixel(input, column + 1, row)};
      low = {load_border_pixel(input, column, row + 1),
             load_border_pixel(input, column + 1, row + 1)};
    }
    const float across = from[i].x - column, down = from[i].y - row;
    std::byte* out = output + (int64_t{pixels.y(i)} * size.width + pixels.x(i)) * 3;
    for (int c = 0; c < 3; ++c) {
      const float value =
          interpolate(interpolate(byte_as_float(top.x, c), byte_as_float(top.y, c), across),
                      interpolate(byte_as_float(low.x, c), byte_as_float(low.y, c), across), down);
      copy::store(out + c, static_cast<uint8_t>(
                               __float_as_uint(__fadd_rz(value + kBelowHalf<float>, 0x1p23F))));
    }
  }
}

__global__ void __launch_bounds__(kTileThreads) warp_as_pillow(TiledJobs<PillowJob> jobs) {
  const auto tile = jobs.find();
  const PillowJob job = tile.job;
  for_each_pixel(tile.index, job.size, [&](int x, int y, int) {
    job.channels == 3 ? warp_pixel<3>(job, x, y) : warp_pixel<0>(job, x, y);
  });
}

template <class AnyJob>
void launch(void (*kernel)(TiledJobs<AnyJob>), std::span<const AnyJob> jobs, GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const AnyJob& job) {
    return int64_t{tiles_along(job.size.width)} * tiles_along(job.size.height) * job.size.depth;
  });
  launch_tiles("warp", kernel, tiled.tile_count, queue, tiled);
}

}  // namespace

void run(std::span<const Job> jobs, GpuQueue& queue) {
  const bool is_common = std::all_of(jobs.begin(), jobs.end(), is_linear_affine_rgb);
  launch(is_common ? warp_linear_affine_rgb : warp_any, jobs, queue);
}

void run(std::span<const PillowJob> jobs, GpuQueue& queue) { launch(warp_as_pillow, jobs, queue); }

}  // namespace feedline::warp
