// A copy as the GPU runs it. Each thread writes one chunk: the part of a row that lies in one
// aligned block of the output.
#pragma once

#include <vector>

#include "kernels/copy/interleaving.h"
#include "kernels/copy/transposition.h"
#include "kernels/divisor.h"

namespace feedline::copy {

/// A chunk holds one unit of unchanged elements, or this many converted ones: more if both types
/// are narrow, since finding the chunk would otherwise take longer than moving it.
inline constexpr int kWideChunk = 8, kNarrowChunk = 16;
inline constexpr int kNarrowSize = 2;
/// Taking RGB apart has a path of its own, which reads whole units.
inline constexpr int kPlaneStep = 3;

struct ChunkAxis {
  uint32_t stride;  ///< Offsets wrap around, and come right for the elements that have a source.
  Divisor extent;
  int begin, end;
  int channel_step;    ///< 1 on the channel axis, else 0.
  uint32_t to_stride;  ///< In elements.
};

struct alignas(16) ChannelValues {
  ChannelNormalization normalization;
  uint64_t fill;
};

struct ChunkJob {
  const std::byte* from;  ///< The lowest source address.
  std::byte* to;
  uint32_t origin;  ///< The offset that the output's first element would have.
  uint32_t chunk_count;
  Divisor chunks_per_row;
  int row_length;
  int source_begin, source_end;  ///< The elements of a row whose pixels have a source.
  /// Bit i tells of element i of a row: whether it ends a pixel, and whether its part has a source.
  uint32_t pixel_ends, sourced_parts;
  int first_channel;  ///< In the plan's table.
  DType from_type, to_type;
  bool normalizes, truncates, dense_rows;
  bool reads_plane;  ///< A row is one channel of pixels that have `kPlaneStep`.
  int from_size_shift, to_size_shift;
  int outer_rank;
  ChunkAxis pixels, parts;
  ChunkAxis outer[kMaxCopyRank - 2];  ///< Innermost first.
};

/// The work of one launch.
struct ChunkPlan {
  Carrier carrier;
  int chunk_length;  ///< In elements.
  std::vector<ChunkJob> jobs;
  std::vector<ChannelValues> channels;
};

/// Each job goes to the kind of kernel that suits it.
struct GpuPlan {
  std::vector<ChunkPlan> chunks;
  std::vector<Transposition> transpositions;
  std::vector<Interleaving> interleavings;
};

/// Chunked jobs are cut until neither their elements nor what their sources and outputs span exceed
/// `limit`, so that indices and offsets fit 32 bits.
GpuPlan plan_gpu_copies(std::span<const CopyJob> jobs, int64_t limit = 1 << 30);

}  // namespace feedline::copy
