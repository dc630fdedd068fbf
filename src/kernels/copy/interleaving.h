// Copies that each give some parts of the same pixels, joined so that the GPU writes whole lines.
#pragma once

#include <vector>

#include "core/unroll.h"
#include "kernels/copy/rows.h"
#include "kernels/copy/unit.h"

namespace feedline::copy {

struct Interleaving {
  /// The elements that one thread moves.
  static constexpr int kSteps = 16;

  struct Part {
    const std::byte* from;  ///< Null for a part that is not this job's to write.
    int64_t stride;
  };

  FEEDLINE_HD int pixels_per_step() const { return kBlockThreads / part_count; }
  int64_t tile_count() const { return (pixels - 1) / (kSteps * pixels_per_step()) + 1; }

  /// A thread keeps to one part, and so to one source.
  template <class Bits>
  FEEDLINE_HD void move(int64_t tile, int thread) const {
    const int step = pixels_per_step(), part = thread % part_count, skipped = thread / part_count;
    const int64_t first = tile * kSteps * step + skipped, left = pixels - first;
    if (skipped >= step || parts[part].from == nullptr || left <= 0) return;
    const int count = static_cast<int>(left < kSteps * step ? left : kSteps * step);
    const int64_t from_step = step * parts[part].stride;
    const std::byte* from = parts[part].from + first * parts[part].stride;
    Bits values[kSteps] = {};
    FEEDLINE_UNROLL
    for (int i = 0; i < kSteps; ++i) {
      if (i * step < count) values[i] = load<Bits>(from + i * from_step);
    }
    std::byte* own = to + (first * part_count + part) * sizeof(Bits);
    const int to_step = step * part_count * static_cast<int>(sizeof(Bits));
    FEEDLINE_UNROLL
    for (int i = 0; i < kSteps; ++i) {
      if (i * step < count) store(own + i * to_step, values[i]);
    }
  }

  std::byte* to;
  int64_t pixels;
  int part_count, element_size;
  Part parts[kMaxParts];
};

/// Adds a job with spaced pixels, to the last interleaving if it fits in that one's gaps.
void add_interleaved(const CopyJob& rows, std::vector<Interleaving>& interleavings);

}  // namespace feedline::copy
