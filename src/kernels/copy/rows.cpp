#include "kernels/copy/rows.h"

#include "core/convert.h"
#include "core/dispatch.h"

namespace feedline::copy {
namespace {

bool can_merge(const CopyAxis& outer, const CopyAxis& inner) {
  return !outer.is_channel && !inner.is_channel && !inner.is_padded() &&
         outer.stride == inner.stride * inner.extent;
}

}  // namespace

CopyJob as_rows(const CopyJob& job) {
  const bool has_channels = job.normalization.size() > 1 || (job.fill.size() > 1 && is_padded(job));
  CopyJob rows = job;
  rows.truncates &=
      !is_floating(job.to_type) && (is_floating(job.from_type) || !job.normalization.empty());
  rows.rank = 0;
  for (CopyAxis axis : axes_of(job)) {
    if (axis.extent == 1 && !axis.is_padded()) continue;
    axis.is_channel &= has_channels;
    if (rows.rank > 0 && can_merge(rows.axes[rows.rank - 1], axis)) {
      const CopyAxis& outer = rows.axes[--rows.rank];
      axis = {outer.extent * axis.extent, axis.stride, outer.begin * axis.extent,
              outer.end * axis.extent};
    }
    rows.axes[rows.rank++] = axis;
  }
  while (rows.rank < 2 || parts_of(rows).extent > kMaxParts) {
    rows.axes[rows.rank++] = {1, size_of(job.from_type)};
  }
  return rows;
}

bool has_dense_rows(const CopyJob& rows) {
  const CopyAxis& parts = parts_of(rows);
  return !parts.is_padded() && parts.stride == size_of(rows.from_type) &&
         pixels_of(rows).stride == parts.stride * parts.extent;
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
  if (fits_float || to == DType::float32 || to == DType::float16) return Carrier::float32;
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
