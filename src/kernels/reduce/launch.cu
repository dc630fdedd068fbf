#include "kernels/copy/tiles.cuh"
#include "kernels/group.h"
#include "kernels/reduce/finish.h"
#include "kernels/reduce/gpu_plan.h"
#include "kernels/reduce/scaling.h"

namespace feedline::reduce {
namespace {

constexpr int kBlockWarps = kTileThreads / kWarpThreads;
// A thread takes this many columns together, so that they wait for memory together.
constexpr int kColumnsAtOnce = 4;

// Short columns are little work, so a thread takes more of them.
__host__ __device__ int units_per_tile(const GpuJob& job) {
  return (job.slabs.rows < 16 ? 8 : 1) * kColumnsAtOnce * kTileThreads;
}

__host__ __device__ int threads_per_merge(const GpuJob& job) {
  return job.bands_in_group.value > 16 ? kWarpThreads : 1;
}

// The block's job, in shared memory, and its tile.
__device__ uint32_t find_job(const TiledJobs<GpuJob>& jobs, uint32_t* job) {
  const auto tile = jobs.find();
  static_assert(sizeof(GpuJob) <= kTileThreads * sizeof(uint32_t));
  if (threadIdx.x < sizeof(GpuJob) / sizeof(uint32_t)) {
    job[threadIdx.x] = reinterpret_cast<const uint32_t*>(&tile.job)[threadIdx.x];
  }
  __syncthreads();
  return tile.index;
}

struct Band {
  __device__ Band(const GpuJob& job, uint32_t number) : number(number) {
    group = job.bands_in_group.divide(number);
    origin = start = job.slabs.groups.offset(group);
    rows = job.band_rows;
    if (job.bands_in_group.value == 1) return;
    const uint32_t in_group = number - group * job.bands_in_group.value;
    const uint32_t member = job.bands_in_slab.divide(in_group);
    const int64_t row = int64_t{in_group - member * job.bands_in_slab.value} * job.band_rows;
    start += job.slabs.members.offset(member) + row * job.slabs.columns;
    rows = static_cast<int>(min(int64_t{job.band_rows}, job.slabs.rows - row));
  }

  uint32_t number, group;
  int64_t origin, start;  // The offsets of its group, and its own.
  int rows;
};

template <class Reducer>
struct Work {
  using Held = typename Reducer::Held;
  using Total = typename Reducer::Total;

  __device__ Held pivot(int64_t origin, uint32_t column) const {
    return pivot_of<Reducer>(reduction, job.job.from, origin + column, job.reduced_count);
  }

  __device__ void finish(uint32_t output, const Total& total, Held pivot) const {
    Output{reduction, job.job, output, job.reduced_count, job.reciprocal}.finish(total, pivot);
  }

  // The columns of all bands are numbered in order.
  __device__ void hand_in(uint32_t band_column, const Total& total, Held pivot) const {
    if (job.bands_in_group.value == 1) return finish(band_column, total, pivot);
    totals[job.first_total + band_column] = total;
  }

  const Reduction& reduction;
  const GpuJob& job;
  Total* totals;
};

__device__ __noinline__ Band find_band(const GpuJob& job, uint32_t number) { return {job, number}; }

template <class Reducer>
struct Column {
  int64_t start;
  int rows;
  typename Reducer::Held pivot = 0, first = Reducer::start(), second = Reducer::start();
};

template <class T, class Reducer>
__device__ __forceinline__ void add_columns(const GpuJob& job, Column<Reducer>* columns) {
  constexpr int kRowsAtOnce = sizeof(T) == 1 ? 4 : sizeof(T) == 4 ? 2 : 1;
  const int64_t step = job.slabs.columns * sizeof(T);
  const std::byte* from = job.job.from;
#pragma unroll 1
  for (int row = 0, rows = job.band_rows; row < rows; row += kRowsAtOnce) {
    T elements[kRowsAtOnce][kColumnsAtOnce] = {};
#pragma unroll
    for (int r = 0; r < kRowsAtOnce; ++r, from += step) {
#pragma unroll
      for (int c = 0; c < kColumnsAtOnce; ++c) {
        if (row + r < columns[c].rows) {
          elements[r][c] = copy::load<T>(from + columns[c].start * sizeof(T));
        }
      }
    }
#pragma unroll
    for (int i = 0; i < kRowsAtOnce * kColumnsAtOnce; ++i) {
      Column<Reducer>& column = columns[i % kColumnsAtOnce];
      if (row + i / kColumnsAtOnce >= column.rows) continue;
      Reducer::add(column.first, column.second, elements[i / kColumnsAtOnce][i % kColumnsAtOnce],
                   column.pivot);
    }
  }
}

template <class Reducer>
__global__ void __launch_bounds__(kTileThreads, 4)
    column_kernel(Reduction reduction, TiledJobs<GpuJob> jobs, typename Reducer::Total* totals) {
  __shared__ alignas(GpuJob) uint32_t shared_job[sizeof(GpuJob) / sizeof(uint32_t)];
  const uint32_t tile = find_job(jobs, shared_job);
  const GpuJob& job = *reinterpret_cast<const GpuJob*>(shared_job);
  const Work<Reducer> work{reduction, job, totals};
  const uint32_t tile_units = units_per_tile(job), last = job.unit_count - 1;
  const uint32_t end = min((tile + 1) * tile_units, job.unit_count);
  const bool has_whole_slabs = job.bands_in_group.value == 1;
#pragma unroll 1
  for (uint32_t unit = tile * tile_units + threadIdx.x; unit < end;
       unit += kColumnsAtOnce * kTileThreads) {
    Column<Reducer> columns[kColumnsAtOnce];
#pragma unroll
    for (int c = 0; c < kColumnsAtOnce; ++c) {
      const uint32_t own = min(unit + c * kTileThreads, last), number = job.columns.divide(own);
      const uint32_t column = own - number * job.columns.value;
      int64_t origin = int64_t{number * job.columns.value} * job.slabs.rows;
      columns[c] = {origin + column, job.band_rows};
      if (!has_whole_slabs) {
        const Band band = find_band(job, number);
        origin = band.origin;
        columns[c] = {band.start + column, band.rows};
      }
      columns[c].pivot = work.pivot(origin, column);
    }
    dispatch_taken<Reducer>(reduction.from_type, [&](auto tag) {
      add_columns<typename decltype(tag)::type>(job, columns);
    });
#pragma unroll 1
    for (uint32_t own = unit; own < min(end, unit + kColumnsAtOnce * kTileThreads);
         own += kTileThreads) {
      work.hand_in(own, total_of<Reducer>(columns[0].first, columns[0].second), columns[0].pivot);
#pragma unroll
      for (int c = 1; c < kColumnsAtOnce; ++c) columns[c - 1] = columns[c];
    }
  }
}

// A thread's accumulators, one for each element of its groups.
template <class Reducer>
struct Lanes {
  using Held = typename Reducer::Held;

  // Takes the aligned groups that start at `index`, `index + step` and so on, of `count` elements.
  template <class T>
  __device__ void add(const std::byte* from, int index, int step, int count) {
    using Bits = copy::BitsOf<T>;
    constexpr int kAtOnce = sizeof(T) == 1 ? 8 : sizeof(T) == 8 ? 2 : 4;
    const auto add_some = [&] {
#pragma unroll
      for (int i = 0; i < kGroupLength; ++i) {
        if (index + i < 0 || index + i >= count) continue;
        Reducer::add(first[i], second[i], copy::load<T>(from + (index + i) * sizeof(T)), pivots[i]);
      }
      index += step;
    };
    const auto add_groups = [&](bool are_all_there) {
      Group<Bits> groups[kAtOnce];
#pragma unroll
      for (int g = 0; g < kAtOnce; ++g) {
        if (!are_all_there && index + g * step + kGroupLength > count) break;
        groups[g] = copy::load<Group<Bits>>(from + (index + g * step) * sizeof(T));
      }
#pragma unroll
      for (int g = 0; g < kAtOnce; ++g, index += step) {
        if (!are_all_there && index + kGroupLength > count) break;
#pragma unroll
        for (int i = 0; i < kGroupLength; ++i) {
          Reducer::add(first[i], second[i], copy::same_bits<T>(groups[g].get(i)), pivots[i]);
        }
      }
    };
    add_some();
    if constexpr (std::is_same_v<T, uint8_t>) {
#pragma unroll 1
      while (index + (kAtOnce - 1) * step + kGroupLength <= count) add_groups(true);
    }
#pragma unroll 1
    while (index + kGroupLength <= count) add_groups(false);
    add_some();
  }

  Held first[kGroupLength], second[kGroupLength], pivots[kGroupLength];
};

// The threads in use are a multiple of the columns, so each accumulator keeps to one column.
template <class Reducer>
__global__ void __launch_bounds__(kTileThreads)
    band_kernel(Reduction reduction, TiledJobs<GpuJob> jobs, typename Reducer::Total* totals) {
  __shared__ alignas(GpuJob) uint32_t shared_job[sizeof(GpuJob) / sizeof(uint32_t)];
  __shared__ typename Reducer::Total all_partials[kBlockWarps][kWarpThreads * kGroupLength];
  const uint32_t tile = find_job(jobs, shared_job);
  const GpuJob& job = *reinterpret_cast<const GpuJob*>(shared_job);
  const int warp = threadIdx.x / kWarpThreads, thread = threadIdx.x % kWarpThreads;
  if (tile * kBlockWarps + warp >= job.unit_count) return;
  const Work<Reducer> work{reduction, job, totals};
  const Band band(job, tile * kBlockWarps + warp);
  const int columns = job.columns.value, size = size_of(reduction.from_type);
  const int threads = job.columns.divide(kWarpThreads) * columns;
  const std::byte* from = job.job.from + band.start * size;
  const int lead = group_lead(from, size);
  const auto column_of = [&](int lane) {
    const uint32_t place = lane - lead + kGroupLength * columns;
    return place - job.columns.divide(place) * columns;
  };

  // Thread c holds the pivot of column c.
  const auto own_pivot = work.pivot(band.origin, min(thread, columns - 1));
  Lanes<Reducer> lanes;
#pragma unroll
  for (int i = 0; i < kGroupLength; ++i) {
    lanes.first[i] = lanes.second[i] = Reducer::start();
    lanes.pivots[i] = __shfl_sync(~0U, own_pivot, column_of(thread * kGroupLength + i));
  }
  if (thread < threads) {
    dispatch_taken<Reducer>(reduction.from_type, [&](auto tag) {
      lanes.template add<typename decltype(tag)::type>(from, thread * kGroupLength - lead,
                                                       threads * kGroupLength, band.rows * columns);
    });
  }

  auto* partials = all_partials[warp];
#pragma unroll
  for (int i = 0; i < kGroupLength; ++i) {
    partials[thread * kGroupLength + i] = total_of<Reducer>(lanes.first[i], lanes.second[i]);
  }
  __syncwarp();
#pragma unroll 1
  for (int rows = job.columns.divide(threads * kGroupLength); rows > 1;) {
    const int merged = rows / 2;
    rows -= merged;
#pragma unroll 1
    for (int i = thread; i < merged * columns; i += kWarpThreads) {
      Reducer::merge(partials[i], partials[i + rows * columns]);
    }
    __syncwarp();
  }
  const uint32_t column = column_of(thread);
  const auto pivot = __shfl_sync(~0U, own_pivot, column);
  if (thread < columns) work.hand_in(band.number * columns + column, partials[thread], pivot);
}

template <class Reducer>
__global__ void __launch_bounds__(kTileThreads)
    merge_kernel(Reduction reduction, TiledJobs<GpuJob> jobs, typename Reducer::Total* totals) {
  const auto tile = jobs.find();
  const GpuJob& job = tile.job;
  const int team = threads_per_merge(job), member = threadIdx.x % team;
  const uint32_t output = tile.index * (kTileThreads / team) + threadIdx.x / team;
  if (output >= job.slabs.output_count()) return;
  const uint32_t columns = job.columns.value, bands = job.bands_in_group.value;
  const uint32_t group = job.columns.divide(output), column = output - group * columns;
  const auto* parts = totals + job.first_total + group * bands * columns + column;
  auto total = empty_total<Reducer>();
#pragma unroll 8
  for (uint32_t band = member; band < bands; band += team) {
    Reducer::merge(total, parts[band * columns]);
  }
  for (int gap = team / 2; gap > 0; gap /= 2) {
    Reducer::merge(
        total, {__shfl_down_sync(~0U, total.first, gap), __shfl_down_sync(~0U, total.second, gap)});
  }
  if (member > 0) return;
  const Work<Reducer> work{reduction, job, totals};
  work.finish(output, total, work.pivot(job.slabs.groups.offset(group), column));
}

__global__ void __launch_bounds__(kTileThreads)
    scaling_kernel(ScalingRule rule, TiledJobs<ScalingJob> jobs, const MomentsPart* parts) {
  const auto tile = jobs.find();
  const int64_t index = int64_t{tile.index} * kTileThreads + threadIdx.x;
  if (index < tile.job.count) find_scaling(rule, tile.job, parts, index);
}

int64_t tiles_for(int64_t count, int each) { return (count + each - 1) / each; }

}  // namespace

void launch_plan(const Reduction& reduction, const GpuPlan& plan, GpuQueue& queue) {
  const auto by_warps = upload_tiled<GpuJob>(plan.by_warps, queue, [](const GpuJob& job) {
    return tiles_for(job.unit_count, kBlockWarps);
  });
  const auto by_threads = upload_tiled<GpuJob>(plan.by_threads, queue, [](const GpuJob& job) {
    return tiles_for(job.unit_count, units_per_tile(job));
  });
  const auto to_merge = upload_tiled<GpuJob>(plan.to_merge, queue, [](const GpuJob& job) {
    return tiles_for(job.slabs.output_count(), kTileThreads / threads_per_merge(job));
  });
  dispatch_reducer(reduction, [&](auto reducer) {
    using Reducer = decltype(reducer);
    auto* totals = queue.scratch<typename Reducer::Total>(plan.total_count);
    const auto start = [&](auto kernel, const TiledJobs<GpuJob>& jobs) {
      launch_tiles("reduce", kernel, jobs.tile_count, queue, reduction, jobs, totals);
    };
    start(band_kernel<Reducer>, by_warps);
    start(column_kernel<Reducer>, by_threads);
    start(merge_kernel<Reducer>, to_merge);
  });
}

void launch_scaling(const ScalingRule& rule, std::span<const ScalingJob> jobs,
                    const MomentsPart* parts, GpuQueue& queue) {
  const auto tiled = upload_tiled(
      jobs, queue, [](const ScalingJob& job) { return tiles_for(job.count, kTileThreads); });
  launch_tiles("normalize", scaling_kernel, tiled.tile_count, queue, rule, tiled, parts);
}

}  // namespace feedline::reduce
