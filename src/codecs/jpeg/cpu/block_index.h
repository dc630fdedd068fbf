// The first pass: finding the bit at which each block starts.
#pragma once

#include <cstdint>
#include <optional>

#include "codecs/jpeg/cpu/bit_stream.h"
#include "codecs/jpeg/cpu/scratch.h"
#include "codecs/jpeg/cpu/skipper.h"

namespace feedline::jpeg::cpu {

/// Blocks are numbered in the order of the stream.
struct BlockIndex {
  /// The start of `block`, followed by the ends of it and of the later blocks of its interval.
  const uint32_t* bounds_from(uint32_t block) const {
    return bounds + block + block / interval_blocks;
  }

  const uint32_t* bounds = nullptr;
  uint32_t interval_blocks = 0;  ///< All of the image's, if it has no restart markers.
};

class BlockIndexer {
 public:
  struct Request {
    uint32_t first = 0;  ///< Indexing starts with the restart interval that holds this block,
    uint32_t end = 0;    ///< and stops before this one.
    uint32_t image_blocks = 0;
    uint32_t interval_blocks = 0;
  };

  /// Gives nothing if an interval runs out of bits, or a run leaves its block. The result is valid
  /// until the next call.
  std::optional<BlockIndex> index(const BitStream& stream, const ScanCodes& codes,
                                  const Request& request);

 private:
  Skipper skipper_;
  Scratch<uint32_t> bounds_;
};

}  // namespace feedline::jpeg::cpu
