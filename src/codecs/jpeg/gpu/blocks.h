// One thread for each block that the window needs decodes its coefficients and transforms them.
// A tile's blocks belong to one component, so that a warp's threads have similar amounts of work.
#pragma once

#include <utility>

#include "codecs/jpeg/gpu/plan.h"

namespace feedline::jpeg::gpu {

struct DecodeBlocks {
  static constexpr Tiling kTiling = kBlockTiles;
  static constexpr int kThreads = kTileBlocks;
  struct Shared {
    ValueTable table;
    Dequantizer dequantizer;
    alignas(16) int16_t coefficients[kBlockSize * kThreads];  ///< A column for each thread.
  };

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& shared, const ImagePlan& image, uint32_t tile) {
    int component = image.plane_count - 1;
    while (tile < image.planes[component].first_tile) --component;
    const Plane& plane = image.planes[component];
    ImageState& state = *image.state;
    const bool rejected = team.any([&](int t) {
      copy_share<kThreads>(t, shared.table, state.value_tables[plane.table_set]);
      copy_share<kThreads>(t, shared.dequantizer, state.dequantizers[component]);
      FEEDLINE_UNROLL
      for (int i = 0; i < 8; ++i) store(shared.coefficients + 8 * (i * kThreads + t), Quad{});
      return state.rejected != 0;
    });
    if (rejected) return;
    team.each([&](int t) {
      const uint32_t index = (tile - plane.first_tile) * kThreads + t;
      const uint32_t row = index / plane.across;
      const uint32_t column = index % plane.across;
      if (row >= plane.down) return;
      const BlockStart start = block_start(image, plane, plane.left + column, plane.top + row);
      // Threads of a warp take separate banks.
      int16_t* coefficients = shared.coefficients + (t & ~63) + t % 32 * 2 + t / 32 % 2;
      const int dc = dc_value(image, start, component);
      if (decode(shared, image.stream, start, dc, coefficients) > kMaxEnergy) state.rejected = 1;
      const size_t pitch = 8 * plane.across;
      transform(coefficients, plane.samples + kPlaneMargin + 8 * (row * pitch + column), pitch);
    });
  }

 private:
  // libjpeg-turbo's vector IDCTs add pairs of values in 16 bits, so their results depend on the
  // processor once a column's result reaches 2^14. That takes coefficients with a norm of 1448;
  // before quantization no block's norm exceeds 1024.
  static constexpr int64_t kMaxEnergy = 1440 * 1440;
  static constexpr int kPlainSteps = 3;

  static FEEDLINE_HD BlockStart block_start(const ImagePlan& image, const Plane& plane, uint32_t x,
                                            uint32_t y) {
    const uint32_t mcu = y / plane.vertical * image.mcus_across + x / plane.horizontal;
    const uint32_t slot =
        plane.first_slot + y % plane.vertical * plane.horizontal + x % plane.horizontal;
    return image.block_starts[mcu * image.mcu_blocks + slot - image.first_block];
  }

  static FEEDLINE_HD int dc_value(const ImagePlan& image, BlockStart start, int component) {
    const uint32_t chunk = start.position / image.chunk_bits();
    const DcSums before = image.segment_dc[chunk / kSegmentChunks] + image.chunk_dc[chunk];
    const uint32_t base = component == 0   ? before.sums[0]
                          : component == 1 ? before.sums[1]
                                           : before.sums[2];
    return static_cast<int16_t>(start.dc_sum + (start.restarted ? 0 : base));
  }

  // Writes dequantized values in zigzag order, and returns the sum of their squares. Symbols
  // without a value write a harmless zero.
  static FEEDLINE_HD int64_t decode(const Shared& shared, const uint32_t* stream, BlockStart start,
                                    int dc, int16_t* coefficients) {
    int64_t energy = 0;
    const auto put = [&](uint32_t k, int value) {
      const int product = value * static_cast<int>(shared.dequantizer.factors[k]);
      energy += int64_t{product} * product;
      coefficients[lesser(k, kBlockSize - 1) * kThreads] = static_cast<int16_t>(product);
    };
    uint32_t position = start.position + start.dc_bits;
    for (uint32_t k = 0; k < kBlockSize - 1;) {
      const uint64_t bits = peek(stream, position);
      uint32_t window = window_of(bits, 0);
      uint32_t entry = shared.table.entries[window >> (32 - kAcBits)];
      if (entry == 0) entry = entry_of(shared.table.code.find<kAcBits>(window, false));
      uint32_t used = 0;
      FEEDLINE_UNROLL
      for (int i = 0; i <= kPlainSteps; ++i) {
        if (i > 0) {
          window = window_of(bits, used);
          entry = shared.table.entries[window >> (32 - kAcBits)];
          if (entry == 0) break;
        }
        const Symbol symbol = symbol_of(entry);
        used += symbol.bits;
        k += symbol.advance;
        put(k, symbol.value(window));
        if (k >= kBlockSize - 1 || used > 64 - kAcBits - kMaxValueBits) break;
      }
      position += used;
    }
    put(0, dc);
    return energy;
  }

  template <int... kZigzag>
  static FEEDLINE_HD void gather(const int16_t* coefficients, int* values,
                                 std::integer_sequence<int, kZigzag...>) {
    ((values[std::integral_constant<int, natural_index(kZigzag)>::value] =
          coefficients[kZigzag * kThreads]),
     ...);
  }

  static FEEDLINE_HD void transform(const int16_t* coefficients, uint8_t* samples, size_t pitch) {
    int values[kBlockSize];
    gather(coefficients, values, std::make_integer_sequence<int, kBlockSize>{});
    FEEDLINE_UNROLL
    for (int column = 0; column < 8; ++column) {
      idct_pass(values + column, 8, kColumnBias, kColumnShift);
    }
    FEEDLINE_UNROLL
    for (int row = 0; row < 8; ++row) {
      idct_pass(values + 8 * row, 1, kRowBias, kRowShift);
      store(samples + row * pitch, pack_eight_bytes(values + 8 * row));
    }
  }
};

}  // namespace feedline::jpeg::gpu
