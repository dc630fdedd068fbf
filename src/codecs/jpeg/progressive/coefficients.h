// What the scans so far have said about one component.
#pragma once

#include <cstddef>
#include <cstdint>

#include "codecs/jpeg/cpu/block.h"
#include "core/window.h"

namespace feedline::jpeg::progressive {

/// In zigzag order, so that a band is a run of lanes.
struct alignas(64) Values {
  int16_t at[cpu::kBlockSize];
};

/// Sizes and positions are in blocks.
struct Coefficients {
  int across = 0;  ///< As in a scan of this component alone, which has no padding to whole MCUs.
  int down = 0;
  Window window;  ///< Whole MCUs, or empty if the pixels do not depend on this component.
  /// Bit k tells whether AC coefficient k is nonzero, which is all that is needed to find a block's
  /// end in a later scan. Every block down to the window's last row has one.
  uint64_t* masks = nullptr;
  Values* values = nullptr;  ///< Only the window's blocks have these.

  size_t mask_count() const { return static_cast<size_t>(across) * (window.y + window.height); }
  size_t value_count() const { return static_cast<size_t>(window.width) * window.height; }

  bool keeps(int row, int column) const {
    return row >= window.y && row < window.y + window.height && column >= window.x &&
           column < window.x + window.width;
  }
  Values* block(int row, int column) const {
    return values + static_cast<size_t>(row - window.y) * window.width + (column - window.x);
  }
};

}  // namespace feedline::jpeg::progressive
