// The copy engine: reads a strided view of an array, which may reach outside it, and writes it
// densely or into a box of a larger array. It can convert and normalize on the way. Both devices
// give the same values.
#pragma once

#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/shape.h"
#include "feedline/types.h"
#include "kernels/normalize.h"

namespace feedline {

/// One axis of the output. Indices in [begin, end) have a source; the others are filled.
struct CopyAxis {
  int64_t extent = 1;
  int64_t stride = 0;  ///< Of the source, in bytes; may be zero or negative.
  int64_t begin = 0;
  int64_t end = extent;
  bool is_channel = false;  ///< At most one axis: its index selects the fill and normalization.
  /// Of the output, in bytes. Zero means that the axes inside this one repeat with no gap.
  int64_t to_stride = 0;

  bool is_padded() const { return end - begin < extent; }
};

/// Leaves room for the axes that the engine adds, or for one of them and one over an element's
/// bytes.
inline constexpr int kMaxCopyRank = kMaxRank + 2;

struct CopyJob {
  /// The source of the element at every axis's `begin`. The GPU needs elements to be aligned to
  /// their size, and may read the rest of an aligned 16-byte unit that holds one.
  const std::byte* from = nullptr;
  std::byte* to = nullptr;
  DType from_type = DType::uint8;
  DType to_type = DType::uint8;
  int rank = 0;
  CopyAxis axes[kMaxCopyRank];  ///< Outermost first.
  /// None, one for all channels, or one for each. Applies in float, and not to the fill.
  std::span<const ChannelNormalization> normalization;
  /// None for zeros, one for all channels, or one for each.
  std::span<const double> fill;
  /// Whether numbers that go to an integer type lose their fractions instead of being rounded.
  bool truncates = false;
};

/// Runs on the calling thread.
void run_copy(const CopyJob& job);

/// Jobs with the same types share one launch. They may be dropped at once, and must not write the
/// same element with different values.
FEEDLINE_CUDA_FUNCTION(void launch_copies(std::span<const CopyJob> jobs, GpuQueue& queue));

}  // namespace feedline
