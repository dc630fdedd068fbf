#include <algorithm>
#include <utility>
#include <vector>

#include "kernels/filter/dense_tile.cuh"
#include "kernels/filter/elements.cuh"
#include "kernels/filter/pass_tile.cuh"

namespace feedline::filter {
namespace {

// What every supported GPU can give a block.
constexpr int64_t kMaxSharedBytes = 99 << 10;

template <class Job>
void launch_with_shared(void (*kernel)(TiledJobs<Job>), const TiledJobs<Job>& tiled,
                        int64_t shared_bytes, GpuQueue& queue) {
  if (tiled.tile_count == 0) return;
  if (shared_bytes > 48 << 10) {
    cuda::allow_shared_memory(reinterpret_cast<const void*>(kernel), kMaxSharedBytes);
  }
  kernel<<<tiled.tile_count, kTileThreads, shared_bytes,
           static_cast<cudaStream_t>(queue.stream())>>>(tiled);
  cuda::check_launch("convolution");
}

__device__ void store_float(std::byte* to, DType type, int index, float sum) {
  dispatch(type, [&]<class T>(std::type_identity<T>) { store_sum<T>(to, index, sum); });
}

// Half of a pass whose tile is too large for shared memory.
struct AxisPass {
  Planes planes;
  WindowView window;
  const float* addend;
  bool is_down;

  FEEDLINE_HD int rows() const { return planes.extents.height; }
  FEEDLINE_HD int columns() const { return planes.extents.width * planes.channels; }

  __device__ void operator()(int y, int x) const {
    const int at = y * columns() + x;
    const int position = is_down ? y : x / planes.channels;
    const int extent = is_down ? rows() : planes.extents.width;
    const int step = is_down ? columns() : planes.channels;
    const auto tap = [&](int k) {
      return load_as<float>(planes.from, planes.from_type,
                            at + (inside(position + k, extent) - position) * step);
    };
    float sum = window.weights[0] * tap(0);
#pragma unroll 1
    for (int k = 1; k <= window.radius; ++k) sum += window.weights[k] * (tap(-k) + tap(k));
    store_float(planes.to, planes.to_type, at, addend == nullptr ? sum : sum + addend[at]);
  }
};

void launch_passes(std::span<const Pass> passes, GpuQueue& queue) {
  std::vector<Pass> fused;
  std::vector<AxisPass> across, down;
  int64_t shared_bytes = 0;
  for (const Pass& pass : passes) {
    const PassTile tile(pass);
    if (tile.pixels > 0 && tile.shared_bytes(pass) <= kMaxSharedBytes) {
      shared_bytes = std::max(shared_bytes, tile.shared_bytes(pass));
      fused.push_back(pass);
      continue;
    }
    Planes first = pass.planes, second = pass.planes;
    second.from = first.to =
        queue.scratch<std::byte>(first.extents.volume() * first.channels * sizeof(float));
    second.from_type = first.to_type = DType::float32;
    across.push_back({first, pass.across, nullptr, false});
    down.push_back({second, pass.down, pass.addend, true});
  }
  launch_elements<32, AxisPass>(across, queue, "filter rows");
  launch_elements<32, AxisPass>(down, queue, "filter columns");

  const auto tiled = upload_tiled<Pass>(fused, queue, [](const Pass& pass) {
    const Extents extents = pass.planes.extents;
    return int64_t{(extents.width - 1) / PassTile(pass).pixels + 1} *
           ((extents.height - 1) / kStripRows + 1);
  });
  launch_with_shared(pass_kernel, tiled, shared_bytes, queue);
}

// A correlation whose tile is too large for shared memory.
struct DenseElements : DenseJob {
  FEEDLINE_HD int rows() const { return output.depth * output.height; }
  FEEDLINE_HD int columns() const { return output.width * planes.channels; }

  __device__ void operator()(int row, int column) const {
    const Extents input = planes.extents;
    const Extents corner{row / output.height - anchor.depth, row % output.height - anchor.height,
                         column / planes.channels - anchor.width};
    const int channel = column % planes.channels;
    const float* weight = weights;
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < kernel.depth; ++k) {
      const int z = inside(corner.depth + k, input.depth, border);
#pragma unroll 1
      for (int j = 0; j < kernel.height; ++j) {
        const int y = inside(corner.height + j, input.height, border);
#pragma unroll 1
        for (int i = 0; i < kernel.width; ++i, ++weight) {
          const int x = inside(corner.width + i, input.width, border);
          const bool is_filled = (x | y | z) < 0;
          if (*weight == 0) continue;
          const int at = ((z * input.height + y) * input.width + x) * planes.channels + channel;
          const std::byte* from = is_filled ? fill : planes.from;
          sum += *weight *
                 (from == nullptr ? 0 : load_as<float>(from, planes.from_type, is_filled ? 0 : at));
        }
      }
    }
    store_float(planes.to, planes.to_type, row * columns() + column, sum);
  }
};

}  // namespace

void launch_separable(std::span<const SeparableJob> jobs, GpuQueue& queue) {
  if (jobs.empty()) return;
  size_t weight_count = 1;
  for (const SeparableJob& job : jobs) {
    for (const SeparableTerm& term : job.terms) {
      for (const HalfWindow& window : term) weight_count += window.size();
    }
  }
  float* const staged = queue.pinned<float>(weight_count);
  float* const on_gpu = queue.scratch<float>(weight_count);
  staged[0] = kUnitWeight;
  size_t used = 1;

  std::vector<Pass> stages[kMaxStages];
  for (const SeparableJob& job : jobs) {
    // The slices of a volume share their windows.
    const float* latest[2] = {};
    const float* copies[2] = {};
    const auto move_to_gpu = [&](WindowView& window, int axis) {
      if (window.weights == &kUnitWeight) return void(window.weights = on_gpu);
      if (std::exchange(latest[axis], window.weights) != window.weights) {
        std::copy_n(window.weights, window.radius + 1, staged + used);
        copies[axis] = on_gpu + std::exchange(used, used + window.radius + 1);
      }
      window.weights = copies[axis];
    };
    const int64_t floats = scratch_floats(job);
    for_each_pass(job, floats == 0 ? nullptr : queue.scratch<float>(floats),
                  [&](int stage, Pass pass) {
                    move_to_gpu(pass.down, 0);
                    move_to_gpu(pass.across, 1);
                    stages[stage].push_back(pass);
                  });
  }
  queue.copy(on_gpu, staged, used * sizeof(float));
  for (const std::vector<Pass>& passes : stages) launch_passes(passes, queue);
}

void launch_dense(std::span<const DenseJob> jobs, GpuQueue& queue) {
  std::vector<DenseJob> fitting;
  std::vector<DenseElements> elements;
  int64_t shared_bytes = 0;
  for (const DenseJob& job : jobs) {
    if (const int64_t bytes = DenseTile(job).shared_bytes(); bytes <= kMaxSharedBytes) {
      shared_bytes = std::max(shared_bytes, bytes);
      fitting.push_back(job);
    } else {
      elements.push_back({job});
    }
  }
  const auto tiled = upload_tiled<DenseJob>(fitting, queue, [](const DenseJob& job) {
    const DenseTile tile(job);
    return int64_t{job.output.depth} * tile.down * tile.across;
  });
  launch_with_shared(dense_kernel, tiled, shared_bytes, queue);
  launch_elements<8, DenseElements>(elements, queue, "filter");
}

}  // namespace feedline::filter
