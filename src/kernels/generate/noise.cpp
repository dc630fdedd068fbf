#include "kernels/copy/vector_kernels.h"
#include "kernels/generate/noise_tiles.h"

namespace feedline {
namespace {

// Calls `change(words, first, count, values)` for each tile.
template <class Real, class Noise, class Change>
void change_tiles(const NoiseJob<Noise>& job, const Change& change) {
  constexpr bool kIsFloat = std::is_same_v<Real, float>;
  const copy::VectorKernels converters = copy::vector_kernels();
  const auto draw = noise_kernels().draw;
  alignas(64) uint32_t words[kNoiseTile];
  alignas(64) Real values[kNoiseTile + 1];
  auto* bytes = reinterpret_cast<std::byte*>(values);
  for (int64_t first = 0; first < job.count; first += kNoiseTile) {
    const auto count = static_cast<int>(std::min<int64_t>(kNoiseTile, job.count - first));
    const int64_t offset = first * size_of(job.type);
    if (job.from == nullptr) {
      std::fill_n(values, count, 0);
    } else if (kIsFloat) {
      converters.widen(job.from + offset, job.type, nullptr, count, bytes);
    } else {
      copy::widen_each<double>(job.from + offset, job.type, count, bytes);
    }
    values[count] = 0;  // Completes the last pair.
    draw(job.key, first, count, words);
    change(words, first, count, values);
    if (job.type == DType::float32) {
      std::memcpy(job.to + offset, values, count * sizeof(float));
    } else {
      (kIsFloat ? converters.narrow : copy::narrow_each<double>)(bytes, job.type, count,
                                                                 job.to + offset);
    }
  }
}

template <class Real, class Add>
void run_gaussian(const NoiseJob<GaussianNoise>& job, Add add) {
  change_tiles<Real>(job, [&](const uint32_t* words, int64_t, int count, Real* values) {
    add(job.noise, words, count, values);
  });
}

template <class Real, class Walk>
void run_shot(const NoiseJob<ShotNoise>& job, Walk walk) {
  change_tiles<Real>(job, [&](uint32_t* words, int64_t first, int count, Real* values) {
    walk(job.noise, words, count, values);
    for (int i = 0; i < count; ++i) {
      values[i] = job.noise.result(values[i], static_cast<int>(words[i]), job.key, first + i);
    }
  });
}

// A copy, in which the few chosen pixels are then replaced.
template <class Bits>
void sprinkle(const NoiseJob<SaltAndPepper> job) {
  const SaltAndPepper& noise = job.noise;
  const int64_t pixel_step = noise.is_planar ? 1 : noise.channels;
  const int64_t channel_step = noise.is_planar ? job.count : 1;
  const auto draw = noise_kernels().draw;
  auto* to = reinterpret_cast<Bits*>(job.to);
  std::copy_n(reinterpret_cast<const Bits*>(job.from), job.count * noise.channels, to);
  alignas(64) uint32_t words[kNoiseTile];
  uint16_t chosen[kNoiseTile];
  for (int64_t first = 0; first < job.count; first += kNoiseTile) {
    const auto count = static_cast<int>(std::min<int64_t>(kNoiseTile, job.count - first));
    draw(job.key, first, count, words);
    int chosen_count = 0;
    for (int i = 0; i < count; ++i) {
      chosen[chosen_count] = static_cast<uint16_t>(i);
      chosen_count += noise.hits(words[i]) ? 1 : 0;
    }
    for (const int i : std::span(chosen, chosen_count)) {
      const auto spice = static_cast<Bits>(noise.spice(words[i]));
      for (int64_t channel = 0; channel < noise.channels; ++channel) {
        to[(first + i) * pixel_step + channel * channel_step] = spice;
      }
    }
  }
}

}  // namespace

void run_noise(const NoiseJob<GaussianNoise>& job) {
  if (needs_doubles(job.type)) return run_gaussian<double>(job, add_gaussian<double>);
  run_gaussian<float>(job, noise_kernels().gaussian);
}

void run_noise(const NoiseJob<ShotNoise>& job) {
  if (job.noise.factor == 0) {
    std::copy_n(job.from, job.count * size_of(job.type), job.to);
  } else if (needs_doubles(job.type)) {
    run_shot<double>(job, walk_poisson<double>);
  } else {
    run_shot<float>(job, noise_kernels().poisson);
  }
}

void run_noise(const NoiseJob<SaltAndPepper>& job) {
  copy::dispatch_size(size_of(job.type),
                      [&]<class Bits>(std::type_identity<Bits>) { sprinkle<Bits>(job); });
}

}  // namespace feedline
