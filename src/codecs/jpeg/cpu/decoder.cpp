#include "codecs/jpeg/cpu/decoder.h"

#include <algorithm>
#include <memory>

#include "codecs/jpeg/cpu/block_index.h"
#include "codecs/jpeg/cpu/coefficient_reader.h"
#include "codecs/jpeg/cpu/idct.h"
#include "codecs/jpeg/cpu/planes.h"
#include "codecs/jpeg/header.h"

namespace feedline::jpeg::cpu {
namespace {

// Memory only: nothing in it carries over from one file to the next.
struct Workspace {
  Unstuffer unstuffer;
  BlockIndexer indexer;
  CoefficientReader reader;
  Scratch<uint8_t> samples;
  alignas(64) int16_t blank_block[kBlockSize] = {};
};

Workspace& thread_workspace() {
  thread_local const auto workspace = std::make_unique_for_overwrite<Workspace>();
  return *workspace;
}

bool is_supported(const Header& header) {
  if (!header.plain) return false;
  if (header.color_space == ColorSpace::gray) return true;
  const auto is_single = [](const Component& c) { return c.horizontal == 1 && c.vertical == 1; };
  if (header.color_space != ColorSpace::ycbcr || !is_single(header.components[1]) ||
      !is_single(header.components[2]) || header.max_horizontal > 2 || header.max_vertical > 2) {
    return false;
  }
  return header.max_horizontal == 1 ||
         upsampling_for(2, header.max_vertical, plane_extent(header.width, 2)) !=
             Upsampling::repeat;
}

int blocks_in_mcu(const Header& header) {
  return header.max_horizontal * header.max_vertical + header.component_count - 1;
}

// The second pass: from indexed blocks to samples.
class McuDecoder {
 public:
  McuDecoder(std::span<const uint8_t> file, const Header& header, const uint8_t* bytes,
             const BlockIndex& index, const Planes& planes, Workspace& workspace)
      : header_(header),
        bytes_(bytes),
        index_(index),
        planes_(planes),
        workspace_(workspace),
        slots_(blocks_in_mcu(header)),
        luma_slots_(header.max_horizontal * header.max_vertical),
        interval_mcus_(index.interval_blocks / slots_) {
    for (int plane = 0; plane < planes.count(); ++plane) {
      const Component& component = header.components[plane];
      const uint8_t* values = &file[component.quantization];
      for (int k = 0; k < kBlockSize; ++k) {
        quantization_[plane][idct_position(k)] =
            component.wide_quantization ? values[2 * k] << 8 | values[2 * k + 1] : values[k];
      }
    }
  }

  // Rows must come in rising order.
  bool decode_row(int row) {
    const Window mcus = planes_.mcus();
    skip_to(row * header_.mcus_across() + mcus.x);
    const int most = CoefficientReader::kMaxBlocks / slots_;
    const int pieces = (mcus.width + most - 1) / most;
    const int piece = (mcus.width + pieces - 1) / pieces;
    for (int done = 0; done < mcus.width; done += piece) {
      if (!decode_piece(row, mcus.x + done, std::min(piece, mcus.width - done))) return false;
    }
    return true;
  }

 private:
  int plane_of(int slot) const { return std::max(slot - luma_slots_ + 1, 0); }

  // Blocks outside the window matter only for their DC differences.
  void skip_to(uint32_t mcu) {
    const uint32_t interval_start = mcu - mcu % interval_mcus_;
    if (interval_start >= next_mcu_) {
      next_mcu_ = interval_start;
      std::ranges::fill(dc_, 0);
    }
    uint32_t sums[kMaxSlots] = {};
    workspace_.reader.sum_dc(bytes_, index_.bounds_from(next_mcu_ * slots_), mcu - next_mcu_,
                             {sums, static_cast<size_t>(slots_)});
    for (int slot = 0; slot < slots_; ++slot) dc_[plane_of(slot)] += sums[slot];
    next_mcu_ = mcu;
  }

  bool decode_piece(int row, int column, int count) {
    const uint32_t first_block = next_mcu_ * slots_;
    const uint32_t bits = index_.bounds_from(first_block + count * slots_ - 1)[1] -
                          index_.bounds_from(first_block)[0];
    if (bits > kPositionMask / 2) return false;  // Only junk between intervals makes so many.
    int16_t* blocks[CoefficientReader::kMaxBlocks];
    workspace_.reader.read(bytes_, index_, first_block, std::span(blocks, count * slots_));

    bool sound = true;
    for (int plane = 0; plane < header_.component_count; ++plane) {
      sound &= decode_plane(plane, blocks + (plane == 0 ? 0 : luma_slots_ + plane - 1), row, column,
                            count);
    }
    next_mcu_ += count;
    return sound;
  }

  bool decode_plane(int plane, int16_t* const* blocks, int row, int column, int count) {
    const int across = header_.components[plane].horizontal;
    const int down = header_.components[plane].vertical;
    if (plane >= planes_.count()) {
      for (int mcu = 0; mcu < count; ++mcu) std::fill_n(blocks[mcu * slots_], kBlockSize, 0);
      return true;
    }
    int16_t* rows[2][CoefficientReader::kMaxBlocks + kIdctGroup];
    if (across == 1) {
      (down == 1 ? arrange<1, 1>(plane, blocks, count, rows)
                 : arrange<1, 2>(plane, blocks, count, rows));
    } else {
      (down == 1 ? arrange<2, 1>(plane, blocks, count, rows)
                 : arrange<2, 2>(plane, blocks, count, rows));
    }
    bool sound = true;
    for (int y = 0; y < down; ++y) {
      std::fill_n(rows[y] + count * across, kIdctGroup, &workspace_.blank_block[0]);
      sound &= inverse_dct(rows[y], count * across, quantization_[plane],
                           planes_.block(plane, row * down + y, column * across), planes_.stride());
    }
    return sound;
  }

  // Sorts a plane's blocks into rows, and turns their DC differences into values.
  template <int kAcross, int kDown, class Rows>
  void arrange(int plane, int16_t* const* blocks, int count, Rows& rows) {
    uint32_t dc = dc_[plane];
    int restart = (interval_mcus_ - next_mcu_ % interval_mcus_) % interval_mcus_;
    for (int mcu = 0; mcu < count; ++mcu, blocks += slots_) {
      if (mcu == restart) {
        dc = 0;
        restart += interval_mcus_;
      }
      for (int i = 0; i < kAcross * kDown; ++i) {
        blocks[i][0] = dc += blocks[i][0];
        rows[i / kAcross][mcu * kAcross + i % kAcross] = blocks[i];
      }
    }
    dc_[plane] = dc;
  }

  const Header& header_;
  const uint8_t* bytes_;
  const BlockIndex& index_;
  const Planes& planes_;
  Workspace& workspace_;
  int slots_;
  int luma_slots_;
  uint32_t interval_mcus_;
  uint32_t next_mcu_ = 0;
  uint32_t dc_[kMaxComponents] = {};  // Only the low 16 bits matter.
  alignas(16) int16_t quantization_[kMaxComponents][kBlockSize];
};

}  // namespace

bool try_decode(std::span<const uint8_t> file, Window window, int channels, uint8_t* pixels) {
  const Header header = parse_header(file);
  if (!is_supported(header) || !has_vector_kernels()) return false;
  Workspace& workspace = thread_workspace();

  const uint32_t across = header.mcus_across();
  const uint32_t image_mcus = across * header.mcus_down();
  const uint32_t interval_mcus = header.restart_interval > 0 ? header.restart_interval : image_mcus;
  const std::optional<BitStream> stream = workspace.unstuffer.unstuff(
      file.subspan(header.scan), (image_mcus + interval_mcus - 1) / interval_mcus);
  if (!stream) return false;

  Planes planes(header, window, channels, pixels, workspace.samples);
  const Window mcus = planes.mcus();
  const uint32_t slots = blocks_in_mcu(header);
  const ScanCodes codes(file, header);
  const std::optional<BlockIndex> index = workspace.indexer.index(
      *stream, codes,
      {.first = (mcus.y * across + mcus.x) * slots,
       .end = ((mcus.y + mcus.height - 1) * across + mcus.x + mcus.width) * slots,
       .image_blocks = image_mcus * slots,
       .interval_blocks = interval_mcus * slots});
  if (!index) return false;

  workspace.reader.prepare(codes);
  McuDecoder decoder(file, header, stream->bytes, *index, planes, workspace);
  for (int row = mcus.y; row < mcus.y + mcus.height; ++row) {
    if (!decoder.decode_row(row)) return false;
    planes.write_pixels(row);
  }
  return true;
}

}  // namespace feedline::jpeg::cpu
