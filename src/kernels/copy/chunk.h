// One GPU thread's share of a copy. Bit masks over the chunk's elements stand in for branches, so
// row ends and padding cost the other threads of a warp little.
#pragma once

#include "core/convert.h"
#include "core/dispatch.h"
#include "core/unroll.h"
#include "kernels/copy/chunk_plan.h"

namespace feedline::copy {

FEEDLINE_HD bool has_bit(uint32_t mask, int bit) { return (mask >> bit & 1) != 0; }

/// The bits of [begin, end) that lie in [0, kLength).
template <int kLength>
FEEDLINE_HD uint32_t bits_between(int begin, int end) {
  const auto clamped = [](int bit) { return bit < 0 ? 0 : bit > kLength ? kLength : bit; };
  return (1U << clamped(end)) - (1U << clamped(begin));
}

/// The addresses and the channel are those that element 0 would have; it may lie before the row.
struct Chunk {
  const std::byte* from;
  std::byte* to;
  int channel;
  uint32_t written, sourced, pixel_ends;
};

template <int kLength>
FEEDLINE_HD Chunk locate_chunk(const ChunkJob& job, uint32_t index, int size_shift) {
  const uint32_t row = job.chunks_per_row.divide(index);
  const uint32_t row_start = row * job.row_length;
  const uint32_t lead =
      (static_cast<uint32_t>(reinterpret_cast<uintptr_t>(job.to) >> size_shift) + row_start) %
      kLength;
  const auto first = static_cast<int>((index - row * job.chunks_per_row.value) * kLength - lead);
  Chunk chunk{job.from,
              job.to + (static_cast<int>(row_start) + first) * (int64_t{1} << size_shift),
              job.first_channel,
              bits_between<kLength>(-first, job.row_length - first),
              bits_between<kLength>(job.source_begin - first, job.source_end - first),
              0};
  const auto advance = [&](const ChunkAxis& axis, int position) {
    chunk.from += (position - axis.begin) * axis.stride;
    chunk.channel += position * axis.channel_step;
  };

  uint32_t rest = row;
  FEEDLINE_NO_UNROLL
  for (int i = 0; i < job.outer_rank; ++i) {
    const ChunkAxis& axis = job.outer[i];
    const uint32_t above = axis.extent.divide(rest);
    const auto position = static_cast<int>(rest - above * axis.extent.value);
    if (position < axis.begin || position >= axis.end) chunk.sourced = 0;
    advance(axis, position);
    rest = above;
  }
  // Counting from `kLength` pixels before the row keeps the dividend positive.
  const uint32_t position = first + kLength * job.parts.extent.value;
  const uint32_t pixel = job.parts.extent.divide(position);
  const auto part = static_cast<int>(position - pixel * job.parts.extent.value);
  advance(job.pixels, static_cast<int>(pixel) - kLength);
  advance(job.parts, part);
  chunk.sourced &= job.sourced_parts >> part;
  chunk.pixel_ends = job.pixel_ends >> part;
  return chunk;
}

/// Calls `body(i, place)` for each element, where `place` moves by the given steps.
template <int kLength, class Place, class Step, class Body>
FEEDLINE_HD void walk(const ChunkJob& job, const Chunk& chunk, Place place, Step pixel_step,
                      Step part_step, const Body& body) {
  const Step next_pixel = pixel_step - part_step * static_cast<int>(job.parts.extent.value - 1);
  FEEDLINE_UNROLL
  for (int i = 0; i < kLength; ++i) {
    body(i, place);
    place += has_bit(chunk.pixel_ends, i) ? next_pixel : part_step;
  }
}

template <int kLength, class Body>
FEEDLINE_HD void walk_sources(const ChunkJob& job, const Chunk& chunk, const Body& body) {
  walk<kLength>(job, chunk, chunk.from, job.pixels.stride, job.parts.stride, body);
}

template <int kLength, class Body>
FEEDLINE_HD void walk_channels(const ChunkJob& job, const Chunk& chunk, const Body& body) {
  walk<kLength>(job, chunk, chunk.channel, job.pixels.channel_step, job.parts.channel_step, body);
}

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

  FEEDLINE_HD void set(int i, Bits value) {
    if constexpr (sizeof(Bits) == 8) {
      words[2 * i] = static_cast<uint32_t>(value);
      words[2 * i + 1] = static_cast<uint32_t>(value >> 32);
    } else {
      const int shift = i % kPerWord * sizeof(Bits) * 8;
      const uint32_t mask = uint32_t{static_cast<Bits>(-1)} << shift;
      words[i / kPerWord] = (words[i / kPerWord] & ~mask) | uint32_t{value} << shift;
    }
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
      if (has_bit(filled, i)) packed.set(i, static_cast<Bits>(channels[channel].fill));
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

  FEEDLINE_HD static void run(const ChunkJob& job, const ChannelValues* channels, uint32_t index) {
    const Chunk chunk = locate_chunk<kLength>(job, index, shift_of_size(sizeof(Bits)));
    Packed<Bits, kLength> packed;
    if (job.dense_rows) {
      const int offset = misalignment(chunk.from);
      const int in_low = (kUnitBytes - offset) / static_cast<int>(sizeof(Bits));
      Unit low{}, high{};
      if ((chunk.sourced & ((1U << in_low) - 1)) != 0) low = load<Unit>(chunk.from - offset);
      if (chunk.sourced >> in_low != 0) high = load<Unit>(chunk.from - offset + kUnitBytes);
      const Unit unit = join_units(low, high, offset);
      for (int i = 0; i < 4; ++i) packed.words[i] = unit.words[i];
    } else {
      Bits values[kLength] = {};
      walk_sources<kLength>(job, chunk, [&](int i, const std::byte* from) {
        if (has_bit(chunk.sourced, i)) values[i] = load<Bits>(from);
      });
      for (int i = 0; i < kLength; ++i) packed.set(i, values[i]);
    }
    finish_chunk(job, channels, chunk, packed);
  }
};

/// Converts any type to `Held`, and that to any type.
template <class Held>
struct ConvertChunk {
  static constexpr int kLength = kConvertedChunk;

  FEEDLINE_HD static void run(const ChunkJob& job, const ChannelValues* channels, uint32_t index) {
    const Chunk chunk = locate_chunk<kLength>(job, index, job.to_size_shift);
    Held held[kLength];
    dispatch(job.from_type, [&](auto type) {
      using T = typename decltype(type)::type;
      T values[kLength] = {};
      walk_sources<kLength>(job, chunk, [&](int i, const std::byte* from) {
        if (has_bit(chunk.sourced, i)) values[i] = load<T>(from);
      });
      for (int i = 0; i < kLength; ++i) held[i] = convert<Held>(values[i]);
    });
    if constexpr (std::is_same_v<Held, float>) {
      if (job.normalizes) normalize_all(job, channels, chunk, held);
    }
    dispatch(job.to_type, [&](auto type) {
      using T = typename decltype(type)::type;
      Packed<BitsOf<T>, kLength> packed;
      for (int i = 0; i < kLength; ++i) {
        const T value = convert<T>(held[i]);
        BitsOf<T> bits;
        memcpy(&bits, &value, sizeof bits);
        packed.set(i, bits);
      }
      finish_chunk(job, channels, chunk, packed);
    });
  }

  FEEDLINE_HD static void normalize_all(const ChunkJob& job, const ChannelValues* channels,
                                        const Chunk& chunk, float* held) {
    if (job.pixels.channel_step == 0 && job.parts.channel_step == 0) {
      const ChannelNormalization all = channels[chunk.channel].normalization;
      for (int i = 0; i < kLength; ++i) held[i] = normalize(held[i], all);
    } else {
      walk_channels<kLength>(job, chunk, [&](int i, int channel) {
        if (has_bit(chunk.sourced, i))
          held[i] = normalize(held[i], channels[channel].normalization);
      });
    }
  }
};

/// Calls `body(Kernel{})` with the one of the above that runs a plan.
template <class Body>
void dispatch_kernel(const ChunkPlan& plan, const Body& body) {
  if (plan.carrier == Carrier::float32) return body(ConvertChunk<float>{});
  if (plan.carrier == Carrier::float64) return body(ConvertChunk<double>{});
  if (plan.carrier == Carrier::int64) return body(ConvertChunk<int64_t>{});
  dispatch_size(kUnitBytes / plan.chunk_length,
                [&](auto type) { body(MoveChunk<typename decltype(type)::type>{}); });
}

}  // namespace feedline::copy
