// Undoes PNG's prediction of each byte from those to its left and above.
#pragma once

#include <cstddef>
#include <cstdint>

namespace feedline::png {

enum Filter : uint8_t { kNone, kSub, kUp, kAverage, kPaeth };

/// `unfilter` is fastest with this many rows, and takes no more.
inline constexpr int kRowsAtOnce = 8;

/// Each row starts with its filter, which is valid. The next `length` bytes, a whole number of
/// pixels, are restored in place. `above` is the same part of the row before, or zeros.
void unfilter(uint8_t* rows, size_t stride, int count, const uint8_t* above, size_t length,
              int pixel_bytes);

}  // namespace feedline::png
