#include "codecs/jpeg/gpu/plan.h"

#include <algorithm>
#include <bit>
#include <span>

namespace feedline::jpeg {
namespace gpu {
namespace {

constexpr size_t kMaxFileBytes = size_t{1} << 28;  // Bit positions fit in 32 bits.

bool share_tables(const Component& a, const Component& b) {
  return a.dc_table == b.dc_table && a.ac_table == b.ac_table;
}

// With a whole number of blank MCUs in a chunk, a blank area is a run of identical chunks.
uint32_t chunk_words_for(uint32_t blank_mcu_bits) {
  const uint32_t period = blank_mcu_bits >> std::min(std::countr_zero(blank_mcu_bits), 5);
  if (period == 0 || period > kMaxChunkWords) return kMaxChunkWords;
  return kMaxChunkWords / period * period;
}

// Division instructions would be most of the planning time. Exact for any coordinate.
int divide_by_factor(int value, int factor) {
  static constexpr int64_t kOne = int64_t{1} << 32;
  static constexpr int64_t kReciprocals[] = {0, kOne, kOne / 2, kOne / 3 + 1, kOne / 4};
  return static_cast<int>(value * kReciprocals[factor] >> 32);
}

struct BlockRange {
  int first, count;
};

// The blocks along one axis that hold the samples for `count` pixels from `first`.
BlockRange blocks_for(int first, int count, int ratio, bool filtered, int samples) {
  const int margin = filtered ? 1 : 0;
  const int low = divide_by_factor(std::max(first - margin, 0), ratio) / 8;
  const int high = std::min(divide_by_factor(first + count - 1 + margin, ratio), samples - 1) / 8;
  return {low, high - low + 1};
}

void plan_scan(const GpuJob& job, ImagePlan& image) {
  const Header& header = *job.header;
  image.file = job.file;
  image.raw_begin = reinterpret_cast<uintptr_t>(job.file + header.scan) % sizeof(Quad);
  image.raw = job.file + header.scan - image.raw_begin;
  image.raw_end = image.raw_begin + job.file_bytes - header.scan;
  image.chunk_words = chunk_words_for(header.blank_mcu_bits);
  image.mcus_across = header.mcus_across();
  for (uint32_t i = 0; i < header.component_count; ++i) {
    const Component& component = header.components[i];
    const uint32_t set = share_tables(component, header.components[0]) ? 0 : 1;
    image.huffman_tables[set][0] = component.ac_table;
    image.huffman_tables[set][1] = component.dc_table;
    image.planes[i].table_set = set;
    image.planes[i].first_slot = image.mcu_blocks;
    for (int block = 0; block < component.horizontal * component.vertical; ++block) {
      image.slot_components |= i << 2 * image.mcu_blocks;
      image.slot_sets |= set << image.mcu_blocks;
      ++image.mcu_blocks;
    }
  }
  if (image.slot_sets == 0) std::ranges::copy(image.huffman_tables[0], image.huffman_tables[1]);
  if (header.restart_interval > 0) {
    image.restart_count = (image.mcus_across * header.mcus_down() - 1) / header.restart_interval;
    image.interval_blocks = header.restart_interval * image.mcu_blocks;
  }
  image.tile_count[kRawTiles] = divide_up(image.raw_end, kRawTileBytes);
  image.tile_count[kSegments] =
      divide_up(image.raw_end - image.raw_begin, 4 * image.chunk_words * kSegmentChunks);
}

void plan_plane(const Header& header, int index, ImagePlan& image) {
  const Component& component = header.components[index];
  const Window& window = image.window;
  Plane& plane = image.planes[index];
  plane.quantization = component.quantization;
  plane.wide_quantization = component.wide_quantization;
  plane.horizontal = component.horizontal;
  plane.vertical = component.vertical;
  plane.ratio_x = divide_by_factor(header.max_horizontal, component.horizontal);
  plane.ratio_y = divide_by_factor(header.max_vertical, component.vertical);
  plane.width = divide_by_factor(header.width - 1, plane.ratio_x) + 1;
  plane.height = divide_by_factor(header.height - 1, plane.ratio_y) + 1;
  plane.upsampling = upsampling_for(plane.ratio_x, plane.ratio_y, plane.width);

  const bool filtered = plane.upsampling != Upsampling::repeat;
  const BlockRange columns = blocks_for(window.x, window.width, plane.ratio_x,
                                        filtered && plane.ratio_x == 2, plane.width);
  const BlockRange rows = blocks_for(window.y, window.height, plane.ratio_y,
                                     filtered && plane.ratio_y == 2, plane.height);
  plane.left = columns.first;
  plane.across = columns.count;
  plane.top = rows.first;
  plane.down = rows.count;
  plane.first_tile = image.tile_count[kBlockTiles];
  image.tile_count[kBlockTiles] += divide_up<uint32_t>(columns.count * rows.count, kTileBlocks);

  const auto mcu_at = [&](int column, int row) {
    return divide_by_factor(row, plane.vertical) * image.mcus_across +
           divide_by_factor(column, plane.horizontal);
  };
  const uint32_t last_mcu = mcu_at(columns.first + columns.count - 1, rows.first + rows.count - 1);
  image.first_block =
      std::min(image.first_block, mcu_at(columns.first, rows.first) * image.mcu_blocks);
  image.end_block = std::max(image.end_block, (last_mcu + 1) * image.mcu_blocks);
}

Layout color_layout(const ImagePlan& image) {
  const auto is_full_size = [](const Plane& plane) { return plane.ratio_x * plane.ratio_y == 1; };
  const auto& [luma, blue, red] = image.planes;
  if (!image.is_ycbcr || !is_full_size(luma) || blue.upsampling != red.upsampling)
    return Layout::other;
  if (blue.upsampling == Upsampling::both) return Layout::ycbcr_420;
  if (blue.upsampling == Upsampling::across) return Layout::ycbcr_422;
  return is_full_size(blue) && is_full_size(red) ? Layout::ycbcr_444 : Layout::other;
}

void plan_pixels(const GpuJob& job, ImagePlan& image) {
  const Header& header = *job.header;
  const bool one_channel =
      job.type == ImageType::gray || (job.type == ImageType::any && header.component_count == 1);
  image.window = job.window;
  image.pixels = job.pixels;
  image.plane_count = one_channel ? 1 : header.component_count;
  image.is_ycbcr = header.color_space == ColorSpace::ycbcr;
  image.blue_first = job.type == ImageType::bgr;
  image.first_block = kNone;
  for (int i = 0; i < image.plane_count; ++i) plan_plane(header, i, image);
  image.layout = one_channel ? Layout::one_channel : color_layout(image);
  // A row's groups start up to 7 pixels early, so that their stores are aligned.
  image.groups_across = divide_up(job.window.width + kGroupPixels - 1, kGroupPixels);
  image.strips_down = divide_up(job.window.height, kGroupPixels * kStripRows) * kGroupPixels;
  image.tile_count[kPixelTiles] = divide_up(image.groups_across * image.strips_down, kTileStrips);
}

}  // namespace

void plan_image(const GpuJob& job, ImagePlan& image, BatchPlan& batch) {
  image = {};
  plan_scan(job, image);
  plan_pixels(job, image);
  for (int tiling = 0; tiling < kSplitTilings; ++tiling) {
    image.first_tile[tiling] = batch.tile_count[tiling];
    batch.tile_count[tiling] += image.tile_count[tiling];
  }
  ++batch.tile_count[kWholeImages];
}

}  // namespace gpu

bool gpu_can_decode(const Header& header, size_t file_bytes, ImageType type) {
  if (!header.plain || type == ImageType::ycbcr || file_bytes > gpu::kMaxFileBytes) return false;
  if (type == ImageType::gray && header.color_space == ColorSpace::rgb) return false;
  const auto& [first, second, third, fourth] = header.components;
  if (header.component_count == 3 && !gpu::share_tables(first, second) &&
      !gpu::share_tables(first, third) && !gpu::share_tables(second, third)) {
    return false;
  }
  // A block takes at least two bits, so temporaries are in proportion to the file's size.
  const size_t blocks =
      static_cast<size_t>(header.blocks_in_mcu()) * header.mcus_across() * header.mcus_down();
  return file_bytes >= header.scan + 2 + blocks / 4;
}

}  // namespace feedline::jpeg
