#include "kernels/copy/rows.h"

#include "core/convert.h"
#include "core/dispatch.h"

namespace feedline::copy {
namespace {

bool can_merge(const CopyAxis& outer, const CopyAxis& inner) {
  return !outer.is_channel && !inner.is_channel && !inner.is_padded() &&
         outer.stride == inner.stride * inner.extent &&
         outer.to_stride == inner.to_stride * inner.extent;
}

void settle_output_strides(CopyJob& job) {
  int64_t inner_bytes = size_of(job.to_type);
  for (int i = job.rank - 1; i >= 0; --i) {
    CopyAxis& axis = job.axes[i];
    if (axis.to_stride == 0) axis.to_stride = inner_bytes;
    inner_bytes = axis.to_stride * axis.extent;
  }
}

bool ends_in_a_row(const CopyJob& job) {
  const int size = size_of(job.to_type);
  if (job.rank < 2 || parts_of(job).extent > kMaxParts || parts_of(job).to_stride != size) {
    return false;
  }
  return !has_spaced_pixels(job) ||
         (job.rank == 2 && pixels_of(job).to_stride <= kMaxParts * size &&
          carrier_of(job) == Carrier::bits && !is_padded(job));
}

}  // namespace

CopyJob as_rows(const CopyJob& job) {
  const bool has_channels = job.normalization.size() > 1 || (job.fill.size() > 1 && is_padded(job));
  CopyJob rows = job;
  rows.truncates &=
      !is_floating(job.to_type) && (is_floating(job.from_type) || !job.normalization.empty());
  settle_output_strides(rows);
  rows.rank = 0;
  for (int i = 0; i < job.rank; ++i) {
    CopyAxis axis = rows.axes[i];
    if (axis.extent == 1 && !axis.is_padded()) continue;
    axis.is_channel &= has_channels;
    if (rows.rank > 0 && can_merge(rows.axes[rows.rank - 1], axis)) {
      const CopyAxis& outer = rows.axes[--rows.rank];
      axis.begin = outer.begin * axis.extent;
      axis.end = outer.end * axis.extent;
      axis.extent *= outer.extent;
    }
    rows.axes[rows.rank++] = axis;
  }
  while (!ends_in_a_row(rows)) {
    rows.axes[rows.rank++] = {.stride = size_of(job.from_type), .to_stride = size_of(job.to_type)};
  }
  return rows;
}

bool has_dense_rows(const CopyJob& rows) {
  const CopyAxis& parts = parts_of(rows);
  return !parts.is_padded() && parts.stride == size_of(rows.from_type) &&
         pixels_of(rows).stride == parts.stride * parts.extent;
}

bool has_spaced_pixels(const CopyJob& rows) {
  const CopyAxis& pixels = pixels_of(rows);
  return pixels.extent > 1 && pixels.to_stride != parts_of(rows).extent * size_of(rows.to_type);
}

int64_t element_count(const CopyJob& job) {
  int64_t count = 1;
  for (const CopyAxis& axis : axes_of(job)) count *= axis.extent;
  return count;
}

bool is_padded(const CopyJob& job) {
  return std::ranges::any_of(axes_of(job), &CopyAxis::is_padded);
}

Carrier carrier_of(const CopyJob& job) {
  const DType from = job.from_type, to = job.to_type;
  if (!job.normalization.empty()) return Carrier::float32;
  if (from == to) return Carrier::bits;
  const bool fits_float = size_of(from) <= 2 || from == DType::float32;
  if (fits_float || (is_floating(to) && to != DType::float64)) return Carrier::float32;
  // A uint64 saturates as an int64, but then so it does in every other integer type.
  return from == DType::float64 || to == DType::float64 ? Carrier::float64 : Carrier::int64;
}

uint64_t fill_bits(const CopyJob& job, int64_t channel) {
  if (job.fill.empty()) return 0;
  return dispatch(job.to_type, [&]<class T>(std::type_identity<T>) {
    const T value = convert<T>(job.fill[job.fill.size() == 1 ? 0 : channel]);
    uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits;
  });
}

}  // namespace feedline::copy
