// The engine of the second pass: it reads the coefficients of blocks whose starts are known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "codecs/jpeg/cpu/block.h"
#include "codecs/jpeg/cpu/huffman.h"

namespace feedline::jpeg::cpu {

/// One plane's blocks in a run of MCUs that has no restart marker inside.
struct BlockRun {
  const uint32_t* starts = nullptr;  ///< Of its blocks in the first MCU, and so on.
  int mcus = 0;
  int slots = 0;   ///< Blocks of all planes in an MCU.
  int across = 1;  ///< Blocks of this plane in an MCU, each way: 1 or 2.
  int down = 1;
  int pair = 0;  ///< Of `ScanCodes::pairs`.
};

struct CoefficientReader {
  static constexpr int kLanes = 3;
  static constexpr int kStepsPerRefill = 4;
  static constexpr int kMaxStepBits = 57 / kStepsPerRefill;
  static constexpr int kDcBits = 9;
  static constexpr int kAcBits = 11;

  /// A cursor holds, from the lowest bit: the position after `origin`, a count of steps that met a
  /// symbol which the table lacks (3 bits), and the index of the next coefficient.
  static constexpr int kIndexShift = 32 - kAcBits;
  static constexpr int kStallShift = kIndexShift - 3;
  static constexpr int kIndexCount = (1 + kStepsPerRefill) * kEndOfBlock;
  /// How far after `origin` the blocks of one call may end.
  static constexpr uint32_t kMaxBits = (1 << kStallShift) - 64;

  /// An index holds a code and the first bit of its value. These fix what the symbol adds to a
  /// cursor, and how far the value lies from the symbol's bits read as a number.
  template <int kBits>
  struct Table {
    static constexpr int kOverrun = 8;  ///< It is filled in whole vectors.
    uint32_t moves[(1 << kBits) + kOverrun];
    uint16_t biases[(1 << kBits) + kOverrun];
  };

  struct Tables {
    Table<kAcBits> ac;
    /// Where a step stores its value, by the index that it leads to. Each pair has a copy, so that
    /// one register reaches it and `ac`.
    uint8_t positions[kIndexCount];
    Table<kDcBits> dc;
    const CodePair* codes;
  };

  void prepare(const ScanCodes& codes);

  /// Returns `dc` with the run's DC differences added.
  int16_t skip(const uint8_t* bytes, const BlockRun& run, int16_t dc) const;

  /// Like `skip`, but also gives each block its DC value and readies it for `read`. The blocks lie
  /// in rows that are `row_length` apart. `origin` is a multiple of 8.
  int16_t start(const uint8_t* bytes, const BlockRun& run, int16_t dc, uint32_t origin,
                Block* blocks, size_t row_length) const;

  /// Reads the AC coefficients of started blocks that use one pair of codes. `kLanes` more blocks
  /// must follow them in memory.
  void read(const uint8_t* bytes, uint32_t origin, int pair, std::span<Block> blocks) const;

  Tables tables[kMaxComponents];
};

}  // namespace feedline::jpeg::cpu
