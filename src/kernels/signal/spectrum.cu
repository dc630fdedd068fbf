#include <algorithm>

#include "kernels/copy/tiles.cuh"
#include "kernels/signal/fft_stages.h"
#include "kernels/signal/uploads.h"

namespace feedline::dsp {
namespace {

constexpr int kSharedValues = (48 << 10) / sizeof(Complex);
// Enough to write whole sectors of a bin's row; more would leave fewer blocks resident.
constexpr int kMostTileFrames = 8;
constexpr int kMostGlobalValues = 1 << 24;

struct Transform {
  FftShape shape;
  const Complex* roots;
  int frames;  ///< That are transformed together.
};

__global__ void __launch_bounds__(kTileThreads)
    shared_kernel(TiledJobs<SpectrumJob> jobs, const __grid_constant__ Transform transform) {
  extern __shared__ Complex buffers[];
  const auto tile = jobs.find();
  const SpectrumJob job = tile.job;
  const FftShape& shape = transform.shape;
  const int64_t first = int64_t{tile.index} * transform.frames;
  const auto frames = static_cast<int>(min(int64_t{transform.frames}, job.frames - first));
  const FftWorker worker{
      job, shape, transform.roots, first, frames, static_cast<int>(threadIdx.x), kTileThreads};
  const int other = transform.frames * shape.pitch();
  int current = 0;
  worker.load(buffers);
  for (int pass = 0, done = 1; pass < shape.passes; done *= shape.radices[pass++]) {
    __syncthreads();
    worker.pass(shape.radices[pass], done, buffers + current, buffers + (other - current));
    current = other - current;
  }
  __syncthreads();
  worker.store(buffers + current);
}

// One stage: loading has no `from`, and storing no `to`.
__global__ void __launch_bounds__(kTileThreads)
    global_kernel(SpectrumJob job, Transform transform, int64_t first, int radix, int done,
                  const Complex* from, Complex* to) {
  const auto thread = static_cast<int>(blockIdx.x * kTileThreads + threadIdx.x);
  const FftWorker worker{job,
                         transform.shape,
                         transform.roots,
                         first,
                         transform.frames,
                         thread,
                         static_cast<int>(gridDim.x * kTileThreads)};
  if (from == nullptr) return worker.load(to);
  if (to == nullptr) return worker.store(from);
  worker.pass(radix, done, from, to);
}

void launch_shared(std::span<const SpectrumJob> jobs, const Transform& transform, GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [&](const SpectrumJob& job) {
    return (job.frames + transform.frames - 1) / transform.frames;
  });
  if (tiled.tile_count == 0) return;
  const size_t bytes = 2 * transform.frames * transform.shape.pitch() * sizeof(Complex);
  shared_kernel<<<tiled.tile_count, kTileThreads, bytes,
                  static_cast<cudaStream_t>(queue.stream())>>>(tiled, transform);
  cuda::check_launch("spectrum");
}

// For frames that do not fit in shared memory: a launch for each stage.
void launch_global(const SpectrumJob& job, Transform transform, GpuQueue& queue) {
  if (job.frames == 0) return;
  const FftShape& shape = transform.shape;
  const int64_t most = std::clamp<int64_t>(kMostGlobalValues / shape.pitch(), 1, job.frames);
  Complex* current = queue.scratch<Complex>(most * shape.pitch());
  Complex* other = queue.scratch<Complex>(most * shape.pitch());
  for (int64_t first = 0; first < job.frames; first += most) {
    transform.frames = static_cast<int>(std::min(most, job.frames - first));
    const int blocks = (transform.frames * shape.size + kTileThreads - 1) / kTileThreads;
    const auto launch = [&](int radix, int done, const Complex* from, Complex* to) {
      global_kernel<<<blocks, kTileThreads, 0, static_cast<cudaStream_t>(queue.stream())>>>(
          job, transform, first, radix, done, from, to);
      cuda::check_launch("long spectrum");
    };
    launch(0, 0, nullptr, current);
    for (int pass = 0, done = 1; pass < shape.passes; done *= shape.radices[pass++]) {
      launch(shape.radices[pass], done, current, other);
      std::swap(current, other);
    }
    launch(0, 0, current, nullptr);
  }
}

}  // namespace

void launch_jobs(std::span<SpectrumJob> jobs, GpuQueue& queue) {
  Uploads uploads(queue);
  for (SpectrumJob& job : jobs) uploads.redirect(job.window);
  while (!jobs.empty()) {
    const FftPlan& plan = *jobs[0].plan;
    const auto end = std::partition(jobs.begin(), jobs.end(), [&](const SpectrumJob& job) {
      return job.plan->points == plan.points;
    });
    const std::span<const SpectrumJob> alike(jobs.begin(), end);
    const FftShape shape(plan.points);
    const Transform transform{shape, queue.upload(std::span(plan.roots)),
                              std::min(kSharedValues / (2 * shape.pitch()), kMostTileFrames)};
    if (transform.frames > 0) {
      launch_shared(alike, transform, queue);
    } else {
      for (const SpectrumJob& job : alike) {
        queue.with_own_scratch([&] { launch_global(job, transform, queue); });
      }
    }
    jobs = jobs.subspan(alike.size());
  }
}

}  // namespace feedline::dsp
