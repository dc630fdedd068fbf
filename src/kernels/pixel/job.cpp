// Pixels are split into planes a chunk at a time, and the compiler vectorizes each map over those.
#include "kernels/pixel/job.h"

#include <algorithm>
#include <cstring>

#include "kernels/copy/vector_kernels.h"
#include "kernels/pixel/shortcuts.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pixel/job.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::pixel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kChunk = 256;

using LevelKernel = void (*)(const void* map, const uint8_t* in, uint8_t* out);

template <class M>
HWY_FLATTEN void map_level_chunk(const void* erased, const uint8_t* HWY_RESTRICT in,
                                 uint8_t* HWY_RESTRICT out) {
  const M map = *static_cast<const M*>(erased);
  for (int i = 0; i < kChunk; ++i) {
    int before[M::kIn], after[M::kOut];
    for (int c = 0; c < M::kIn; ++c) before[c] = in[c * kChunk + i];
    map_levels(map, before, after);
    for (int c = 0; c < M::kOut; ++c) out[c * kChunk + i] = static_cast<uint8_t>(after[c]);
  }
}

// Returns the planes, which are the source itself if that will do.
const uint8_t* split(const uint8_t* from, Strides strides, int channels, int count,
                     uint8_t* planes) {
  if (count == kChunk && channels == 1 && strides.pixel == 1) return from;
  if (channels == 3 && strides.is_packed(3)) {
    uint8_t last[3 * kChunk];
    if (count < kChunk) from = static_cast<uint8_t*>(std::memcpy(last, from, size_t{3} * count));
    const hn::ScalableTag<uint8_t> bytes;
    for (size_t i = 0; i < kChunk; i += hn::Lanes(bytes)) {
      hn::Vec<decltype(bytes)> first, second, third;
      hn::LoadInterleaved3(bytes, from + 3 * i, first, second, third);
      hn::Store(first, bytes, planes + i);
      hn::Store(second, bytes, planes + kChunk + i);
      hn::Store(third, bytes, planes + 2 * kChunk + i);
    }
    return planes;
  }
  for (int c = 0; c < channels; ++c, from += strides.channel) {
    if (strides.pixel == 1) {
      std::memcpy(planes + c * kChunk, from, count);
    } else {
      for (int i = 0; i < count; ++i) planes[c * kChunk + i] = from[i * strides.pixel];
    }
  }
  return planes;
}

void join(const uint8_t* planes, int channels, int count, Strides strides, uint8_t* to) {
  if (count == kChunk && channels == 3 && strides.is_packed(3)) {
    const hn::ScalableTag<uint8_t> bytes;
    for (size_t i = 0; i < kChunk; i += hn::Lanes(bytes)) {
      hn::StoreInterleaved3(hn::Load(bytes, planes + i), hn::Load(bytes, planes + kChunk + i),
                            hn::Load(bytes, planes + 2 * kChunk + i), bytes, to + 3 * i);
    }
    return;
  }
  for (int c = 0; c < channels; ++c, to += strides.channel) {
    if (strides.pixel == 1) {
      std::memcpy(to, planes + c * kChunk, count);
    } else {
      for (int i = 0; i < count; ++i) to[i * strides.pixel] = planes[c * kChunk + i];
    }
  }
}

HWY_NOINLINE void map_level_run(const Run& run, const void* map, LevelKernel kernel,
                                int in_channels, int out_channels) {
  HWY_ALIGN uint8_t before[3 * kChunk] = {};
  HWY_ALIGN uint8_t after[3 * kChunk];
  for (int64_t done = 0; done < run.count; done += kChunk) {
    const int count = static_cast<int>(std::min<int64_t>(kChunk, run.count - done));
    const auto* from = reinterpret_cast<const uint8_t*>(run.from) + done * run.from_strides.pixel;
    auto* to = reinterpret_cast<uint8_t*>(run.to) + done * run.to_strides.pixel;
    const uint8_t* planes = split(from, run.from_strides, in_channels, count, before);
    if (count == kChunk && run.to_strides.pixel == 1 && out_channels == 1) {
      kernel(map, planes, to);
    } else {
      kernel(map, planes, after);
      join(after, out_channels, count, run.to_strides, to);
    }
  }
}

// The input and the output are both packed, or both in planes.
template <class M, bool kIsPacked>
HWY_FLATTEN void map_float_run(const Run& run, const M map) {
  static_assert(M::kIn == M::kOut);
  constexpr int kPixelStep = kIsPacked ? M::kIn : 1;
  constexpr int kChannelStep = kIsPacked ? 1 : kChunk;
  const copy::VectorKernels kernels = copy::vector_kernels();
  HWY_ALIGN float before[M::kIn * kChunk] = {};
  HWY_ALIGN float after[M::kIn * kChunk];
  for (int64_t done = 0; done < run.count; done += kChunk) {
    const int64_t count = std::min<int64_t>(kChunk, run.count - done) * kPixelStep;
    for (int c = 0; c < M::kIn / kPixelStep; ++c) {
      const int64_t at = done * kPixelStep + c * run.from_strides.channel;
      kernels.widen(run.from + at * size_of(run.from_type), run.from_type, nullptr, count,
                    reinterpret_cast<std::byte*>(before + c * kChunk));
    }
    for (int i = 0; i < kChunk; ++i) {
      float in[M::kIn], out[M::kIn];
      for (int c = 0; c < M::kIn; ++c) in[c] = before[i * kPixelStep + c * kChannelStep];
      map(in, out);
      for (int c = 0; c < M::kIn; ++c) after[i * kPixelStep + c * kChannelStep] = out[c];
    }
    for (int c = 0; c < M::kIn / kPixelStep; ++c) {
      const int64_t at = done * kPixelStep + c * run.to_strides.channel;
      kernels.narrow(reinterpret_cast<const std::byte*>(after + c * kChunk), run.to_type, count,
                     run.to + at * size_of(run.to_type));
    }
  }
}

template <size_t kIndex = 0>
void map_run(const Job& job) {
  using M = std::variant_alternative_t<kIndex, Map>;
  if constexpr (kIndex + 1 < std::variant_size_v<Map>) {
    if (job.map.index() != kIndex) return map_run<kIndex + 1>(job);
  }
  const M* map = std::get_if<kIndex>(&job.map);
  if constexpr (MapsFloats<M>) {
    if (!job.run.has_levels()) {
      constexpr bool kHasOneChannel = M::kIn == 1;
      if (job.run.from_strides.is_packed(M::kIn)) return map_float_run<M, true>(job.run, *map);
      return map_float_run<M, kHasOneChannel>(job.run, *map);
    }
  }
  map_level_run(job.run, map, map_level_chunk<M>, M::kIn, M::kOut);
}

void run_on_target(const Job& job) { map_run(job); }

}  // namespace
}  // namespace feedline::pixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::pixel {

HWY_EXPORT(run_on_target);

void run_job(const Job& job) { HWY_DYNAMIC_DISPATCH(run_on_target)({take_shortcut(job), job.map}); }

void run_on_each_channel(const Job& job, int channels) {
  const Run& run = job.run;
  if (run.from_strides.is_packed(channels)) {
    return run_job({{run.from, run.to, run.count * channels}, job.map});
  }
  for (int c = 0; c < channels; ++c) {
    run_job(
        {{run.from + c * run.from_strides.channel, run.to + c * run.to_strides.channel, run.count},
         job.map});
  }
}

}  // namespace feedline::pixel
#endif
