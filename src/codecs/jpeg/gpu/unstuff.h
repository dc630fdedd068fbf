// Turns a scan's raw bytes into a plain bit stream: no stuffed zeros, fill bytes or markers.
#pragma once

#include "codecs/jpeg/gpu/plan.h"

namespace feedline::jpeg::gpu {

inline constexpr int kRawThreads = 256;
inline constexpr uint32_t kRawPieceBytes = kRawTileBytes / kRawThreads;

/// One thread's part of a raw tile. The masks have one bit for each byte.
struct RawPiece {
  uint32_t words[kRawPieceBytes / 4];
  uint64_t kept;
  uint64_t restarts;
  uint32_t other_marker;  ///< The offset of the first that is not a restart, or `kNone`.

  /// Looks at the bytes from `start` that lie in the scan and before `end`.
  FEEDLINE_HD void classify(const ImagePlan& image, uint32_t start, uint32_t end) {
    kept = restarts = 0;
    other_marker = kNone;
    if (start >= end) return;
    const uint8_t* raw = image.raw;
    const uint32_t begin = image.raw_begin;
    const bool follows_prefix = start > begin && raw[start - 1] == 0xFF;
    kept = (uint64_t{1} << lesser(end - start, kRawPieceBytes)) - 1;
    if (start < begin) kept &= ~uint64_t{0} << begin;
    const uint64_t prefixes = load_and_find_prefixes(raw + start) & kept;
    kept &= ~(prefixes << 1 | follows_prefix) & ~prefixes;
    for (uint64_t left = prefixes; left != 0; left &= left - 1) {
      const int i = lowest_bit(left);
      const uint32_t at = start + i;
      const uint32_t code = at + 1 < image.raw_end ? raw[at + 1] : 0xFF;
      // Fill bytes before a stuffed zero count as a marker: libjpeg-turbo has no one reading.
      if (code == 0 && (at == begin || raw[at - 1] != 0xFF)) {
        kept |= uint64_t{1} << i;
      } else if ((code & 0xF8) == 0xD0) {
        restarts |= uint64_t{1} << i;
      } else if (code != 0xFF) {
        other_marker = lesser(other_marker, at);
      }
    }
  }

  FEEDLINE_HD RawCounts counts() const {
    return {static_cast<uint32_t>(count_bits(kept)), static_cast<uint32_t>(count_bits(restarts))};
  }

 private:
  // The mask of the bytes that are 0xFF.
  FEEDLINE_HD uint64_t load_and_find_prefixes(const uint8_t* bytes) {
    uint64_t mask = 0;
    FEEDLINE_UNROLL
    for (uint32_t at = 0; at < kRawPieceBytes; at += sizeof(Quad)) {
      const Quad quad = load<Quad>(bytes + at);
      FEEDLINE_UNROLL
      for (int i = 0; i < 4; ++i) {
        const uint32_t word = words[at / 4 + i] = quad.words[i];
        const uint32_t top_bits = ((word & 0x7F7F7F7F) + 0x01010101) & word & 0x80808080;
        mask |= uint64_t{top_bits * 0x00204081 >> 28} << (at + 4 * i);
      }
    }
    return mask;
  }
};

/// Counts what each tile adds to the stream, and finds the marker that closes the scan.
struct CountBytes {
  static constexpr Tiling kTiling = kRawTiles;
  static constexpr int kThreads = kRawThreads;
  struct Shared {};

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared&, const ImagePlan& image, uint32_t tile) {
    const RawCounts total = team.sum([&](int t) {
      RawPiece piece;
      piece.classify(image, tile * kRawTileBytes + t * kRawPieceBytes, image.raw_end);
      if (piece.other_marker != kNone) atomic_min(image.state->closing_marker, piece.other_marker);
      return piece.counts();
    });
    team.once([&] { image.raw_counts[tile] = total; });
  }
};

/// Writes the stream and the restart positions, and checks the markers.
struct Unstuff {
  static constexpr Tiling kTiling = kRawTiles;
  static constexpr int kThreads = kRawThreads;
  struct Shared {
    alignas(16) uint8_t bytes[kRawTileBytes + sizeof(Quad)];
  };

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& shared, const ImagePlan& image, uint32_t tile) {
    const uint32_t start = tile * kRawTileBytes;
    const uint32_t end = image.state->closing_marker;
    if (end == kNone) return team.once([&] { image.state->rejected = 1; });
    if (start > end) return;

    typename Team::template Local<RawPiece> pieces;
    typename Team::template Local<RawCounts> places;
    const RawCounts before = team.sum([&](int t) {
      pieces[t].classify(image, start + t * kRawPieceBytes, end);
      places[t] = pieces[t].counts();
      RawCounts sum;
      for (uint32_t i = t; i < tile; i += kThreads) sum = sum + image.raw_counts[i];
      return sum;
    });
    const RawCounts after = before + team.scan(places);
    const uint32_t origin = before.bytes / sizeof(Quad) * sizeof(Quad);
    team.each([&](int t) {
      const RawCounts place = before + places[t];
      compact(pieces[t], shared.bytes, place.bytes - origin);
      note_restarts(image, pieces[t], start + t * kRawPieceBytes, place);
      if (t == 0 && end - start < kRawTileBytes) close_stream(image, end, after);
    });
    uint8_t* stream = reinterpret_cast<uint8_t*>(image.stream) + origin;
    team.each([&](int t) {
      write_out(t, shared.bytes, stream, before.bytes - origin, after.bytes - origin);
    });
  }

 private:
  static constexpr uint32_t kBigEndian = 3;  // Flips a byte's place in its word.

  static FEEDLINE_HD void compact(const RawPiece& piece, uint8_t* bytes, uint32_t at) {
    FEEDLINE_UNROLL
    for (uint32_t i = 0; i < kRawPieceBytes; ++i) {
      if (piece.kept >> i & 1) bytes[at++ ^ kBigEndian] = piece.words[i / 4] >> i % 4 * 8;
    }
  }

  // The ends share their quads with other tiles, and go byte by byte.
  static FEEDLINE_HD void write_out(uint32_t t, const uint8_t* from, uint8_t* to, uint32_t begin,
                                    uint32_t end) {
    const uint32_t body_begin = begin == 0 ? 0 : sizeof(Quad);
    const uint32_t body_end = end / sizeof(Quad) * sizeof(Quad);
    for (uint32_t at = body_begin + t * sizeof(Quad); at < body_end;
         at += kThreads * sizeof(Quad)) {
      store(to + at, load<Quad>(from + at));
    }
    const bool in_head = t < body_begin;
    const uint32_t at = in_head ? t : greater(body_begin, body_end) + t - body_begin;
    if (at >= begin && at < end) to[at ^ kBigEndian] = from[at ^ kBigEndian];
  }

  static FEEDLINE_HD void note_restarts(const ImagePlan& image, const RawPiece& piece,
                                        uint32_t start, RawCounts place) {
    uint32_t number = place.restarts;
    for (uint64_t left = piece.restarts; left != 0; left &= left - 1, ++number) {
      const int i = lowest_bit(left);
      const uint32_t bytes = place.bytes + count_bits(piece.kept & ((uint64_t{1} << i) - 1));
      if (image.raw[start + i + 1] % 8 != number % 8 || bytes == 0) image.state->rejected = 1;
      if (number < image.restart_count) {
        image.restarts[number] = 8 * bytes;
      } else {
        // Some encoders put a marker after the last interval too.
        atomic_min(image.state->stream_bits, 8 * bytes);
      }
    }
  }

  static FEEDLINE_HD void close_stream(const ImagePlan& image, uint32_t end, RawCounts total) {
    constexpr uint8_t kEndOfImage = 0xD9;
    atomic_min(image.state->stream_bits, 8 * total.bytes);
    if (image.raw[end + 1] != kEndOfImage || total.bytes == 0 ||
        total.restarts < image.restart_count) {
      image.state->rejected = 1;
    }
  }
};

}  // namespace feedline::jpeg::gpu
