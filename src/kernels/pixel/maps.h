// The functions of one pixel. Each takes `kIn` channels to `kOut`; one that takes one channel to
// one applies to every channel. To add a map, write it here and list it in `Map`.
//
// A map of `int` takes uint8 levels, and only the low bytes of its results count. A map of `float`
// takes any type, and its results are converted as by `convert`.
#pragma once

#include <cstdint>
#include <variant>

#include "kernels/pixel/bytes.h"
#include "kernels/pixel/hue.h"

namespace feedline::pixel {

struct Affine {
  static constexpr int kIn = 1, kOut = 1;
  float scale, shift;

  FEEDLINE_HD void operator()(const float* in, float* out) const { *out = *in * scale + shift; }
};

struct ColorMatrix {
  static constexpr int kIn = 3, kOut = 3;
  float weights[3][3];
  float shift;

  FEEDLINE_HD void operator()(const float* in, float* out) const {
    for (int c = 0; c < 3; ++c) {
      out[c] = weights[c][0] * in[0] + weights[c][1] * in[1] + weights[c][2] * in[2] + shift;
    }
  }
};

/// A matrix in fixed point.
template <int In, int Out>
struct LevelMatrix {
  static constexpr int kIn = In, kOut = Out;
  int weights[Out][In];
  int biases[Out];
  int fraction_bits;

  FEEDLINE_HD void operator()(const int* in, int* out) const {
    for (int c = 0; c < Out; ++c) {
      int sum = biases[c];
      for (int i = 0; i < In; ++i) sum += weights[c][i] * in[i];
      out[c] = clamp_level(sum >> fraction_bits);
    }
  }
};

template <int Out>
struct Luma {
  static constexpr int kIn = 3, kOut = Out;
  bool is_bgr = false;

  FEEDLINE_HD void operator()(const int* in, int* out) const {
    const int luma = luma_of(is_bgr ? in[2] : in[0], in[1], is_bgr ? in[0] : in[2]);
    for (int c = 0; c < Out; ++c) out[c] = luma;
  }
};

/// Swaps red and blue, or repeats grey.
template <int In>
struct Reorder {
  static constexpr int kIn = In, kOut = 3;

  FEEDLINE_HD void operator()(const int* in, int* out) const {
    for (int c = 0; c < 3; ++c) out[c] = in[(2 - c) % In];
  }
};

struct BlendWithLevel {
  static constexpr int kIn = 1, kOut = 1;
  int base;
  float factor;

  FEEDLINE_HD void operator()(const int* in, int* out) const {
    *out = blend_levels(base, *in, factor);
  }
};

struct BlendWithLuma {
  static constexpr int kIn = 3, kOut = 3;
  float factor;

  FEEDLINE_HD void operator()(const int* in, int* out) const {
    const int luma = luma_of(in[0], in[1], in[2]);
    for (int c = 0; c < 3; ++c) out[c] = blend_levels(luma, in[c], factor);
  }
};

/// By default, a copy.
struct EditBits {
  static constexpr int kIn = 1, kOut = 1;
  uint8_t kept = 255;
  uint8_t flipped = 0;

  FEEDLINE_HD void operator()(const int* in, int* out) const { *out = (*in & kept) ^ flipped; }
};

/// Adds to the levels below a threshold, and flips bits of the others.
struct Solarize {
  static constexpr int kIn = 1, kOut = 1;
  int16_t threshold, addend;
  uint8_t flipped;

  FEEDLINE_HD void operator()(const int* in, int* out) const {
    *out = *in < threshold ? clamp_level(*in + addend) : *in ^ flipped;
  }
};

template <int Channels>
struct Lookup {
  static constexpr int kIn = Channels, kOut = Channels;
  const uint8_t* tables;  ///< `kLevels` for each channel, on the job's device.

  FEEDLINE_HD void operator()(const int* in, int* out) const {
#ifdef __CUDA_ARCH__
    __builtin_assume(__isGlobal(tables));
#endif
    for (int c = 0; c < Channels; ++c) out[c] = tables[c * kLevels + in[c]];
  }
};

using Map =
    std::variant<Affine, ColorMatrix, LevelMatrix<3, 3>, LevelMatrix<3, 1>, LevelMatrix<1, 3>,
                 Luma<1>, Luma<3>, Reorder<1>, Reorder<3>, BlendWithLevel, BlendWithLuma, TurnHue,
                 EditBits, Solarize, Lookup<1>, Lookup<3>>;

template <class M>
concept MapsFloats = requires(const M& map, float* values) { map(values, values); };

/// Any map, on uint8 levels.
template <class M>
FEEDLINE_HD void map_levels(const M& map, const int* in, int* out) {
  if constexpr (MapsFloats<M>) {
    float before[M::kIn], after[M::kOut];
    for (int c = 0; c < M::kIn; ++c) before[c] = level_to_float(in[c]);
    map(before, after);
    for (int c = 0; c < M::kOut; ++c) out[c] = round_to_level(after[c]);
  } else {
    map(in, out);
  }
}

}  // namespace feedline::pixel
