// Reading an input at any position. The faster paths for bytes repeat this arithmetic exactly.
#pragma once

#include "kernels/element.h"
#include "kernels/warp/warp.h"

namespace feedline::warp {

/// The pixels before and after a position, along one axis.
struct Taps {
  int64_t offsets[2] = {};  ///< In elements. Always within the input.
  bool is_fill[2] = {};
  float weight = 0;  ///< Of the second.
};

FEEDLINE_HD Taps find_taps(const Input& input, float position, int extent, int64_t stride) {
  if (input.is_linear) position -= 0.5F;
  position = position > -2 ? std::min(position, extent + 1.F) : -2.F;
  const float first = std::floor(position);
  Taps taps;
  taps.weight = position - first;
  for (int i = 0; i < 2; ++i) {
    const int index = static_cast<int>(first) + i,
              inside = std::max(std::min(index, extent - 1), 0);
    taps.offsets[i] = inside * stride;
    taps.is_fill[i] = input.has_fill && (index < 0 || index >= extent);
  }
  return taps;
}

template <class Real>
FEEDLINE_HD Real interpolate(Real first, Real second, float weight) {
  return first + (second - first) * weight;
}

/// The same, but a tap without weight counts for nothing, and infinity stays infinite.
template <class Real>
FEEDLINE_HD Real interpolate_any(Real first, Real second, float weight) {
  const Real value = interpolate(first, second, weight);
  if (!std::isnan(value)) return value;
  return weight == 0 ? first : first + second;
}

/// The two common types have their own code, in single precision.
template <class T>
struct ElementsOf {
  using Real = float;
  FEEDLINE_HD static Real load(const Input& input, int64_t index) {
    return copy::load<T>(input.data + index * sizeof(T));
  }
};

struct AnyElements {
  using Real = double;
  FEEDLINE_HD static Real load(const Input& input, int64_t index) {
    return load_as<double>(input.data, input.type, index);
  }
};

/// Does what `sample` would for most pixels of an image, without its care for borders and types.
template <class Elements>
FEEDLINE_HD bool sample_interior_as_float(const Job& job, Point point, int64_t pixel) {
  const Input& input = job.input;
  if (!input.is_linear || input.is_volume || job.type != DType::float32) return false;
  const float x = point.x - 0.5F, y = point.y - 0.5F;
  if (!(x >= 0 && y >= 0 && x < input.size.width - 1.F && y < input.size.height - 1.F))
    return false;
  const int column = static_cast<int>(x), row = static_cast<int>(y), channels = input.channels;
  if (column >= input.size.width - 1 || row >= input.size.height - 1) return false;  // Beyond 2^24.
  const float across = x - column, down = y - row;
  const int64_t stride = int64_t{input.size.width} * channels;
  const int64_t first = row * stride + int64_t{column} * channels;
  float* to = reinterpret_cast<float*>(job.output) + pixel * channels;
  for (int c = 0; c < channels; ++c) {
    const auto line = [&](int64_t at) {
      return interpolate(Elements::load(input, at), Elements::load(input, at + channels), across);
    };
    to[c] = static_cast<float>(interpolate(line(first + c), line(first + stride + c), down));
    if (std::is_same_v<Elements, ElementsOf<uint8_t>>) continue;
    if (std::isnan(to[c])) return false;
  }
  return true;
}

/// Writes the channels of output pixel number `pixel`, which comes from `point`.
template <class Elements>
FEEDLINE_HD void sample(const Job& job, Point point, int64_t pixel) {
  using Real = typename Elements::Real;
  if (sample_interior_as_float<Elements>(job, point, pixel)) return;
  const Input& input = job.input;
  const int channels = input.channels;
  const int64_t row = int64_t{input.size.width} * channels;
  const Taps x = find_taps(input, point.x, input.size.width, channels);
  const Taps y = find_taps(input, point.y, input.size.height, row);
  const Taps z = input.is_volume
                     ? find_taps(input, point.z, input.size.depth, row * input.size.height)
                     : Taps{};
  const auto fill = static_cast<Real>(input.fill);
  const int planes = input.is_volume ? 2 : 1;

  for (int channel = 0; channel < channels; ++channel) {
    const int64_t to = pixel * channels + channel;
    Real value = fill;
    if (input.is_linear) {
      for (int k = 0; k < planes; ++k) {
        const int64_t plane = (k == 0 ? z.offsets[0] : z.offsets[1]) + channel;
        const bool is_outside = k == 0 ? z.is_fill[0] : z.is_fill[1];
        const auto at = [&](int j, int i) {
          if (is_outside || y.is_fill[j] || x.is_fill[i]) return fill;
          return Elements::load(input, plane + y.offsets[j] + x.offsets[i]);
        };
        const Real level = interpolate_any(interpolate_any(at(0, 0), at(0, 1), x.weight),
                                           interpolate_any(at(1, 0), at(1, 1), x.weight), y.weight);
        value = k == 0 ? level : interpolate_any(value, level, z.weight);
      }
    } else if (!x.is_fill[0] && !y.is_fill[0] && !z.is_fill[0]) {
      const int64_t from = z.offsets[0] + y.offsets[0] + x.offsets[0] + channel;
      if (std::is_same_v<Real, double> && job.type == input.type && size_of(job.type) == 8) {
        // A double cannot hold every 64-bit integer.
        copy::store(job.output + to * 8, copy::load<uint64_t>(input.data + from * 8));
        continue;
      }
      value = Elements::load(input, from);
    }
    store_as(job.output, job.type, to, value);
  }
}

/// Calls `body(Elements{})`.
template <class Body>
FEEDLINE_HD void with_elements(DType type, const Body& body) {
  if (type == DType::uint8) return body(ElementsOf<uint8_t>{});
  if (type == DType::float32) return body(ElementsOf<float>{});
  body(AnyElements{});
}

}  // namespace feedline::warp
