// The form in which both devices run a copy: rows of pixels, each of a few parts.
#pragma once

#include "kernels/copy/job.h"

namespace feedline::copy {

inline constexpr int kMaxParts = 16;

/// The same job with as few axes as possible, but at least two. The last two make a row: its
/// pixels, and a pixel's 1 to `kMaxParts` parts. Every `to_stride` is set. The job must not be
/// empty.
CopyJob as_rows(const CopyJob& job);

inline std::span<const CopyAxis> axes_of(const CopyJob& job) {
  return {job.axes, static_cast<size_t>(job.rank)};
}
inline const CopyAxis& pixels_of(const CopyJob& rows) { return rows.axes[rows.rank - 2]; }
inline const CopyAxis& parts_of(const CopyJob& rows) { return rows.axes[rows.rank - 1]; }
/// Whether the sources of a row's elements lie end to end.
bool has_dense_rows(const CopyJob& rows);
/// Whether the output has gaps between a row's pixels, as when each input of a concatenation gives
/// some channels. Such a job has one row and only moves bits, and a pixel with its gap fits
/// `kMaxParts`.
bool has_spaced_pixels(const CopyJob& rows);

int64_t element_count(const CopyJob& job);
bool is_padded(const CopyJob& job);

/// What elements are held as on their way. Each pair of types gets one that gives what
/// `convert` gives.
enum class Carrier : int8_t { bits, float32, float64, int64 };
Carrier carrier_of(const CopyJob& job);

/// The fill as an element of the output's type, in the low bytes.
uint64_t fill_bits(const CopyJob& job, int64_t channel);

inline ChannelNormalization normalization_of(const CopyJob& job, int64_t channel) {
  if (job.normalization.empty()) return {};
  return job.normalization[job.normalization.size() == 1 ? 0 : channel];
}

}  // namespace feedline::copy
