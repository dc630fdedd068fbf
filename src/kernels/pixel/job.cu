#include <vector>

#include "core/dispatch.h"
#include "kernels/copy/tiles.cuh"
#include "kernels/pixel/job.h"
#include "kernels/pixel/units.cuh"

namespace feedline::pixel {
namespace {

using copy::kUnitBytes;
using copy::Unit;

template <class M>
struct TypedJob {
  Run run;
  M map;
};

// A group is 16 pixels: a whole unit for each channel.
constexpr int kGroup = kUnitBytes;
template <class M>
constexpr int kGroupsAtOnce = M::kIn * M::kOut == 1 ? 3 : 1;
constexpr int kRounds = 2;
template <class M>
constexpr int kTileGroups = kRounds * kGroupsAtOnce<M> * kTileThreads;

template <class M>
__device__ void map_group(const M& map, const Unit* in, Unit* out) {
  int levels[kGroup * M::kOut];
#pragma unroll
  for (int i = 0; i < kGroup; ++i) {
    int before[M::kIn];
#pragma unroll
    for (int c = 0; c < M::kIn; ++c) {
      const int at = i * M::kIn + c;
      before[c] = __byte_perm(in[at / kUnitBytes].words[at / 4 % 4], 0, 0x4440 + at % 4);
    }
    map_levels(map, before, levels + i * M::kOut);
  }
#pragma unroll
  for (int word = 0; word < 4 * M::kOut; ++word) {
    const int* four = levels + 4 * word;
    out[word / 4].words[word % 4] = __byte_perm(__byte_perm(four[0], four[1], 0x40),
                                                __byte_perm(four[2], four[3], 0x40), 0x5410);
  }
}

template <class M>
__device__ void map_pixel(const Run& run, const M& map, int64_t index) {
  int before[M::kIn], after[M::kOut];
  for (int c = 0; c < M::kIn; ++c) {
    before[c] = copy::load<uint8_t>(run.from + index * run.from_strides.pixel +
                                    c * run.from_strides.channel);
  }
  map_levels(map, before, after);
  for (int c = 0; c < M::kOut; ++c) {
    copy::store(run.to + index * run.to_strides.pixel + c * run.to_strides.channel,
                static_cast<uint8_t>(after[c]));
  }
}

// Groups start at the first pixel whose output is aligned. The pixels around them, and all those
// that are not packed, go one by one.
template <class M>
__global__ void __launch_bounds__(kTileThreads) level_kernel(TiledJobs<TypedJob<M>> jobs) {
  const auto tile = jobs.find();
  const Run& run = tile.job.run;
  const M map = tile.job.map;
  const int64_t count = run.count;
  constexpr int kInverse = M::kOut == 3 ? 11 : 1;  // Of the channel count, modulo 16.
  const int head = (kUnitBytes - copy::misalignment(run.to)) * kInverse % kGroup;
  const bool is_packed = run.from_strides.is_packed(M::kIn) && run.to_strides.is_packed(M::kOut);
  const int64_t groups = is_packed && count > head ? (count - head) / kGroup : 0;

  const int64_t first = int64_t{tile.index} * kTileGroups<M>;
  const std::byte* from = run.from + (head + first * kGroup) * M::kIn;
  auto* to = run.to + (head + first * kGroup) * M::kOut;
  const int here = static_cast<int>(min(groups - first, int64_t{kTileGroups<M>}));
#pragma unroll 1
  for (int group = threadIdx.x; group < here; group += kGroupsAtOnce<M> * kTileThreads) {
    Unit in[kGroupsAtOnce<M>][M::kIn];
#pragma unroll
    for (int i = 0; i < kGroupsAtOnce<M>; ++i) {
      load_units(from + min(group + i * kTileThreads, here - 1) * kGroup * M::kIn, in[i]);
    }
#pragma unroll
    for (int i = 0; i < kGroupsAtOnce<M>; ++i) {
      const int at = group + i * kTileThreads;
      if (at >= here) break;
      Unit out[M::kOut];
      map_group(map, in[i], out);
#pragma unroll
      for (int c = 0; c < M::kOut; ++c) store_unit(to + (at * M::kOut + c) * kUnitBytes, out[c]);
    }
  }

  const int64_t end = min(count - groups * kGroup, (first + kTileGroups<M>)*kGroup);
#pragma unroll 1
  for (int64_t loose = first * kGroup + threadIdx.x; loose < end; loose += kTileThreads) {
    map_pixel(run, map, loose < head ? loose : loose + groups * kGroup);
  }
}

template <class M>
constexpr int kFloatPixels = 12 / M::kIn;

// The switches on the types surround all of a thread's loads, and then all of its stores.
template <class M>
__global__ void __launch_bounds__(kTileThreads) float_kernel(TiledJobs<TypedJob<M>> jobs) {
  const auto tile = jobs.find();
  const Run run = tile.job.run;
  const M map = tile.job.map;
  const int64_t first = int64_t{tile.index} * kFloatPixels<M> * kTileThreads;
  const int here = static_cast<int>(min(run.count - first, int64_t{1} << 30));
  float before[kFloatPixels<M>][M::kIn];
  dispatch(run.from_type, [&]<class T>(std::type_identity<T>) {
    const int step = static_cast<int>(run.from_strides.pixel);
    const std::byte* from = run.from + first * step * sizeof(T);
#pragma unroll
    for (int i = 0; i < kFloatPixels<M>; ++i) {
      const int at = min(i * kTileThreads + static_cast<int>(threadIdx.x), here - 1) * step;
#pragma unroll
      for (int c = 0; c < M::kIn; ++c) {
        before[i][c] =
            convert<float>(copy::load<T>(from + (at + c * run.from_strides.channel) * sizeof(T)));
      }
    }
  });
  float after[kFloatPixels<M>][M::kOut];
#pragma unroll
  for (int i = 0; i < kFloatPixels<M>; ++i) map(before[i], after[i]);
  dispatch(run.to_type, [&]<class T>(std::type_identity<T>) {
    const int step = static_cast<int>(run.to_strides.pixel);
    std::byte* to = run.to + first * step * sizeof(T);
#pragma unroll
    for (int i = 0; i < kFloatPixels<M>; ++i) {
      const int at = i * kTileThreads + static_cast<int>(threadIdx.x);
      if (at >= here) break;
#pragma unroll
      for (int c = 0; c < M::kOut; ++c) {
        copy::store(to + (at * step + c * run.to_strides.channel) * sizeof(T),
                    convert<T>(after[i][c]));
      }
    }
  });
}

template <class M>
void launch_kind(std::span<const Job> jobs, GpuQueue& queue) {
  std::vector<TypedJob<M>> typed;
  typed.reserve(jobs.size());
  for (const Job& job : jobs) {
    if (const M* map = std::get_if<M>(&job.map)) typed.push_back({job.run, *map});
  }
  auto* kernel = level_kernel<M>;
  int tile_pixels = kTileGroups<M> * kGroup;
  if constexpr (MapsFloats<M>) {
    if (!jobs[0].run.has_levels()) {
      kernel = float_kernel<M>;
      tile_pixels = kFloatPixels<M> * kTileThreads;
    }
  }
  const auto tiled = upload_tiled<TypedJob<M>>(typed, queue, [=](const TypedJob<M>& job) {
    return (job.run.count + tile_pixels - 1) / tile_pixels;
  });
  launch_tiles("pixel map", kernel, tiled.tile_count, queue, tiled);
}

}  // namespace

void launch_jobs(std::span<const Job> jobs, GpuQueue& queue) {
  bool launched[std::variant_size_v<Map>] = {};
  for (const Job& job : jobs) {
    if (std::exchange(launched[job.map.index()], true)) continue;
    std::visit([&]<class M>(const M&) { launch_kind<M>(jobs, queue); }, job.map);
  }
}

}  // namespace feedline::pixel
