#include "ops/resize/size_rules.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/fail.h"
#include "ops/shared/spatial_shape.h"

namespace feedline {
namespace {

/// Above zero unless the input is empty, so that a size always implies a scale.
float region_length(const AxisRequest& axis) {
  constexpr float kShortest = 1e-3F;
  return axis.input_extent == 0 ? 0 : std::max(std::abs(axis.end - axis.start), kShortest);
}

bool sets_scale(const AxisRequest& axis) { return axis.size != 0 && axis.input_extent > 0; }

float requested_scale(const AxisRequest& axis) { return std::abs(axis.size) / region_length(axis); }

/// The geometric mean of the scales that are set.
double mean_scale(std::span<const AxisRequest> axes) {
  double product = 1;
  int count = 0;
  for (const AxisRequest& axis : axes) {
    if (!sets_scale(axis)) continue;
    product *= requested_scale(axis);
    ++count;
  }
  return count > 1 ? std::pow(product, 1.0 / count) : product;
}

void scale_freely(double open_scale, std::span<AxisRequest> axes) {
  for (AxisRequest& axis : axes) {
    if (axis.size == 0) axis.size = static_cast<float>(region_length(axis) * open_scale);
    if (axis.max_size > 0) axis.size = std::clamp(axis.size, -axis.max_size, axis.max_size);
  }
}

void scale_evenly(bool cover, std::span<AxisRequest> axes) {
  std::optional<double> wanted;
  for (const AxisRequest& axis : axes) {
    if (!sets_scale(axis)) continue;
    const double scale = requested_scale(axis);
    if (!wanted || (cover ? scale > *wanted : scale < *wanted)) wanted = scale;
  }
  double scale = wanted.value_or(1);
  for (const AxisRequest& axis : axes) {
    if (axis.max_size > 0 && axis.input_extent > 0) {
      scale = std::min(scale, double{axis.max_size} / region_length(axis));
    }
  }
  for (AxisRequest& axis : axes) {
    if (sets_scale(axis) && requested_scale(axis) == scale) continue;
    const auto size = static_cast<float>(region_length(axis) * scale);
    axis.size = axis.size < 0 ? -size : size;
  }
}

}  // namespace

void settle_sizes(ResizeMode mode, std::span<AxisRequest> axes) {
  if (std::ranges::all_of(axes, [](const AxisRequest& axis) { return axis.size == 0; })) {
    for (AxisRequest& axis : axes) axis.size = region_length(axis);
  } else if (mode == ResizeMode::not_larger || mode == ResizeMode::not_smaller) {
    scale_evenly(mode == ResizeMode::not_smaller, axes);
  } else {
    scale_freely(mode == ResizeMode::stretch ? 1 : mean_scale(axes), axes);
  }
}

ResampleAxis to_resample_axis(const AxisRequest& request, bool keep_scale, SizeRounding rounding,
                              double alignment) {
  if (request.input_extent == 0) return ResampleAxis::identity(0);
  const double size = std::abs(request.size);
  if (!(size <= kMaxResizeExtent)) {
    fail_argument("expected output extents of at most {}, got {}", kMaxResizeExtent, size);
  }
  const double whole = rounding == SizeRounding::up     ? std::ceil(size)
                       : rounding == SizeRounding::down ? std::floor(size)
                                                        : std::round(size);
  const int extent = std::max(1, static_cast<int>(whole));

  // The length is rounded to float, as that of Pillow's box is.
  double start = request.start;
  double length = request.end - request.start;
  // A size that misses a whole number only by rounding errors is whole.
  const bool fractional =
      std::abs(size - extent) > size * 2 * std::numeric_limits<float>::epsilon();
  if (keep_scale && fractional) {
    // A size far below one pixel would otherwise stretch the region without bound.
    constexpr double kMostStretch = 10;
    const double stretched = length * (size * kMostStretch > extent ? extent / size : kMostStretch);
    start += (length - stretched) * (request.size < 0 ? 1 - alignment : alignment);
    length = stretched;
  }
  if (request.size < 0) {
    start += length;
    length = -length;
  }
  ResampleAxis axis = ResampleAxis::resize(request.input_extent, extent, InterpType::linear);
  axis.origin = start;
  axis.scale = length / extent;
  return axis;
}

}  // namespace feedline
