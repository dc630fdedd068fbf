// What the host works out for each image, and the memory that the stages share.
#pragma once

#include <cstddef>
#include <cstdint>

#include "codecs/jpeg/arithmetic.h"
#include "codecs/jpeg/gpu/decoder.h"
#include "codecs/jpeg/gpu/huffman.h"

namespace feedline::jpeg::gpu {

/// A stage runs one team of threads for each tile of one of these kinds.
enum Tiling : uint8_t { kRawTiles, kSegments, kBlockTiles, kPixelTiles, kWholeImages };
inline constexpr int kSplitTilings = kWholeImages;

inline constexpr uint32_t kRawTileBytes = 256 * 48;
inline constexpr uint32_t kMaxChunkWords = 30;  ///< A chunk is one thread's part of the stream.
inline constexpr uint32_t kSegmentChunks = 256;
inline constexpr uint32_t kTileBlocks = 128;
inline constexpr int kGroupPixels = 8;
inline constexpr int kStripRows =
    4;  ///< A strip is one thread's groups, `kGroupPixels` rows apart.
inline constexpr uint32_t kTileStrips = 128;

inline constexpr uint32_t kNone = UINT32_MAX;

struct Tile {
  uint32_t image;
  uint32_t index;
};

/// A decoder's whole state between symbols, at the first step that starts in a chunk.
struct State {
  uint16_t packed = 0;

  static FEEDLINE_HD State of(uint32_t offset, uint32_t coefficient, uint32_t slot) {
    return {static_cast<uint16_t>(slot << 11 | offset << 6 | coefficient)};
  }
  FEEDLINE_HD uint32_t coefficient() const { return packed & 63; }
  FEEDLINE_HD uint32_t offset() const { return packed >> 6 & 31; }  ///< In bits.
  FEEDLINE_HD uint32_t slot() const { return packed >> 11; }        ///< The block in the MCU.
  FEEDLINE_HD bool operator==(State other) const { return packed == other.packed; }
};

/// The outcome of walking a chunk from `entry`. It is true once every chunk up to this one enters
/// where its left neighbour exits.
struct alignas(8) Chunk {
  State entry, exit;
  uint16_t blocks = 0;   ///< That end in it.
  uint16_t repeats = 0;  ///< Whether it has the same bits as its left neighbour.
};

struct Segment {
  uint32_t blocks;
  uint32_t breaks[kSegmentChunks / 32];  ///< The chunks that do not follow on from their left.
};

/// Each component's sum of DC differences over part of the stream, modulo 2^16 as in libjpeg.
struct alignas(8) DcSums {
  uint16_t sums[3] = {};
  uint16_t restarted = 0;  ///< Whether the sums start at a restart marker.

  /// Appends a later part.
  FEEDLINE_HD DcSums operator+(DcSums later) const {
    if (later.restarted) return later;
    for (int i = 0; i < 3; ++i) later.sums[i] += sums[i];
    later.restarted = restarted;
    return later;
  }
};

struct alignas(8) BlockStart {
  uint32_t position;  ///< In bits.
  uint16_t dc_sum;    ///< Since the start of its chunk, unless `restarted`.
  uint8_t dc_bits;
  uint8_t restarted;
};

struct RawCounts {
  uint32_t bytes = 0;  ///< That belong in the stream.
  uint32_t restarts = 0;

  FEEDLINE_HD RawCounts operator+(RawCounts other) const {
    return {bytes + other.bytes, restarts + other.restarts};
  }
};

/// Larger factors put any coefficient but 0 out of range, so they can be lowered to this.
inline constexpr uint32_t kMaxFactor = 4096;

/// Indexed by a coefficient's place in the stream, which damage can push beyond the block's end.
struct alignas(16) Dequantizer {
  uint32_t factors[2 * kBlockSize];
};

/// What the stages learn about an image.
struct ImageState {
  SkipTables skip_tables;
  ValueTable value_tables[kTableSets];
  Dequantizer dequantizers[3];
  uint32_t closing_marker;  ///< Its offset in the raw bytes, or `kNone`.
  uint32_t stream_bits;
  uint32_t rejected;
};

/// The blocks of one component that the window needs.
struct Plane {
  uint8_t* samples;
  uint32_t first_tile;
  uint32_t quantization;
  uint16_t left, top, across, down;  ///< In blocks.
  uint16_t width, height;            ///< The whole component's true size.
  uint8_t horizontal, vertical;
  uint8_t ratio_x, ratio_y;
  uint8_t first_slot;
  uint8_t table_set;
  bool wide_quantization;
  Upsampling upsampling;
};

/// The conversions from planes to pixels that have code of their own.
enum class Layout : uint8_t { one_channel, ycbcr_444, ycbcr_422, ycbcr_420, other };

/// Groups of pixels overhang the window, and read this far outside a plane.
inline constexpr size_t kPlaneMargin = 32;

struct alignas(16) ImagePlan {
  const uint8_t* file;
  const uint8_t* raw;  ///< The 16-byte boundary at or before the scan.
  uint32_t raw_begin, raw_end;
  uint32_t huffman_tables[kTableSets][2];  ///< Offsets in the file: AC, then DC.

  uint32_t chunk_words;
  uint32_t restart_count;  ///< Of markers between intervals.
  uint32_t interval_blocks;
  uint32_t mcus_across;
  uint32_t mcu_blocks;
  uint32_t slot_components;         ///< Two bits for each block of an MCU.
  uint32_t slot_sets;               ///< One bit for each.
  uint32_t first_block, end_block;  ///< In stream order, around those that the window needs.

  Window window;
  uint8_t* pixels;
  uint32_t groups_across, strips_down;
  uint8_t plane_count;
  Layout layout;
  bool is_ycbcr;
  bool blue_first;
  Plane planes[3];

  uint32_t first_tile[kSplitTilings], tile_count[kSplitTilings];

  ImageState* state;
  RawCounts* raw_counts;  ///< For each raw tile.
  uint32_t* stream;       ///< The scan without stuffing and markers, as big-endian words.
  uint32_t* restarts;     ///< The bit positions of the markers.
  Chunk* chunks;
  Segment* segments;
  DcSums* chunk_dc;    ///< Before each chunk, within its segment.
  DcSums* segment_dc;  ///< Of each segment, and later before each segment.
  BlockStart* block_starts;

  FEEDLINE_HD uint32_t chunk_bits() const { return 32 * chunk_words; }
  FEEDLINE_HD uint32_t chunk_count() const { return divide_up(state->stream_bits, chunk_bits()); }
};

/// The argument of every stage.
struct BatchPlan {
  const ImagePlan* host_images;  ///< Pinned. The first stage copies them to `images`.
  ImagePlan* images;
  GpuVerdict* verdicts;
  Tile* tiles[kSplitTilings];
  uint32_t tile_count[kWholeImages + 1];
};

/// Plans all but the buffers, and adds the image and its tiles to the batch's counts.
void plan_image(const GpuJob& job, ImagePlan& image, BatchPlan& batch);

/// Calls `place(pointer, count)` for each temporary array of an image, which must align it to 16.
template <class Place>
void place_buffers(ImagePlan& image, Place&& place) {
  const size_t scan_words = divide_up(image.raw_end - image.raw_begin, 4U);
  const size_t chunks = divide_up<size_t>(scan_words, image.chunk_words);
  place(image.state, 1);
  place(image.raw_counts, image.tile_count[kRawTiles]);
  place(image.stream, divide_up<size_t>(chunks * image.chunk_words + kLookaheadWords, 4) * 4);
  place(image.restarts, image.restart_count);
  place(image.chunks, chunks);
  place(image.segments, image.tile_count[kSegments]);
  place(image.chunk_dc, chunks);
  place(image.segment_dc, image.tile_count[kSegments]);
  place(image.block_starts, image.end_block - image.first_block);
  for (int i = 0; i < image.plane_count; ++i) {
    Plane& plane = image.planes[i];
    place(plane.samples, size_t{plane.across} * plane.down * kBlockSize + 2 * kPlaneMargin);
  }
}

}  // namespace feedline::jpeg::gpu
