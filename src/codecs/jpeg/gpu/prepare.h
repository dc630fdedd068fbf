// The first stage: an image's plan, tables and tiles, in GPU memory.
#pragma once

#include "codecs/jpeg/gpu/plan.h"

namespace feedline::jpeg::gpu {

struct Prepare {
  static constexpr int kThreads = 256;
  struct Shared {
    ImagePlan image;
    Code codes[kTableSets][2];
    uint8_t counts[kTableSets][2][16];
    uint32_t singles[kTableSets][kAcEntries];
  };

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& shared, const BatchPlan& batch, uint32_t index) {
    // Reading pinned memory here keeps the plan from queueing behind other streams' uploads.
    team.each([&](int t) { copy_share<kThreads>(t, shared.image, batch.host_images[index]); });
    const ImagePlan& image = shared.image;
    ImageState& state = *image.state;
    team.each([&](int t) {
      if (t < kTableSets * 32) {
        shared.counts[t / 32][t / 16 % 2][t % 16] =
            image.file[image.huffman_tables[t / 32][t / 16 % 2] + t % 16];
      }
      if (t == 0) {
        state.closing_marker = state.stream_bits = kNone;
        state.rejected = 0;
      }
      copy_share<kThreads>(t, batch.images[index], image);
      list_tiles(t, image, batch, index);
      build_dequantizers(t, image);
    });
    team.each([&](int t) {
      if (t >= kTableSets * 32) return;
      shared.codes[t / 32][t / 16 % 2].define_length(t % 16 + 1, shared.counts[t / 32][t / 16 % 2]);
    });
    team.each([&](int t) {
      for (int i = 0; i < kTableSets * 2; ++i) {
        Code& code = shared.codes[i / 2][i % 2];
        const uint8_t* symbols = image.file + image.huffman_tables[i / 2][i % 2] + 16;
        code.symbols[t] = t < code.symbol_count() ? symbols[t] : 0;
      }
    });
    team.each([&](int t) {
      copy_share<kThreads>(t, state.skip_tables.codes, shared.codes);
      for (int set = 0; set < kTableSets; ++set) build_single_entries(t, shared, state, set);
    });
    team.each([&](int t) {
      for (int set = 0; set < kTableSets; ++set) {
        for (int i = t; i < kAcEntries; i += kThreads) {
          state.skip_tables.entries[set * kSetEntries + i] = ac_skip_entry(shared.singles[set], i);
        }
      }
    });
  }

 private:
  static FEEDLINE_HD void list_tiles(int t, const ImagePlan& image, const BatchPlan& batch,
                                     uint32_t index) {
    FEEDLINE_UNROLL
    for (int tiling = 0; tiling < kSplitTilings; ++tiling) {
      Tile* tiles = batch.tiles[tiling] + image.first_tile[tiling];
      for (uint32_t i = t; i < image.tile_count[tiling]; i += kThreads) tiles[i] = {index, i};
    }
  }

  static FEEDLINE_HD void build_dequantizers(int t, const ImagePlan& image) {
    const uint32_t component = t / kBlockSize;
    const uint32_t k = t % kBlockSize;
    if (component >= image.plane_count) return;
    const Plane& plane = image.planes[component];
    const uint8_t* table = image.file + plane.quantization;
    const auto factor = [&](uint32_t at) -> uint32_t {
      if (!plane.wide_quantization) return table[at];
      return lesser<uint32_t>(table[2 * at] << 8 | table[2 * at + 1], kMaxFactor);
    };
    uint32_t* factors = image.state->dequantizers[component].factors;
    factors[k] = factor(k);
    // As in libjpeg, a run that overshoots the block lands on its last coefficient.
    factors[kBlockSize + k] = factor(kBlockSize - 1);
  }

  static FEEDLINE_HD void build_single_entries(int t, Shared& shared, ImageState& state, int set) {
    ValueTable& values = state.value_tables[set];
    const Code& ac_code = shared.codes[set][0];
    copy_share<kThreads>(t, values.code, ac_code);
    for (uint32_t i = t; i < kAcEntries; i += kThreads) {
      const Symbol ac = ac_code.find<0>(i << (32 - kAcBits), false);
      values.entries[i] = shared.singles[set][i] = ac.code_bits() <= kAcBits ? entry_of(ac) : 0;
    }
    static_assert(kThreads == 1 << kDcBits);
    const Symbol dc = shared.codes[set][1].find<0>(uint32_t(t) << (32 - kDcBits), true);
    state.skip_tables.entries[set * kSetEntries + kAcEntries + t] =
        dc.code_bits() <= kDcBits ? entry_of(dc) : 0;
  }
};

}  // namespace feedline::jpeg::gpu
