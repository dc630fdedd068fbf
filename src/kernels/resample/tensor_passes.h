// A tensor job as a series of passes along one axis each, and the arithmetic of a pass.
#pragma once

#include <functional>
#include <limits>
#include <type_traits>
#include <vector>

#include "core/convert.h"
#include "core/half.h"
#include "kernels/resample/tensor.h"
#include "kernels/resample/weights.h"

namespace feedline::resample {

/// A row is one index of (outer, depth, height).
struct TensorPass {
  const std::byte* input = nullptr;  ///< Along `axis`, it starts at the first touched input.
  std::byte* output = nullptr;
  std::array<int64_t, 3> input_strides{};
  std::array<int64_t, 4> extents{};  ///< Of the output: outer, depth, height and width.
  int64_t channels = 0;
  ResampleAxis axis;
  IndexRange touched;
  int dimension = 0;  ///< The index of `axis` in `extents`.
  DType input_type = DType::float32;
  DType output_type = DType::float32;
  IndexRange* spans = nullptr;  ///< Each output's inputs, counted from the first touched one.
  float* weights = nullptr;     ///< `taps` for each output.
  int taps = 0;

  FEEDLINE_HD int64_t row_count() const { return extents[0] * extents[1] * extents[2]; }
  FEEDLINE_HD int64_t row_length() const { return extents[3] * channels; }
  FEEDLINE_HD bool along_rows() const { return dimension == 3; }
  /// From one tap to the next, in elements.
  FEEDLINE_HD int64_t tap_stride() const {
    return along_rows() ? channels : input_strides[dimension];
  }
};

/// None for an empty output. `allocate` provides tables and the arrays between passes.
std::vector<TensorPass> plan_passes(const TensorResampleJob& job,
                                    const std::function<std::byte*(size_t)>& allocate);

FEEDLINE_HD void fill_weights(const TensorPass& pass, int index) {
  const Taps taps(pass.axis, index);
  const auto [begin, end] = taps.inputs();
  pass.spans[index] = {begin - pass.touched.begin, end - pass.touched.begin};
  float* weights = pass.weights + int64_t{index} * pass.taps;
  for (int input = begin; input < end; ++input) {
    weights[input - begin] = static_cast<float>(taps.weight(input));
  }
}

struct RowSource {
  int64_t offset = 0;  ///< Of the row's input, in elements, at the start of the pass's axis.
  int index = 0;       ///< The row's place along that axis, if it has one.
};

FEEDLINE_HD RowSource locate_row(const TensorPass& pass, int64_t row) {
  RowSource source;
  for (int dimension = 2; dimension >= 0; --dimension) {
    const int64_t index = row % pass.extents[dimension];
    row /= pass.extents[dimension];
    if (dimension == pass.dimension) {
      source.index = static_cast<int>(index);
    } else {
      source.offset += index * pass.input_strides[dimension];
    }
  }
  return source;
}

/// Calls `body(std::type_identity<T>{})` for a type that `can_resample`.
template <class Body>
FEEDLINE_HD void with_element_type(DType type, const Body& body) {
  switch (type) {
    case DType::uint8:
      return body(std::type_identity<uint8_t>{});
    case DType::int8:
      return body(std::type_identity<int8_t>{});
    case DType::uint16:
      return body(std::type_identity<uint16_t>{});
    case DType::int16:
      return body(std::type_identity<int16_t>{});
    case DType::float16:
      return body(std::type_identity<Half>{});
    case DType::bfloat16:
      return body(std::type_identity<BFloat16>{});
    default:
      return body(std::type_identity<float>{});
  }
}

template <class T>
FEEDLINE_HD T narrow(float value) {
  if constexpr (std::is_same_v<T, Half>) {
    return to_half(value);
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return to_bfloat16(value);
  } else if constexpr (std::is_integral_v<T>) {
    constexpr float kLow = std::numeric_limits<T>::min();
    constexpr float kHigh = std::numeric_limits<T>::max();
    constexpr float kDropsFraction = 0x1.8p23F;
    const float raised = value > kLow ? value : kLow;
    return static_cast<T>(((raised < kHigh ? raised : kHigh) + kDropsFraction) - kDropsFraction);
  } else {
    return value;
  }
}

/// Output `index` of the pass's axis, from the line of inputs that starts at `line`.
template <class T>
FEEDLINE_HD float weighted_sum(const TensorPass& pass, int index, const T* line) {
  const IndexRange span = pass.spans[index];
  const float* weights = pass.weights + int64_t{index} * pass.taps;
  const int64_t stride = pass.tap_stride();
  line += span.begin * stride;
  float sum = 0;
  for (int tap = 0; tap < span.size(); ++tap)
    sum += weights[tap] * convert<float>(line[tap * stride]);
  return sum;
}

/// What a GPU thread does: element `i` of an output row.
FEEDLINE_HD void resample_element(const TensorPass& pass, int64_t row, RowSource source,
                                  int64_t i) {
  const int index = pass.along_rows() ? static_cast<int>(i / pass.channels) : source.index;
  const int64_t offset = source.offset + (pass.along_rows() ? i - index * pass.channels : i);
  float sum = 0;
  with_element_type(pass.input_type, [&](auto type) {
    using T = typename decltype(type)::type;
    sum = weighted_sum(pass, index, reinterpret_cast<const T*>(pass.input) + offset);
  });
  with_element_type(pass.output_type, [&](auto type) {
    using T = typename decltype(type)::type;
    reinterpret_cast<T*>(pass.output)[row * pass.row_length() + i] = narrow<T>(sum);
  });
}

}  // namespace feedline::resample
