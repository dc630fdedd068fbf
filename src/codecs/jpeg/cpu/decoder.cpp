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

// The blocks that are read together: enough to keep the lanes busy, and few enough for the cache.
constexpr int kPieceBlocks = 192;

// Memory only: nothing in it carries over from one file to the next.
struct Workspace {
  Unstuffer unstuffer;
  BlockIndexer indexer;
  CoefficientReader reader;
  Scratch<uint8_t> samples;
  Block blocks[kPieceBlocks + std::max(kIdctGroup, CoefficientReader::kLanes)];
};

Workspace& thread_workspace() {
  thread_local const auto workspace = std::make_unique_for_overwrite<Workspace>();
  return *workspace;
}

// The second pass: from indexed blocks to samples.
class McuDecoder {
 public:
  McuDecoder(std::span<const uint8_t> file, const Header& header, const ScanCodes& codes,
             const uint8_t* bytes, const BlockIndex& index, const Planes& planes,
             Workspace& workspace)
      : header_(header),
        codes_(codes),
        bytes_(bytes),
        index_(index),
        planes_(planes),
        workspace_(workspace),
        slots_(header.blocks_in_mcu()),
        luma_slots_(header.max_horizontal * header.max_vertical),
        interval_mcus_(index.interval_blocks / slots_) {
    for (int plane = 0; plane < planes.count(); ++plane) {
      load_quantization(file, header.components[plane], quantization_[plane]);
    }
  }

  // Rows must come in rising order.
  bool decode_row(int row) {
    const Window mcus = planes_.mcus();
    skip_to(row * header_.mcus_across() + mcus.x);
    const int most = kPieceBlocks / slots_;
    const int pieces = (mcus.width + most - 1) / most;
    const int piece = (mcus.width + pieces - 1) / pieces;
    for (int done = 0; done < mcus.width; done += piece) {
      if (!decode_piece(row, mcus.x + done, std::min(piece, mcus.width - done))) return false;
    }
    return true;
  }

 private:
  int first_slot(int plane) const { return plane == 0 ? 0 : luma_slots_ + plane - 1; }
  int pair_of(int plane) const { return codes_.pair_of_slot[first_slot(plane)]; }

  // The plane's blocks in the next `mcus` MCUs.
  BlockRun next_run(int plane, int mcus) const {
    const Component& component = header_.components[plane];
    return {index_.bounds_from(next_mcu_ * slots_) + first_slot(plane),
            mcus,
            slots_,
            component.horizontal,
            component.vertical,
            pair_of(plane)};
  }

  // Blocks outside the window matter only for their DC differences.
  void skip_to(uint32_t mcu) {
    const uint32_t interval_start = mcu - mcu % interval_mcus_;
    if (interval_start >= next_mcu_) {
      next_mcu_ = interval_start;
      std::ranges::fill(dc_, 0);
    }
    for (int plane = 0; plane < planes_.count(); ++plane) {
      dc_[plane] = workspace_.reader.skip(bytes_, next_run(plane, mcu - next_mcu_), dc_[plane]);
    }
    next_mcu_ = mcu;
  }

  // A piece's blocks lie plane after plane, and row after row.
  Block* plane_blocks(int plane, int mcus) const {
    return workspace_.blocks + first_slot(plane) * mcus;
  }

  void start_blocks(int mcus, uint32_t origin) {
    for (int done = 0; done < mcus;) {
      const uint32_t into_interval = next_mcu_ % interval_mcus_;
      if (into_interval == 0) std::ranges::fill(dc_, 0);
      const int count = std::min<uint32_t>(mcus - done, interval_mcus_ - into_interval);
      for (int plane = 0; plane < planes_.count(); ++plane) {
        const BlockRun run = next_run(plane, count);
        dc_[plane] = workspace_.reader.start(bytes_, run, dc_[plane], origin,
                                             plane_blocks(plane, mcus) + done * run.across,
                                             mcus * run.across);
      }
      done += count;
      next_mcu_ += count;
    }
  }

  bool decode_piece(int row, int column, int mcus) {
    const uint32_t origin = index_.bounds_from(next_mcu_ * slots_)[0] & ~7u;
    const uint32_t end = index_.bounds_from((next_mcu_ + mcus) * slots_ - 1)[1];
    // Only absurd blocks, or junk between restart intervals, make so many.
    if (end - origin > CoefficientReader::kMaxBits) return false;
    start_blocks(mcus, origin);
    for (int plane = 0, end = 1; plane < planes_.count(); plane = end++) {
      while (end < planes_.count() && pair_of(end) == pair_of(plane)) ++end;
      workspace_.reader.read(bytes_, origin, pair_of(plane),
                             {plane_blocks(plane, mcus), plane_blocks(end, mcus)});
    }

    // Going backwards, each row is followed by the zeros that the one before has left.
    bool sound = true;
    for (int plane = planes_.count() - 1; plane >= 0; --plane) {
      const int across = header_.components[plane].horizontal;
      const int down = header_.components[plane].vertical;
      for (int y = down - 1; y >= 0; --y) {
        sound &= inverse_dct(
            plane_blocks(plane, mcus) + y * mcus * across, mcus * across, quantization_[plane],
            planes_.block(plane, row * down + y, column * across), planes_.stride());
      }
    }
    return sound;
  }

  const Header& header_;
  const ScanCodes& codes_;
  const uint8_t* bytes_;
  const BlockIndex& index_;
  const Planes& planes_;
  Workspace& workspace_;
  int slots_;
  int luma_slots_;
  uint32_t interval_mcus_;
  uint32_t next_mcu_ = 0;
  int16_t dc_[kMaxComponents] = {};
  alignas(16) int16_t quantization_[kMaxComponents][kBlockSize];
};

}  // namespace

bool try_decode(std::span<const uint8_t> file, Window window, int channels, uint8_t* pixels) {
  const Header header = parse_header(file);
  if (!header.plain || !Planes::supports(header) || !has_vector_kernels()) return false;
  Workspace& workspace = thread_workspace();

  const uint32_t across = header.mcus_across();
  const uint32_t image_mcus = across * header.mcus_down();
  const uint32_t interval_mcus = header.restart_interval > 0 ? header.restart_interval : image_mcus;
  const std::optional<BitStream> stream = workspace.unstuffer.unstuff(
      file.subspan(header.scan), (image_mcus + interval_mcus - 1) / interval_mcus);
  if (!stream) return false;

  Planes planes(header, window, channels, pixels, workspace.samples);
  const Window mcus = planes.mcus();
  const uint32_t slots = header.blocks_in_mcu();
  const ScanCodes codes(file, header);
  const std::optional<BlockIndex> index = workspace.indexer.index(
      *stream, codes,
      {.first = (mcus.y * across + mcus.x) * slots,
       .end = ((mcus.y + mcus.height - 1) * across + mcus.x + mcus.width) * slots,
       .image_blocks = image_mcus * slots,
       .interval_blocks = interval_mcus * slots});
  if (!index) return false;

  workspace.reader.prepare(codes);
  McuDecoder decoder(file, header, codes, stream->bytes, *index, planes, workspace);
  for (int row = mcus.y; row < mcus.y + mcus.height; ++row) {
    if (!decoder.decode_row(row)) return false;
    planes.write_pixels(row);
  }
  return true;
}

}  // namespace feedline::jpeg::cpu
