#include "codecs/video/color.h"
#include "kernels/copy/tiles.cuh"

namespace feedline::video {
namespace {

constexpr int kPixelsPerThread = 8;
constexpr int kTilePixels = kTileThreads * kPixelsPerThread;

__global__ void __launch_bounds__(kTileThreads) convert_colors_kernel(TiledJobs<ColorJob> jobs) {
  const auto tile = jobs.find();
  const ColorJob job = tile.job;
  // Neighbouring threads take neighbouring pixels of the output, however it is turned.
  const int upright_width = job.orientation.transposes ? job.height : job.width;
  for (int i = 0; i < kPixelsPerThread; ++i) {
    const int pixel = tile.index * kTilePixels + i * kTileThreads + threadIdx.x;
    if (pixel >= job.width * job.height) return;
    const int row = pixel / upright_width, column = pixel % upright_width;
    convert_pixel(job, job.orientation.transposes ? row : column,
                  job.orientation.transposes ? column : row);
  }
}

}  // namespace

void convert_colors(std::span<const ColorJob> jobs, GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const ColorJob& job) {
    return (job.width * job.height + kTilePixels - 1) / kTilePixels;
  });
  if (tiled.tile_count == 0) return;
  convert_colors_kernel<<<tiled.tile_count, kTileThreads, 0,
                          static_cast<cudaStream_t>(queue.stream())>>>(tiled);
  cuda::check_launch("convert_colors");
}

}  // namespace feedline::video
