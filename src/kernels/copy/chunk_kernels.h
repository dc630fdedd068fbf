// What one GPU thread does with its chunk.
#pragma once

#include "core/convert.h"
#include "core/dispatch.h"
#include "kernels/copy/chunk.h"

namespace feedline::copy {

/// A chunk's elements in 32-bit registers.
template <class Bits, int kLength>
struct Packed {
  static constexpr int kBytes = sizeof(Bits) * kLength;
  static constexpr int kPerWord = sizeof(Bits) < 4 ? 4 / sizeof(Bits) : 1;
  /// What one instruction stores.
  struct alignas(kBytes < kUnitBytes ? kBytes : kUnitBytes) Block {
    uint32_t words[(kBytes < kUnitBytes ? kBytes : kUnitBytes) / 4];
  };
  static constexpr int kBlockWords = sizeof(Block) / 4;

  FEEDLINE_HD Bits get(int i) const {
    if constexpr (sizeof(Bits) == 8) {
      return uint64_t{words[2 * i + 1]} << 32 | words[2 * i];
    } else {
      return static_cast<Bits>(words[i / kPerWord] >> i % kPerWord * sizeof(Bits) * 8);
    }
  }

  /// Sets an element that is still zero.
  FEEDLINE_HD void add(int i, Register<Bits> value) {
    if constexpr (sizeof(Bits) == 8) {
      words[2 * i] = static_cast<uint32_t>(value);
      words[2 * i + 1] = static_cast<uint32_t>(value >> 32);
    } else {
      words[i / kPerWord] += value << i % kPerWord * sizeof(Bits) * 8;
    }
  }

  FEEDLINE_HD void replace(int i, Bits value) {
    if constexpr (sizeof(Bits) < 8) {
      words[i / kPerWord] &= ~(uint32_t{static_cast<Bits>(-1)} << i % kPerWord * sizeof(Bits) * 8);
    }
    add(i, value);
  }

  uint32_t words[kBytes / 4] = {};
};

/// Fills the elements that have no source, and stores the chunk.
template <class Bits, int kLength>
FEEDLINE_HD void finish_chunk(const ChunkJob& job, const ChannelValues* channels,
                              const Chunk& chunk, Packed<Bits, kLength>& packed) {
  const uint32_t filled = chunk.written & ~chunk.sourced;
  if (filled != 0) {
    walk_channels<kLength>(job, chunk, [&](int i, int channel) {
      if (has_bit(filled, i)) packed.replace(i, static_cast<Bits>(channels[channel].fill));
    });
  }
  if (chunk.written == (1U << kLength) - 1) {
    using Whole = Packed<Bits, kLength>;
    FEEDLINE_UNROLL
    for (int word = 0; word < Whole::kBytes / 4; word += Whole::kBlockWords) {
      typename Whole::Block block;
      for (int i = 0; i < Whole::kBlockWords; ++i) block.words[i] = packed.words[word + i];
      store(chunk.to + word * 4, block);
    }
  } else {
    FEEDLINE_UNROLL
    for (int i = 0; i < kLength; ++i) {
      if (has_bit(chunk.written, i)) store(chunk.to + i * sizeof(Bits), packed.get(i));
    }
  }
}

/// Copies elements unchanged.
template <class Bits>
struct MoveChunk {
  static constexpr int kLength = kUnitBytes / sizeof(Bits);
  /// On a multiprocessor: the most that leave each thread enough registers.
  static constexpr int kResidentBlocks = 6;

  FEEDLINE_HD static void run(const ChunkJob& job, const ChannelValues* channels, uint32_t index) {
    Chunk chunk = locate_chunk<kLength>(job, index, shift_of_size(sizeof(Bits)));
    if (chunk.written == 0) return;
    Packed<Bits, kLength> packed;
    if (chunk.sourced == 0 && job.pixels.channel_step == 0) {
      repeat_fill(job, channels, chunk, packed);
      chunk.sourced = chunk.written;
    } else if (job.dense_rows) {
      const std::byte* from = job.from + static_cast<int>(chunk.offset);
      const int offset = misalignment(from);
      const int in_low = (kUnitBytes - offset) / static_cast<int>(sizeof(Bits));
      Unit low{}, high{};
      if ((chunk.sourced & ((1U << in_low) - 1)) != 0) low = load<Unit>(from - offset);
      if (chunk.sourced >> in_low != 0) high = load<Unit>(from - offset + kUnitBytes);
      const Unit unit = join_units(low, high, offset);
      for (int i = 0; i < 4; ++i) packed.words[i] = unit.words[i];
    } else if (sizeof(Bits) < 4 && job.reads_plane && chunk.sourced == (1U << kLength) - 1) {
      read_plane(job.from + chunk.offset, packed);
    } else {
      Register<Bits> values[kLength];
      load_sources<Bits, kLength>(job, chunk, values);
      for (int i = 0; i < kLength; ++i) packed.add(i, values[i]);
    }
    finish_chunk(job, channels, chunk, packed);
  }

  FEEDLINE_HD static void repeat_fill(const ChunkJob& job, const ChannelValues* channels,
                                      const Chunk& chunk, Packed<Bits, kLength>& packed) {
    dispatch_period<kLength>(job, [&](auto period) {
      constexpr int kPeriod = decltype(period)::value;
      walk_channels<kPeriod>(job, chunk, [&](int first, int channel) {
        const auto fill = static_cast<Bits>(channels[channel].fill);
        FEEDLINE_UNROLL
        for (int i = first; i < kLength; i += kPeriod) packed.add(i, fill);
      });
    });
  }

  FEEDLINE_HD static void read_plane(const std::byte* from, Packed<Bits, kLength>& packed) {
    constexpr int kReach = ((kLength - 1) * kPlaneStep + 1) * sizeof(Bits);
    const int offset = misalignment(from);
    Unit units[kPlaneStep + 1] = {};
    FEEDLINE_UNROLL
    for (int i = 0; i <= kPlaneStep; ++i) {
      if (i * kUnitBytes < offset + kReach) units[i] = load<Unit>(from - offset + i * kUnitBytes);
    }
    Packed<Bits, kLength * kPlaneStep> pixels;
    FEEDLINE_UNROLL
    for (int i = 0; i < kPlaneStep; ++i) {
      const Unit unit = join_units(units[i], units[i + 1], offset);
      for (int word = 0; word < 4; ++word) pixels.words[4 * i + word] = unit.words[word];
    }
    FEEDLINE_UNROLL
    for (int i = 0; i < kLength; ++i) packed.add(i, pixels.get(i * kPlaneStep));
  }
};

/// Converts any type to `Held`, and that to any type.
template <class Held, int kLength>
struct ConvertChunk {
  static constexpr int kResidentBlocks = 5;
  template <class T>
  static constexpr bool kTakes = kLength == kWideChunk || sizeof(T) <= kNarrowSize;

  FEEDLINE_HD static void run(const ChunkJob& job, const ChannelValues* channels, uint32_t index) {
    const Chunk chunk = locate_chunk<kLength>(job, index, job.to_size_shift);
    Held held[kLength] = {};
    dispatch_size(1 << job.from_size_shift, [&](auto bits) {
      using Bits = typename decltype(bits)::type;
      if constexpr (kTakes<Bits>) read<Bits>(job, chunk, held);
    });
    if constexpr (std::is_same_v<Held, float>) {
      if (job.normalizes) normalize_all(job, channels, chunk, held);
    }
    if constexpr (std::is_floating_point_v<Held>) {
      if (job.truncates) {
        for (int i = 0; i < kLength; ++i) held[i] = std::trunc(held[i]);
      }
    }
    dispatch(job.to_type, [&](auto type) {
      using T = typename decltype(type)::type;
      if constexpr (kTakes<T>) {
        Packed<BitsOf<T>, kLength> packed;
        for (int i = 0; i < kLength; ++i) packed.add(i, same_bits<BitsOf<T>>(convert<T>(held[i])));
        finish_chunk(job, channels, chunk, packed);
      }
    });
  }

  template <class Bits>
  FEEDLINE_HD static void read(const ChunkJob& job, const Chunk& chunk, Held* held) {
    Register<Bits> values[kLength];
    load_sources<Bits, kLength>(job, chunk, values);
    dispatch(job.from_type, [&](auto type) {
      using T = typename decltype(type)::type;
      if constexpr (sizeof(T) == sizeof(Bits)) {
        for (int i = 0; i < kLength; ++i) {
          held[i] = convert<Held>(same_bits<T>(static_cast<Bits>(values[i])));
        }
      }
    });
  }

  FEEDLINE_HD static void normalize_all(const ChunkJob& job, const ChannelValues* channels,
                                        const Chunk& chunk, float* held) {
    if (job.pixels.channel_step != 0) {
      walk_channels<kLength>(job, chunk, [&](int i, int channel) {
        if (has_bit(chunk.sourced, i))
          held[i] = normalize(held[i], channels[channel].normalization);
      });
      return;
    }
    // Every pixel has the same channels.
    dispatch_period<kLength>(job, [&](auto period) {
      constexpr int kPeriod = decltype(period)::value;
      walk_channels<kPeriod>(job, chunk, [&](int first, int channel) {
        const ChannelNormalization normalization = channels[channel].normalization;
        FEEDLINE_UNROLL
        for (int i = first; i < kLength; i += kPeriod) held[i] = normalize(held[i], normalization);
      });
    });
  }
};

/// Calls `body(Kernel{})` with the one of the above that runs a plan.
template <class Body>
void dispatch_kernel(const ChunkPlan& plan, const Body& body) {
  if (plan.carrier == Carrier::float32) {
    if (plan.chunk_length == kNarrowChunk) return body(ConvertChunk<float, kNarrowChunk>{});
    return body(ConvertChunk<float, kWideChunk>{});
  }
  if (plan.carrier == Carrier::float64) return body(ConvertChunk<double, kWideChunk>{});
  if (plan.carrier == Carrier::int64) return body(ConvertChunk<int64_t, kWideChunk>{});
  if (plan.chunk_length == MoveChunk<uint8_t>::kLength) return body(MoveChunk<uint8_t>{});
  if (plan.chunk_length == MoveChunk<uint16_t>::kLength) return body(MoveChunk<uint16_t>{});
  if (plan.chunk_length == MoveChunk<uint32_t>::kLength) return body(MoveChunk<uint32_t>{});
  body(MoveChunk<uint64_t>{});
}

}  // namespace feedline::copy
