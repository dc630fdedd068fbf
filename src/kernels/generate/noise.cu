#include "core/convert.h"
#include "core/dispatch.h"
#include "kernels/copy/tiles.cuh"
#include "kernels/generate/noise.h"
#include "kernels/group.h"

namespace feedline {
namespace {

static_assert(kBlockWords == kGroupLength);
constexpr int kTileDraws = 8 * kTileThreads * kBlockWords;

template <class Bits>
__device__ __forceinline__ Group<Bits> load_some(const std::byte* from, int count) {
  if (count == kGroupLength && Group<Bits>::is_aligned(from)) return copy::load<Group<Bits>>(from);
  Group<Bits> group{};
#pragma unroll
  for (int i = 0; i < kGroupLength; ++i) {
    if (i < count) group.add(i, copy::load<Bits>(from + i * sizeof(Bits)));
  }
  return group;
}

template <class Bits>
__device__ __forceinline__ void store_some(std::byte* to, int count, const Group<Bits>& group) {
  if (count == kGroupLength && Group<Bits>::is_aligned(to)) return copy::store(to, group);
#pragma unroll
  for (int i = 0; i < kGroupLength; ++i) {
    if (i < count) copy::store(to + i * sizeof(Bits), group.get(i));
  }
}

template <class Real>
__device__ __forceinline__ void change(const NoiseJob<GaussianNoise>& job, const uint32_t* words,
                                       int64_t, Real* values) {
  job.noise.add_to_pair(words, values);
  job.noise.add_to_pair(words + 2, values + 2);
}

template <class Real>
__device__ __noinline__ Real shot_result(ShotNoise noise, Real mean, uint64_t key, int64_t index) {
  return noise.result(mean, 0, key, index);
}

template <class Real>
__device__ __forceinline__ void change(const NoiseJob<ShotNoise>& job, const uint32_t* words,
                                       int64_t first, Real* values) {
  PoissonWalk walks[kBlockWords];
#pragma unroll
  for (int i = 0; i < kBlockWords; ++i) {
    values[i] = job.noise.mean_of(values[i]);
    walks[i] = ShotNoise::walk_for(values[i], words[i]);
  }
#pragma unroll
  for (int step = 1; step <= kLongestPoissonWalk; ++step) {
    bool goes_on = false;
#pragma unroll
    for (PoissonWalk& walk : walks) {
      walk.step(1 / static_cast<float>(step));
      goes_on |= walk.goes_on();
    }
    if (step % 4 == 0 && !goes_on) break;
  }
#pragma unroll
  for (int i = 0; i < kBlockWords; ++i) {
    values[i] = values[i] < kLargePoissonMean
                    ? job.noise.result(Real{0}, walks[i].count, job.key, first + i)
                    : shot_result(job.noise, values[i], job.key, first + i);
  }
}

// Calls `body(std::type_identity<T>{})` for the types that are held as `Real`.
template <class Real, class Body>
__device__ __forceinline__ void dispatch_held(DType type, const Body& body) {
  dispatch(type, [&](auto tag) {
    using T = typename decltype(tag)::type;
    constexpr bool kFitsFloat = sizeof(T) < 4 || std::is_same_v<T, float>;
    if constexpr (kFitsFloat == std::is_same_v<Real, float>) body(tag);
  });
}

template <class Real, class Noise>
__device__ __forceinline__ void apply(const NoiseJob<Noise>& job, const uint32_t* words,
                                      int64_t first, int count) {
  const int64_t offset = first * size_of(job.type);
  if constexpr (std::is_same_v<Noise, ShotNoise>) {
    if (job.noise.factor == 0) {
      for (int i = 0; i < count * size_of(job.type); ++i) job.to[offset + i] = job.from[offset + i];
      return;
    }
  }
  Real values[kBlockWords] = {};
  if (job.from != nullptr) {
    dispatch_held<Real>(job.type, [&](auto tag) {
      using T = typename decltype(tag)::type;
      const auto group = load_some<copy::BitsOf<T>>(job.from + offset, count);
#pragma unroll
      for (int i = 0; i < kBlockWords; ++i) {
        values[i] = convert<Real>(copy::same_bits<T>(group.get(i)));
      }
    });
  }
  change(job, words, first, values);
  dispatch_held<Real>(job.type, [&](auto tag) {
    using T = typename decltype(tag)::type;
    Group<copy::BitsOf<T>> group{};
#pragma unroll
    for (int i = 0; i < kBlockWords; ++i) {
      group.add(i, copy::same_bits<copy::BitsOf<T>>(convert<T>(values[i])));
    }
    store_some(job.to + offset, count, group);
  });
}

// The pixels' channels make as many groups as there are channels.
template <class Bits>
__device__ __forceinline__ void apply(const NoiseJob<SaltAndPepper>& job, const uint32_t* words,
                                      int64_t first, int count) {
  const SaltAndPepper& noise = job.noise;
  const int64_t channels = noise.channels, step = noise.is_planar ? job.count : kGroupLength;
  int64_t start = noise.is_planar ? first : first * channels;
  bool hits_any = false;
#pragma unroll
  for (int i = 0; i < kBlockWords; ++i) hits_any |= noise.hits(words[i]);
#pragma unroll 1
  for (int64_t part = 0; part < channels; ++part, start += step) {
    const int64_t place = part * kGroupLength;
    const int length =
        noise.is_planar ? count : min(int64_t{kGroupLength}, count * channels - place);
    const Group<Bits> before = load_some<Bits>(job.from + start * sizeof(Bits), length);
    Group<Bits> after = before;
    if (hits_any) {
      after = {};
#pragma unroll
      for (int i = 0; i < kGroupLength; ++i) {
        const int64_t element = place + i;
        const uint32_t word = noise.is_planar          ? words[i]
                              : element < channels     ? words[0]
                              : element < 2 * channels ? words[1]
                              : element < 3 * channels ? words[2]
                                                       : words[3];
        after.add(i, noise.hits(word) ? static_cast<Bits>(noise.spice(word)) : before.get(i));
      }
    }
    store_some(job.to + start * sizeof(Bits), length, after);
  }
}

template <class Noise, class Held>
__global__ void __launch_bounds__(kTileThreads) noise_kernel(TiledJobs<NoiseJob<Noise>> jobs) {
  const auto tile = jobs.find();
  const NoiseJob<Noise> job = tile.job;
  const int64_t begin = int64_t{tile.index} * kTileDraws;
  const auto count = static_cast<int>(min(int64_t{kTileDraws}, job.count - begin));
  if constexpr (std::is_same_v<Noise, SaltAndPepper>) {
    if (!job.noise.is_planar && job.noise.channels <= kGroupLength) {
      const int pixel_bytes = job.noise.channels * sizeof(Held);
      prefetch_tile(job.from + begin * pixel_bytes, count * pixel_bytes);
    }
  }
#pragma unroll 1
  for (int i = threadIdx.x * kBlockWords; i < count; i += kTileThreads * kBlockWords) {
    const uint64_t block = static_cast<uint64_t>(begin + i) / kBlockWords;
    const RandomBlock drawn = noise_block(job.key, block >> 32, static_cast<uint32_t>(block));
    apply<Held>(job, drawn.words, begin + i, min(kBlockWords, count - i));
  }
}

}  // namespace

template <class Noise>
void launch_noise(std::span<const NoiseJob<Noise>> jobs, GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const NoiseJob<Noise>& job) {
    return (job.count + kTileDraws - 1) / kTileDraws;
  });
  if (tiled.tile_count == 0) return;
  const auto start = [&](auto held) {
    noise_kernel<Noise, typename decltype(held)::type>
        <<<tiled.tile_count, kTileThreads, 0, static_cast<cudaStream_t>(queue.stream())>>>(tiled);
  };
  if constexpr (std::is_same_v<Noise, SaltAndPepper>) {
    const int size = size_of(jobs[0].type);
    if (size == 1) start(std::type_identity<uint8_t>{});
    if (size == 2) start(std::type_identity<uint16_t>{});
    if (size == 4) start(std::type_identity<uint32_t>{});
    if (size == 8) start(std::type_identity<uint64_t>{});
  } else if (needs_doubles(jobs[0].type)) {
    start(std::type_identity<double>{});
  } else {
    start(std::type_identity<float>{});
  }
  cuda::check_launch("noise");
}

template void launch_noise(std::span<const NoiseJob<GaussianNoise>>, GpuQueue&);
template void launch_noise(std::span<const NoiseJob<ShotNoise>>, GpuQueue&);
template void launch_noise(std::span<const NoiseJob<SaltAndPepper>>, GpuQueue&);

}  // namespace feedline
