// Resampling as plainly as it can be written, with the C library's sin and exp.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "kernels/resample/axis.h"

namespace feedline::reference {

inline double filter(InterpType type, double offset) {
  const double x = std::abs(offset);
  const auto sinc = [](double v) {
    return v == 0 ? 1 : std::sin(v * std::numbers::pi) / (v * std::numbers::pi);
  };
  if (type == InterpType::lanczos3) return x < 3 ? sinc(x) * sinc(x / 3) : 0;
  if (type == InterpType::gaussian) return x < 1 - 1e-6 ? std::exp(-4 * x * x) : 0;
  if (type != InterpType::cubic) return std::max(1 - x, 0.0);
  if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? -0.5 * (((x - 5) * x + 8) * x - 4) : 0;
}

struct Tap {
  int input;
  double weight;

  int fixed_weight() const { return static_cast<int>(std::round(weight * (1 << 22))); }
};

/// The taps of output `x`, before any crop or mirror.
inline std::vector<Tap> plain_taps(const ResampleAxis& axis, int x) {
  const int extent = axis.input_extent;
  double centre = axis.origin + (x + 0.5) * axis.scale;
  const bool unchanged = std::abs(axis.scale) == 1 && axis.origin == std::round(axis.origin);
  if (axis.filter == InterpType::nearest || unchanged || centre < 0 || centre > extent) {
    if (axis.origin >= 0 && axis.scale > 0) {
      centre = axis.origin + axis.scale / 2;
      for (int i = 0; i < x; ++i) centre += axis.scale;
    }
    return {{std::clamp(static_cast<int>(centre), 0, extent - 1), 1}};
  }
  const double stretch = axis.antialias ? std::max(std::abs(axis.scale), 1.0) : 1;
  int radius = 1;
  if (axis.filter == InterpType::cubic) radius = 2;
  if (axis.filter == InterpType::lanczos3) radius = 3;
  const int begin = std::max(static_cast<int>(std::trunc(centre - stretch * radius + 0.5)), 0);
  const int end = std::min(static_cast<int>(std::trunc(centre + stretch * radius + 0.5)), extent);
  std::vector<Tap> taps;
  double sum = 0;
  for (int input = begin; input < end; ++input) {
    taps.push_back({input, filter(axis.filter, (input - centre + 0.5) * (1 / stretch))});
    sum += taps.back().weight;
  }
  for (Tap& tap : taps) tap.weight /= sum;
  return taps;
}

/// Resamples the middle axis of an array of shape (any, `axis.input_extent`, `inner`).
template <class T>
std::vector<T> resample(const std::vector<T>& input, const ResampleAxis& axis, size_t inner) {
  const size_t outer = input.size() / (axis.input_extent * inner);
  std::vector<T> output(outer * axis.count * inner);
  for (int i = 0; i < axis.count; ++i) {
    std::vector<Tap> taps = plain_taps(axis, axis.first + i);
    std::vector<int> fixed;
    for (Tap& tap : taps) {
      if (axis.mirror_input) tap.input = axis.input_extent - 1 - tap.input;
      fixed.push_back(tap.fixed_weight());
    }
    const int position = axis.mirror_output ? axis.count - 1 - i : i;
    for (size_t o = 0; o < outer; ++o) {
      for (size_t k = 0; k < inner; ++k) {
        const T* line = &input[o * axis.input_extent * inner + k];
        T& result = output[(o * axis.count + position) * inner + k];
        if constexpr (std::is_same_v<T, uint8_t>) {
          int64_t sum = 1 << 21;
          for (size_t t = 0; t < taps.size(); ++t) sum += line[taps[t].input * inner] * fixed[t];
          result = std::clamp<int64_t>(sum >> 22, 0, 255);
        } else {
          for (const Tap& tap : taps) result += line[tap.input * inner] * tap.weight;
        }
      }
    }
  }
  return output;
}

inline int pick(std::mt19937& random, int low, int high) {
  return low + static_cast<int>(random() % (high - low + 1));
}

/// Any filter, often with a region (flipped or partly outside), a crop or mirrors.
inline ResampleAxis random_axis(std::mt19937& random, int input_extent, int output_extent) {
  const auto one_in = [&](int n) { return pick(random, 1, n) == 1; };
  const auto position = [&] { return pick(random, -100, 1100) / 1000.0 * input_extent; };
  const auto type = static_cast<InterpType>(pick(random, 0, kInterpTypeCount - 1));
  ResampleAxis axis = ResampleAxis::resize(input_extent, output_extent, type, !one_in(5));
  if (one_in(4)) {
    const double start = position();
    axis = ResampleAxis::region(input_extent, start, position(), output_extent, type);
  } else if (one_in(6)) {
    axis = ResampleAxis::identity(input_extent);
  } else if (one_in(12)) {
    const int start = pick(random, -3, input_extent);
    const int end = one_in(2) ? start + output_extent : start - output_extent;
    axis = ResampleAxis::region(input_extent, start, end, output_extent, type);
  }
  if (one_in(3)) {
    const int start = pick(random, 0, axis.count - 1);
    axis.crop_output(start, pick(random, 1, axis.count - start));
  }
  axis.mirror_input = one_in(4);
  axis.mirror_output = one_in(4);
  return axis;
}

}  // namespace feedline::reference
