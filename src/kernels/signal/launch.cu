#include <vector>

#include "kernels/copy/tiles.cuh"
#include "kernels/element.h"
#include "kernels/signal/decibels.h"
#include "kernels/signal/masking.h"
#include "kernels/signal/nonsilent.h"
#include "kernels/signal/preemphasis.h"
#include "kernels/signal/projection.h"
#include "kernels/signal/resample.h"
#include "kernels/signal/uploads.h"

namespace feedline::dsp {
namespace {

constexpr int kTileElements = 8 * kTileThreads;

template <class Body>
__device__ void for_each_of_tile(uint32_t tile, int64_t count, const Body& body) {
  const int64_t first = int64_t{tile} * kTileElements;
  const int64_t end = min(first + kTileElements, count);
  for (int64_t i = first + threadIdx.x; i < end; i += kTileThreads) body(i);
}

template <class Job>
__global__ void __launch_bounds__(kTileThreads) compute_kernel(TiledJobs<Job> jobs) {
  const auto tile = jobs.find();
  // A copy lives in registers, but only a small one.
  const std::conditional_t<sizeof(Job) <= 256, const Job, const Job&> job = tile.job;
  for_each_of_tile(tile.index, job.count, [&](int64_t i) { job.compute(i); });
}

__global__ void __launch_bounds__(kTileThreads) peak_kernel(TiledJobs<DecibelJob> jobs) {
  const auto tile = jobs.find();
  const float* from = tile.job.from;
  int peak = 0;
  for_each_of_tile(tile.index, tile.job.count,
                   [&](int64_t i) { peak = max(peak, peak_rank(from[i])); });
  peak = __reduce_max_sync(~0U, peak);
  if (threadIdx.x % warpSize == 0) atomicMax(tile.job.peak, peak);
}

// A block for each signal, and a thread for each run.
__global__ void __launch_bounds__(kTileThreads) nonsilent_kernel(const NonsilentJob* jobs) {
  const NonsilentJob job = jobs[blockIdx.x];
  __shared__ long long peak;  // Positive doubles are ordered as their bits are.
  __shared__ int first, last;
  if (threadIdx.x == 0) {
    peak = 0;
    first = LoudRange().first;
    last = LoudRange().last;
  }
  __syncthreads();
  for (int64_t run = threadIdx.x; run < job.run_count() && job.reference == 0;
       run += kTileThreads) {
    atomicMax(&peak, __double_as_longlong(job.scan(run, INFINITY).peak));
  }
  __syncthreads();
  for (int64_t run = threadIdx.x; run < job.run_count(); run += kTileThreads) {
    const LoudRange loud = job.scan(run, job.threshold(__longlong_as_double(peak))).loud;
    atomicMin(&first, loud.first);
    atomicMax(&last, loud.last);
  }
  __syncthreads();
  if (threadIdx.x == 0) job.report({first, last});
}

struct PaddingStep {
  ResampleJob job;
  int64_t count;

  __device__ void compute(int64_t i) const {
    const int64_t channel = i / job.padded_length();
    const int64_t time = i - channel * job.padded_length() - job.lead;
    job.padded[i] = time < 0 || time >= job.from_length
                        ? 0
                        : static_cast<float>(load_as<double>(job.from, job.from_type,
                                                             time * job.channels + channel) -
                                             job.from_range.middle);
  }
};

struct FilterStep {
  ResampleJob job;
  int64_t count;

  __device__ void compute(int64_t i) const {
    const int64_t time = job.channels == 1 ? i : i / job.channels;
    const ResampleJob::Taps taps = job.taps_at(time);
    const float* in = job.padded + (i - time * job.channels) * job.padded_length() + taps.first;
    const auto* weights = reinterpret_cast<const float4*>(taps.weights);
    const float4* steps = weights + job.taps / 4;
    float sums[kSincSums] = {};
    for (int tap = 0; tap < job.taps; tap += kSincSums) {
      for (int k = 0; k < kSincSums; k += 4) {
        const float4 weight = *weights++, step = *steps++;
        sums[k] += (weight.x + taps.blend * step.x) * in[tap + k];
        sums[k + 1] += (weight.y + taps.blend * step.y) * in[tap + k + 1];
        sums[k + 2] += (weight.z + taps.blend * step.z) * in[tap + k + 2];
        sums[k + 3] += (weight.w + taps.blend * step.w) * in[tap + k + 3];
      }
    }
    store_as<double>(job.to, job.to_type, i, total_of(sums) * job.gain() + job.to_range.middle);
  }
};

template <class Job>
TiledJobs<Job> upload_jobs(std::span<Job> jobs, GpuQueue& queue) {
  return upload_tiled(std::span<const Job>(jobs), queue, [](const Job& job) {
    return (job.count + kTileElements - 1) / kTileElements;
  });
}

template <class Job>
void launch_tiled(const TiledJobs<Job>& tiled, GpuQueue& queue, const char* name,
                  void (*kernel)(TiledJobs<Job>) = compute_kernel<Job>) {
  launch_tiles(name, kernel, tiled.tile_count, queue, tiled);
}

}  // namespace

void launch_jobs(std::span<PreemphasisJob> jobs, GpuQueue& queue) {
  launch_tiled(upload_jobs(jobs, queue), queue, "pre-emphasis");
}

void launch_jobs(std::span<MaskingJob> jobs, GpuQueue& queue) {
  launch_tiled(upload_jobs(jobs, queue), queue, "spectrogram masks");
}

void launch_jobs(std::span<DecibelJob> jobs, GpuQueue& queue) {
  bool needs_peaks = false;
  int* peaks = queue.scratch<int>(jobs.size());
  for (DecibelJob& job : jobs) {
    job.peak = peaks + (&job - jobs.data());
    needs_peaks |= job.reference == 0;
  }
  const auto tiled = upload_jobs(jobs, queue);
  if (needs_peaks) {
    queue.fill(peaks, 0, jobs.size() * sizeof(int));
    launch_tiled(tiled, queue, "peaks", peak_kernel);
  }
  launch_tiled(tiled, queue, "decibels");
}

void launch_jobs(std::span<ProjectionJob> jobs, GpuQueue& queue) {
  Uploads uploads(queue);
  for (ProjectionJob& job : jobs) {
    uploads.redirect(job.bands);
    uploads.redirect(job.weights);
  }
  launch_tiled(upload_jobs(jobs, queue), queue, "projection");
}

void launch_jobs(std::span<ResampleJob> jobs, GpuQueue& queue) {
  Uploads uploads(queue);
  int64_t padded_count = 0;
  for (const ResampleJob& job : jobs) padded_count += job.padded_length() * job.channels;
  if (padded_count == 0) return;
  float* padded = queue.scratch<float>(padded_count);
  std::vector<PaddingStep> paddings;
  std::vector<FilterStep> filters;
  for (ResampleJob& job : jobs) {
    uploads.redirect(job.rows);
    job.padded = padded;
    paddings.push_back({job, job.padded_length() * job.channels});
    filters.push_back({job, job.to_length * job.channels});
    padded += paddings.back().count;
  }
  launch_tiled(upload_jobs(std::span(paddings), queue), queue, "audio padding");
  launch_tiled(upload_jobs(std::span(filters), queue), queue, "audio resampling");
}

void launch_jobs(std::span<NonsilentJob> jobs, GpuQueue& queue) {
  launch_tiles("nonsilent region", nonsilent_kernel, jobs.size(), queue,
               queue.upload(std::span<const NonsilentJob>(jobs)));
}

}  // namespace feedline::dsp
