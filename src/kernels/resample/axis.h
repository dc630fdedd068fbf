// Which input samples make each output sample along one axis. All devices run this code.
#pragma once

#include <cmath>
#include <cstdint>

#include "feedline/host_device.h"
#include "feedline/types.h"

namespace feedline {

/// Input sample `j` covers [j, j + 1), and output `x` is centred on `origin + (x + 0.5) * scale`.
/// The steps apply in this order: `mirror_input`, resampling, the `first`/`count` crop,
/// `mirror_output`.
struct ResampleAxis {
  double origin = 0;
  double scale = 1;  ///< Negative for a flipped region.
  int input_extent = 0;
  int output_extent = 0;  ///< Before the crop.
  int first = 0;          ///< Only the outputs [first, first + count) are produced.
  int count = 0;
  InterpType filter = InterpType::linear;
  bool antialias = true;  ///< Whether the filter widens when shrinking.
  bool mirror_input = false;
  bool mirror_output = false;

  /// Resizes the region [start, end). Its filter sees the input beyond the region too.
  static FEEDLINE_HD ResampleAxis region(int input_extent, double start, double end,
                                         int output_extent, InterpType filter,
                                         bool antialias = true) {
    const double scale = output_extent > 0 ? (end - start) / output_extent : 1;
    return {start, scale, input_extent, output_extent, 0, output_extent, filter, antialias};
  }

  static FEEDLINE_HD ResampleAxis resize(int input_extent, int output_extent, InterpType filter,
                                         bool antialias = true) {
    return region(input_extent, 0, input_extent, output_extent, filter, antialias);
  }

  /// Copies the input, though it may still be cropped and mirrored.
  static FEEDLINE_HD ResampleAxis identity(int extent) {
    return resize(extent, extent, InterpType::nearest);
  }

  /// Keeps `length` of the samples that the axis produces so far, from `start` on.
  FEEDLINE_HD void crop_output(int start, int length) {
    first += mirror_output ? count - start - length : start;
    count = length;
  }
};

/// The indices [begin, end).
struct IndexRange {
  int begin = 0;
  int end = 0;

  FEEDLINE_HD int size() const { return end - begin; }
};

namespace resample {

FEEDLINE_HD double filter_radius(InterpType filter) {
  if (filter == InterpType::cubic) return 2;
  return filter == InterpType::lanczos3 ? 3 : 1;
}

/// By how much the filter is widened.
FEEDLINE_HD double filter_stretch(const ResampleAxis& axis) {
  const double ratio = std::fabs(axis.scale);
  return axis.antialias && ratio > 1 ? ratio : 1;
}

/// Whether every output is a copy of one input.
FEEDLINE_HD bool picks_samples(const ResampleAxis& axis) {
  return axis.filter == InterpType::nearest ||
         (std::fabs(axis.scale) == 1 && axis.origin == std::floor(axis.origin));
}

/// Whether later outputs come from earlier stored inputs.
FEEDLINE_HD bool runs_backwards(const ResampleAxis& axis) {
  return (axis.scale < 0) != (axis.mirror_input != axis.mirror_output);
}

FEEDLINE_HD int floor_clamped(double value, int low, int high) {
  if (value <= low) return low;
  return value < high ? static_cast<int>(value) : high;
}

/// No output has more taps than this.
FEEDLINE_HD int max_taps(const ResampleAxis& axis) {
  if (picks_samples(axis)) return 1;
  const double width = 2 * filter_stretch(axis) * filter_radius(axis.filter);
  return floor_clamped(std::ceil(width), 1, axis.input_extent);
}

/// What adding `step` to `value` `times` times gives, rounding included, in logarithmic time.
/// Between two powers of two, every addition after the first moves the sum by the same amount.
FEEDLINE_HD double add_repeatedly(double value, double step, int times) {
  while (times > 0) {
    const double before = value;
    value += step;
    --times;
    int exponent = 0;
    std::frexp(value, &exponent);
    const double limit = std::ldexp(1.0, exponent);
    if (before < limit / 2) continue;
    const double stride = (value + step) - value;
    if (stride == 0) break;
    const int jumps = floor_clamped((limit - value) / stride - 2, 0, times);
    value += jumps * stride;
    times -= jumps;
  }
  return value;
}

/// The input under the centre of output `x`. Pillow reaches the centre by adding the scale again
/// and again, and its rounding errors decide the centres that lie on a border.
FEEDLINE_HD int nearest_input(const ResampleAxis& axis, int x) {
  double centre = axis.origin + (x + 0.5) * axis.scale;
  const double past_border = centre - std::floor(centre);
  if ((past_border < 1e-3 || past_border > 1 - 1e-3) && axis.origin >= 0 && axis.scale > 0) {
    centre = add_repeatedly(axis.origin + axis.scale * 0.5, axis.scale, x);
  }
  return floor_clamped(centre, 0, axis.input_extent - 1);
}

/// The inputs under one output's filter, in the coordinates of the mirrored input.
struct Footprint {
  double centre = 0;
  IndexRange inputs;  ///< Never empty: beyond the input, it is the sample at the edge.
};

/// `index` counts the produced outputs, from 0 to `axis.count`.
FEEDLINE_HD Footprint footprint(const ResampleAxis& axis, int index) {
  const int x = axis.first + (axis.mirror_output ? axis.count - 1 - index : index);
  const double centre = axis.origin + (x + 0.5) * axis.scale;
  if (picks_samples(axis) || centre < 0 || centre > axis.input_extent) {
    const int input = nearest_input(axis, x);
    return {centre, {input, input + 1}};
  }
  const double support = filter_stretch(axis) * filter_radius(axis.filter);
  const int begin = floor_clamped(centre - support + 0.5, 0, axis.input_extent - 1);
  return {centre, {begin, floor_clamped(centre + support + 0.5, begin + 1, axis.input_extent)}};
}

/// The same inputs, as they are stored.
FEEDLINE_HD IndexRange stored_range(const ResampleAxis& axis, IndexRange inputs) {
  if (!axis.mirror_input) return inputs;
  return {axis.input_extent - inputs.end, axis.input_extent - inputs.begin};
}

/// Whether the outputs are a run of the stored inputs, in order.
FEEDLINE_HD bool only_crops(const ResampleAxis& axis) {
  const double start = axis.origin + axis.first;
  return axis.scale == 1 && picks_samples(axis) && !runs_backwards(axis) && start >= 0 &&
         start + axis.count <= axis.input_extent;
}

}  // namespace resample

/// The stored inputs that the produced outputs depend on. Kernels read no others.
FEEDLINE_HD IndexRange touched_inputs(const ResampleAxis& axis) {
  if (axis.count <= 0 || axis.input_extent <= 0) return {};
  const IndexRange a = resample::footprint(axis, 0).inputs;
  const IndexRange b = resample::footprint(axis, axis.count - 1).inputs;
  return resample::stored_range(
      axis, {a.begin < b.begin ? a.begin : b.begin, a.end > b.end ? a.end : b.end});
}

}  // namespace feedline
