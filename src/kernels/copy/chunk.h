// Finding and reading one GPU thread's share of a copy. Bit masks over the chunk's elements stand
// in for branches, so row ends and padding cost the other threads of a warp little.
#pragma once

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

/// The places and the channel are those that element 0 would have; it may lie before the row.
struct Chunk {
  uint32_t offset;
  std::byte* to;
  int channel;
  uint32_t written, sourced, pixel_ends;
};

template <int kLength>
FEEDLINE_HD Chunk locate_chunk(const ChunkJob& job, uint32_t index, int size_shift) {
  Chunk chunk{.offset = job.origin, .channel = job.first_channel, .sourced = ~0U};
  const auto advance = [&](const ChunkAxis& axis, int position) {
    chunk.offset += position * axis.stride;
    chunk.channel += position * axis.channel_step;
  };

  const uint32_t row = job.chunks_per_row.divide(index);
  uint32_t rest = row, row_start = 0;
  FEEDLINE_NO_UNROLL
  for (int i = 0; i < job.outer_rank; ++i) {
    const ChunkAxis& axis = job.outer[i];
    const uint32_t above = axis.extent.divide(rest);
    const auto position = static_cast<int>(rest - above * axis.extent.value);
    if (position < axis.begin || position >= axis.end) chunk.sourced = 0;
    advance(axis, position);
    row_start += position * axis.to_stride;
    rest = above;
  }
  const uint32_t lead =
      (static_cast<uint32_t>(reinterpret_cast<uintptr_t>(job.to) >> size_shift) + row_start) %
      kLength;
  const auto first = static_cast<int>((index - row * job.chunks_per_row.value) * kLength - lead);
  chunk.to = job.to + (static_cast<int>(row_start) + first) * (int64_t{1} << size_shift);
  chunk.written = bits_between<kLength>(-first, job.row_length - first);
  chunk.sourced &= bits_between<kLength>(job.source_begin - first, job.source_end - first);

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

/// Calls `body(period)` with a compile-time number of elements that make whole pixels, or else with
/// the chunk's length.
template <int kLength, class Body>
FEEDLINE_HD void dispatch_period(const ChunkJob& job, const Body& body) {
  const uint32_t parts = job.parts.extent.value;
  if (parts == 1) return body(std::integral_constant<int, 1>{});
  if constexpr (kLength > 4) {
    if (parts == 3) return body(std::integral_constant<int, 3>{});
    if (parts == 4) return body(std::integral_constant<int, 4>{});
  }
  body(std::integral_constant<int, kLength>{});
}

/// Calls `body(i, place)` for each element, where `place` moves by the given steps.
template <int kLength, int kPeriod = kLength, class Place, class Body>
FEEDLINE_HD void walk(const ChunkJob& job, const Chunk& chunk, Place first, Place pixel_step,
                      Place part_step, const Body& body) {
  const Place next_pixel = pixel_step - part_step * static_cast<Place>(job.parts.extent.value - 1);
  Place places[kLength];
  FEEDLINE_UNROLL
  for (int i = 0; i < kLength; ++i) {
    places[i] = i == 0 ? first
                : i >= kPeriod
                    ? places[i - kPeriod] + pixel_step
                    : places[i - 1] + (has_bit(chunk.pixel_ends, i - 1) ? next_pixel : part_step);
    body(i, places[i]);
  }
}

template <int kLength, class Body>
FEEDLINE_HD void walk_channels(const ChunkJob& job, const Chunk& chunk, const Body& body) {
  walk<kLength>(job, chunk, chunk.channel, job.pixels.channel_step, job.parts.channel_step, body);
}

/// Narrow elements are held in whole registers, which saves masking them.
template <class Bits>
using Register = std::conditional_t<sizeof(Bits) == 8, uint64_t, uint32_t>;

template <class Bits, int kLength>
FEEDLINE_HD void load_sources(const ChunkJob& job, const Chunk& chunk, Register<Bits>* values) {
  const std::byte* from = job.from;
  dispatch_period<kLength>(job, [&](auto period) {
    walk<kLength, decltype(period)::value>(
        job, chunk, chunk.offset, job.pixels.stride, job.parts.stride, [&](int i, uint32_t offset) {
          values[i] = has_bit(chunk.sourced, i) ? load<Bits>(from + offset) : 0;
        });
  });
}

}  // namespace feedline::copy
